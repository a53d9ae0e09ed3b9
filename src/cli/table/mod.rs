//! Commands that let people play.

mod commands;
mod play;
mod screen;
#[cfg(feature = "server")]
mod serve;

use std::path::PathBuf;

use super::Failure;
use crate::table::{Folder, TableError};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play in the browser, with referee mode and the deck to print
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    /// Play in the terminal
    Play(play::Arguments),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        #[cfg(feature = "server")]
        Command::Serve(arguments) => serve::run(arguments),
        Command::Play(arguments) => play::run(&arguments),
    }
}

#[derive(clap::Args)]
struct StoreArgs {
    /// The folder of saved games [default: cardsharp/games in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

impl StoreArgs {
    fn open(&self) -> Result<Folder, TableError> {
        Folder::open(self.data.clone())
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Storage(_) | TableError::Full => Self::other(error),
            _ => Self::bad_input(error),
        }
    }
}
