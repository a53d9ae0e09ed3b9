//! The command line: arguments and printing, a file per command.

// These macros panic on a closed pipe.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod arena;
mod failure;
mod table;
pub mod terminal;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use failure::Failure;

/// An engine, referee and adviser for Chess With Cards.
///
/// With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "cardsharp", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Table(table::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Train(train::Command),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    run(Arguments::parse().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Option<Command>) -> Result<(), Failure> {
    match command {
        None => Err(Failure::bad_input("name a command; --help lists them")),
        Some(Command::Table(command)) => table::run(command),
        Some(Command::Arena(command)) => arena::run(command),
        Some(Command::Train(command)) => train::run(command),
    }
}
