//! The UCI protocol and its card commands, over any reader and writer.
//!
//! The calling thread reads and never waits for the engine. A worker does the jobs in the order of their commands.

pub mod arguments;
pub mod client;
mod go;
mod hints;
mod jobs;
mod options;
mod output;
mod perft;
pub mod request;
mod session;
mod ticket;
mod words;

use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::thread;

pub use crate::adviser::threads::STACK_BYTES;
pub use jobs::bench_summary;
pub use output::uci_moves;
pub use perft::{MAX_PERFT_DEPTH, perft_table};

use crate::adviser::threads::searching_thread;
use crate::formats::text::Lines;
use jobs::JobRunner;
use output::Output;
use session::Session;

/// Put before the input, so that stray first bytes are not taken for the signature of another encoding.
const LEAD_IN: &[u8] = b"    ";

/// Speaks UCI until `quit`, the end of the input, or a failure to write.
pub fn run(input: impl Read, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    thread::scope(|scope| {
        let (jobs, queue) = mpsc::channel();
        searching_thread().spawn_scoped(scope, || JobRunner::new(&output).work(queue))?;
        Session::new(&output, jobs, scope).read(Lines::new(LEAD_IN.chain(input)))
    })?;
    output.finish()
}
