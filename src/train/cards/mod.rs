//! Learns from the records of card games what the card game's evaluation needs: `tables/card_play.toml` and
//! `tables/card_network.bin`.

pub mod games;
mod rates;
mod regression;
mod residual;
mod samples;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::TrainError;
use super::files::write_whole;
use crate::formats::pgn;
use crate::game::Game;
use crate::search::cards::TERM_NAMES;

/// One game in so many is kept out of the fitting, to measure it.
const HELD_OUT_ONE_IN: usize = 16;

/// The text of the table. Proofs are slow, so the rates of the cards that need one come from `judged` positions, evenly
/// spread; with 0 all rates are left out. The card network that goes with these weights is written to `network`.
pub fn learn(records: &[PathBuf], judged: usize, network: Option<&Path>) -> Result<String, TrainError> {
    let files = records.par_iter().map(|path| load(path)).collect::<Result<Vec<_>, _>>()?;
    let (mut learnt, mut held_out) = (Vec::new(), Vec::new());
    for (number, samples) in (1..).zip(files.iter().flat_map(|games| samples::of_games(games))) {
        if number % HELD_OUT_ONE_IN == 0 { &mut held_out } else { &mut learnt }.extend(samples);
    }
    if learnt.is_empty() {
        return Err(TrainError::content(&records[0], "these games have no quiet position to learn from"));
    }
    let games: Vec<Game> = files.into_iter().flatten().collect();
    let weights = regression::weights(&learnt);
    let mut text = format!("# From {} positions of {} games.\n", learnt.len() + held_out.len(), games.len());
    if let Some(path) = network {
        let fitted = residual::fit(&learnt, &weights);
        write_whole(path, &fitted.to_bytes())?;
        if !held_out.is_empty() {
            let [without, with] = [None, Some(&fitted)].map(|network| residual::error(&held_out, &weights, network));
            let _ = writeln!(text, "# Held-out error: {without:.5} with the terms alone, {with:.5} with the network.");
        }
    }
    text += "[weights]\n";
    for (name, weight) in TERM_NAMES.iter().zip(weights) {
        let _ = writeln!(text, "{name} = {weight}");
    }
    if judged > 0 {
        text += "\n[rates]\n";
        for (card, rate) in rates::count(&games, judged) {
            let _ = writeln!(text, "{} = {rate:.5}", card.id());
        }
    }
    Ok(text)
}

fn load(path: &Path) -> Result<Vec<Game>, TrainError> {
    let mut games = Vec::new();
    for record in pgn::Reader::new(std::fs::File::open(path).map_err(TrainError::at(path))?) {
        let record = record.map_err(|fault| TrainError::content(path, fault))?;
        games.push(Game::from_pgn(&record).map_err(|fault| TrainError::content(path, fault))?);
    }
    games.retain(|game| game.has_cards() && game.ending().is_some() && !game.turns().is_empty());
    if games.is_empty() { Err(TrainError::content(path, "there is no finished card game here")) } else { Ok(games) }
}
