//! `merge`.

use std::path::PathBuf;

use super::{output, summary};
use crate::arena::merge::Merged;
use crate::arena::stats::{EloModel, Sprt};
use crate::cli::options::{DeckArgs, FormatArgs};
use crate::cli::{Failure, terminal};

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Records of one match
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write all games to this new file, in order; - is standard output. Without it, only the score is given
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Say where this test stands on all the games
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The Elo of --sprt: logistic or normalized [default: logistic]
    #[arg(long, value_name = "MODEL", requires = "sprt")]
    sprt_model: Option<EloModel>,
    /// List all cards in the closing table
    #[arg(long)]
    card_stats: bool,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: &MergeArgs) -> Result<(), Failure> {
    let deck = arguments.deck.load()?;
    let sprt = arguments.sprt.map(|sprt| Sprt { model: arguments.sprt_model.unwrap_or_default(), ..sprt });
    let merged = Merged::read(&arguments.files, sprt)?;
    merged.warnings().iter().for_each(terminal::warn);
    if let Some(path) = &arguments.out {
        output::write_new(path, |file| merged.write(file))?;
    }
    let is_beside_games = arguments.out.as_deref().is_some_and(output::is_standard_output);
    Ok(summary::print(merged.tally(), &deck, arguments.card_stats, arguments.format.format(), is_beside_games)?)
}
