//! `export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::output;
use crate::arena::decisions::decisions;
use crate::arena::export::stretches;
use crate::cli::options::json_line;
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
    /// Write a line of JSON for each move, attack and return, with what that player knew
    #[arg(long)]
    decisions: bool,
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
                    let texts: Vec<String> = if arguments.decisions {
                        decisions(&game, number).iter().map(json_line).collect()
                    } else {
                        stretches(&game).iter().map(ToString::to_string).collect()
                    };
                    texts.iter().try_for_each(|text| output.write_all(text.as_bytes()))?;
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
    output::write_new(arguments.out.as_deref().unwrap_or(Path::new("-")), write)?;
    outcome
}
