//! `train`: the steps that make the network.

use std::path::PathBuf;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::Failure;
use crate::train::{TrainError, label, positions};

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
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        match &error {
            TrainError::File { cause, .. } if cause.kind() != std::io::ErrorKind::NotFound => Self::other(error),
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
    }
    Ok(())
}
