//! The command line: arguments and printing, a file per command.

// These macros panic on a closed pipe.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod answers;
#[cfg(feature = "arena")]
mod arena;
pub mod board;
mod commands;
mod failure;
mod handouts;
pub mod options;
mod page;
pub mod ply;
mod position;
mod progress;
mod quarry;
mod stream;
mod table;
pub mod terminal;
#[cfg(feature = "trainer")]
mod train;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::uci;
pub use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  cardsharp verdict skewer --fen \"8/8/8/q3k3/8/8/8/1K5R b - - 0 1\"
  cardsharp patterns --moves \"e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6\"
  cardsharp serve

Exit status: 0 when answered, 2 for bad input or usage, 1 for any other failure.";

/// An engine, referee and adviser for Chess With Cards.
///
/// With no command it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "cardsharp", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Question(Box<commands::Command>),
    #[command(flatten)]
    Table(Box<table::Command>),
    #[cfg(feature = "arena")]
    #[command(flatten)]
    Arena(Box<arena::Command>),
    #[cfg(feature = "trainer")]
    #[command(flatten)]
    Train(Box<train::Command>),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(uci::STACK_BYTES).spawn(|| run(Arguments::parse().command));
    match thread.map(std::thread::JoinHandle::join) {
        Ok(Ok(result)) => result.map_or_else(Failure::report, |()| ExitCode::SUCCESS),
        Ok(Err(_panic)) => Failure::other("the program has met a fault of its own").report(),
        Err(error) => Failure::other(error).report(),
    }
}

fn run(command: Option<Command>) -> Result<(), Failure> {
    match command {
        None => speak_uci(),
        Some(Command::Question(command)) => commands::run(*command),
        Some(Command::Table(command)) => table::run(*command),
        #[cfg(feature = "arena")]
        Some(Command::Arena(command)) => arena::run(*command),
        #[cfg(feature = "trainer")]
        Some(Command::Train(command)) => train::run(*command),
    }
}

fn speak_uci() -> Result<(), Failure> {
    if io::stdin().is_terminal() {
        terminal::note(
            "cardsharp is listening for UCI commands. Type quit, then run cardsharp --help to see the rest.",
        );
    }
    Ok(uci::run(io::stdin(), io::stdout())?)
}
