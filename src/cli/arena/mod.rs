//! Commands that play engine against engine, and that handle their records.

mod export;
mod merge;
mod options;
mod output;
mod play;
mod summary;
mod watch;

use super::Failure;
use crate::adviser::player::Style;
use crate::arena::{ArenaError, EngineSpec};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Let the engine play against itself
    Selfplay(options::MatchArgs),
    /// Play a match between two engines, with cards or without
    Match {
        /// `self`, `self:blind`, the path of a UCI engine, or `cards:PATH` for one that plays its own cards; the score is from its side
        #[arg(value_name = "ENGINE")]
        first: EngineSpec,
        /// Its opponent
        #[arg(value_name = "ENGINE")]
        second: EngineSpec,
        #[command(flatten)]
        options: options::MatchArgs,
    },
    /// Join the records of a match's shards, and give the score
    Merge(merge::MergeArgs),
    /// Write card games as plain PGN, one game for each stretch between returns
    Export(export::ExportArgs),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Selfplay(options) => play::run([Style::Aware; 2].map(EngineSpec::Own), &options),
        Command::Match { first, second, options } => play::run([first, second], &options),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
    }
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        if error.is_bad_input() { Self::bad_input(error) } else { Self::other(error) }
    }
}
