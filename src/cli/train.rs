//! `train`: the steps that make the network.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Failure, terminal};
use crate::train::{TrainError, cards, fit, label, moves, positions, test};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make the evaluation network, step by step
    #[command(subcommand)]
    Train(Step),
}

#[derive(clap::Subcommand)]
pub enum Step {
    /// Write the positions from which the labelled games start
    Positions {
        /// The file to write, one FEN a line
        out: PathBuf,
        /// Positions to start from besides the starting position, one FEN a line
        #[arg(long, value_name = "FILE")]
        openings: Option<PathBuf>,
        /// How many positions to write
        #[arg(long, value_name = "N", default_value_t = 100_000)]
        count: usize,
        /// Picks the random moves
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Play on from each position with Stockfish and keep its scores; run it again to resume
    Label {
        /// The file that `train positions` wrote
        positions: PathBuf,
        /// The folder for the labelled data
        data: PathBuf,
        /// The Stockfish program
        #[arg(long, value_name = "PROGRAM", default_value = "stockfish")]
        teacher: PathBuf,
        /// Picks the moves and returns, and names the files
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Fit the weights to the labels; run it again to resume after the last whole epoch
    Fit {
        /// The folder that `train label` filled
        data: PathBuf,
        /// The file that keeps the weights and the state of training
        checkpoint: PathBuf,
        /// How often to go through the data
        #[arg(long, value_name = "N", default_value_t = 10)]
        epochs: u32,
        /// Picks the first weights and the order of the data
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Round a checkpoint's weights to the integers of a network file
    Quantise {
        /// The file that `train fit` wrote
        checkpoint: PathBuf,
        /// The file to write; the build compiles in tables/network.bin
        network: PathBuf,
    },
    /// Measure a network file on the labels that training holds out
    Test {
        /// The folder that `train label` filled
        data: PathBuf,
        /// The file that `train quantise` wrote
        network: PathBuf,
    },
    /// Learn from the records of card games what cards and material are worth, and print the table
    Cards {
        /// Files that `selfplay` or `match` wrote
        #[arg(required = true)]
        records: Vec<PathBuf>,
        /// How many positions to judge the whole deck in, for the cards' rates; 0 leaves the rates out
        #[arg(long, value_name = "N", default_value_t = 3000)]
        judged: usize,
    },
    /// Learn from rated games what people play, for the engine of limited strength
    Moves {
        /// Games in PGN, with the tags `WhiteElo` and `BlackElo`
        games: PathBuf,
        /// The file to write; the build compiles in tables/human-moves.bin
        table: PathBuf,
        /// How often to go through the games
        #[arg(long, value_name = "N", default_value_t = 5)]
        epochs: u32,
        /// Picks the first weights and the order of the moves
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        match &error {
            TrainError::File { cause, .. } if cause.kind() != io::ErrorKind::NotFound => Self::other(error),
            _ => Self::bad_input(error),
        }
    }
}

pub fn run(Command::Train(step): Command) -> Result<(), Failure> {
    match step {
        Step::Positions { out, openings, count, seed } => {
            let book = openings.as_deref().map(positions::load).transpose()?.unwrap_or_default();
            positions::make(&out, &book, count, seed)?;
        }
        Step::Label { positions, data, teacher, seed } => {
            let job = label::Job { starts: &positions::load(&positions)?, teacher: &teacher, folder: &data, seed };
            let progress = ProgressBar::new(job.files() as u64);
            (0..job.files()).par_bridge().try_for_each(|file| job.write(file).map(|()| progress.inc(1)))?;
        }
        Step::Fit { data, checkpoint, epochs, seed } => fit::fit(&data, &checkpoint, epochs, seed, |progress| {
            let fit::Progress { epoch, learning_error, test_error } = progress;
            terminal::note(format!("epoch {epoch} of {epochs}: error {learning_error:.6}, held out {test_error:.6}"));
        })?,
        Step::Cards { records, judged } => write!(io::stdout(), "{}", cards::learn(&records, judged)?)?,
        Step::Moves { games, table, epochs, seed } => moves::learn(&games, &table, epochs, seed, |epoch, held_out| {
            let moves::Accuracy { choices, matched, surprise } = held_out;
            let share = 100.0 * matched;
            terminal::note(format!("epoch {epoch}: {share:.1}% of {choices} moves held out, surprise {surprise:.3}"));
        })?,
        Step::Quantise { checkpoint, network } => fit::quantise(&checkpoint, &network)?,
        Step::Test { data, network } => {
            let test::Accuracy { positions, mean_squared_error, median_centipawns } = test::test(&data, &network)?;
            writeln!(
                io::stdout(),
                "{positions} positions: error {mean_squared_error:.6}, median {median_centipawns} cp"
            )?;
        }
    }
    Ok(())
}
