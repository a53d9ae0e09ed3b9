//! The commands that answer questions, a file each.

mod advise;
mod bench;
mod cards;
mod check;
mod eval;
mod exercises;
mod patterns;
mod perft;
mod returns;
mod review;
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
    /// Tell which held cards to play, and sort them into the four piles
    Advise(advise::Args),
    /// List the defender's legal returns, best first
    Return(returns::Args),
    /// Tell who stands better, and what each pattern on the board is worth
    Eval(eval::Args),
    /// Find the patterns in each game of a PGN file, and what was missed or misclaimed
    Review(review::Args),
    /// Set exercises on cards: clear instances and near misses, from easy to hard
    Exercises(exercises::Args),
    /// List the deck, or explain one card
    Cards(cards::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Run a fixed search, and print its nodes and speed
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Verdict(args) => verdict::run(args),
        Command::Patterns(args) => patterns::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Return(args) => returns::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Exercises(args) => exercises::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Cards(args) => cards::run(&args),
        Command::Perft(args) => perft::run(args),
        Command::Completions { shell } => shell::completions(shell, Arguments::command()),
        Command::Man => shell::man(Arguments::command()),
    }
}
