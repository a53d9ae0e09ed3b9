//! `train`: the steps that make the network.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{Failure, terminal};
use crate::adviser::player::{Player, Style};
use crate::arena::EngineOption;
use crate::search::PARAMETERS;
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
        /// Start from this network's weights, not from random ones
        #[arg(long, value_name = "NETWORK")]
        from: Option<PathBuf>,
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
    /// Play a quick card game from each position, to learn from, and print the first player's results; run it again to resume
    Games {
        /// The file that `train positions` wrote
        positions: PathBuf,
        /// The folder for the records
        folder: PathBuf,
        /// The nodes of each move's search
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
        nodes: u64,
        /// An option of the first or the second player, such as `1:CardNetwork=FILE`
        #[arg(long, value_name = "N:NAME=VALUE")]
        option: Vec<EngineOption>,
        /// Picks the decks and the random moves, and names the files
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Print the search's parameters as the input of SPSA, in the format of `OpenBench`
    Parameters {
        /// With the card game's values
        #[arg(long)]
        cards: bool,
    },
    /// Learn from the records of card games what cards and material are worth, and print the table
    Cards {
        /// Files that `train games`, `selfplay` or `match` wrote
        #[arg(required = true)]
        records: Vec<PathBuf>,
        /// How many positions to judge the whole deck in, for the cards' rates; 0 leaves the rates out
        #[arg(long, value_name = "N", default_value_t = 3000)]
        judged: usize,
        /// Also fit the card network, and write it here; the build compiles in `tables/card_network.bin`
        #[arg(long, value_name = "FILE")]
        network: Option<PathBuf>,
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

fn player(engine: usize, options: &[EngineOption]) -> Result<Player, Failure> {
    let mut player = Player::new(Style::Aware);
    // Short searches need little, and it is cleared for each game.
    player.set_option("Hash", "1").map_err(Failure::other)?;
    for option in options.iter().filter(|option| option.engine == engine) {
        player.set_option(&option.name, option.value.as_deref().unwrap_or_default()).map_err(Failure::bad_input)?;
    }
    Ok(player)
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
        Step::Moves { games, table, epochs, seed } => moves::learn(&games, &table, epochs, seed, |epoch, held_out| {
            let moves::Accuracy { choices, matched, surprise } = held_out;
            let share = 100.0 * matched;
            terminal::note(format!("epoch {epoch}: {share:.1}% of {choices} moves held out, surprise {surprise:.3}"));
        })?,
        Step::Fit { data, checkpoint, epochs, from, seed } => {
            let job = fit::Job { data: &data, checkpoint: &checkpoint, from: from.as_deref(), epochs, seed };
            fit::fit(&job, |fit::Progress { epoch, learning_error, test_error }| {
                terminal::note(format!(
                    "epoch {epoch} of {epochs}: error {learning_error:.6}, held out {test_error:.6}"
                ));
            })?;
        }
        Step::Games { positions, folder, nodes, option, seed } => {
            let job = cards::games::Job { starts: &positions::load(&positions)?, folder: &folder, nodes, seed };
            let progress = ProgressBar::new(job.files() as u64);
            let files = (0..job.files()).par_bridge().map(|file| {
                let results = job.write(file, [player(0, &option)?, player(1, &option)?])?;
                progress.inc(1);
                Ok::<_, Failure>(results)
            });
            let results = files.try_reduce(Default::default, |some, more| Ok(some + more))?;
            progress.finish_and_clear();
            writeln!(io::stdout(), "{}", serde_json::json!(results))?;
        }
        Step::Parameters { cards } => {
            PARAMETERS.iter().try_for_each(|parameter| writeln!(io::stdout(), "{}", parameter.for_spsa(cards)))?;
        }
        Step::Cards { records, judged, network } => {
            write!(io::stdout(), "{}", cards::learn(&records, judged, network.as_deref())?)?;
        }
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
