//! The UCI protocol and its card commands, over any reader and writer.

mod perft;

pub use perft::{MAX_PERFT_DEPTH, perft_table};

/// For a thread that searches. A main thread's stack can be as small as 1 MB.
pub const STACK_BYTES: usize = 64 << 20;
