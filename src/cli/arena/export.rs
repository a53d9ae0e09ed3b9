//! `export`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::output;
use crate::arena::export::stretches;
use crate::cli::{Failure, terminal};
use crate::formats::{pgn, text};
use crate::game::{Game, RecordError};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A PGN file with card games; `-` is standard input
    file: PathBuf,
    /// Write to this new file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &ExportArgs) -> Result<(), Failure> {
    let path = arguments.file.display();
    let mut records = pgn::Reader::new(text::open(&arguments.file).map_err(Failure::bad_input)?).peekable();
    match records.peek() {
        None => return Err(Failure::bad_input(format!("{path}: there is no game in it"))),
        Some(Err(error)) if error.is_io() => return Err(Failure::bad_input(format!("{path}: {error}"))),
        Some(_) => {}
    }
    let mut outcome = Ok(());
    let write = |output: &mut dyn Write| {
        for (record, number) in records.zip(1..) {
            match record.map_err(RecordError::from).and_then(|record| Game::from_pgn(&record)) {
                // In one piece each, so that an interrupted stream ends between games.
                Ok(game) => {
                    game.warnings()
                        .iter()
                        .for_each(|warning| terminal::warn(format!("{path}: game {number}: {warning}")));
                    stretches(&game).iter().try_for_each(|stretch| output.write_all(stretch.to_string().as_bytes()))?;
                }
                Err(error) if error.is_other_variant() => terminal::warn(format!("{path}: {error}; it is skipped")),
                Err(error) => {
                    terminal::error(format!("{path}: {error}"));
                    outcome = Err(Failure::Reported);
                }
            }
        }
        output.flush()
    };
    match &arguments.out {
        Some(out) => output::write_new(out, write)?,
        None => write(&mut BufWriter::new(io::stdout()))?,
    }
    outcome
}
