//! The commands that answer questions, a file each.

mod cards;
mod patterns;
mod perft;
mod shell;
mod verdict;

use clap::CommandFactory;

use super::{Arguments, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge whether a card is valid in a position
    Verdict(verdict::Args),
    /// List every card that is valid in a position
    Patterns(patterns::Args),
    /// List the deck, or explain one card
    Cards(cards::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Verdict(args) => verdict::run(args),
        Command::Patterns(args) => patterns::run(&args),
        Command::Cards(args) => cards::run(&args),
        Command::Perft(args) => perft::run(&args),
        Command::Completions { shell } => shell::completions(shell, Arguments::command()),
        Command::Man => shell::man(Arguments::command()),
    }
}
