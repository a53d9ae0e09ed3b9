//! What a match shows. It is all read from the games' records, so a resumed or merged match shows the same.

mod cards;
mod score;
mod sprt;

use std::collections::BTreeMap;

pub use cards::{CardCounts, CardStats};
pub use score::{Elo, MatchScore, Points};
pub use sprt::{EloModel, Hypothesis, Sprt};

use super::{Round, label};
use crate::chess::Color;
use crate::game::Game;

/// The results so far, from the first engine's side.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The first and the second engine's.
    pub names: [String; 2],
    pub score: MatchScore,
    pub forfeits: [u64; 2],
    /// The moves that took far longer than `--movetime`.
    pub overruns: [u64; 2],
    /// Games by how they ended.
    pub endings: BTreeMap<String, u64>,
    pub plies: u64,
    /// `None` in plain chess.
    pub cards: Option<CardStats>,
    pub sprt: Option<Sprt>,
    /// The test's first decision, which later games do not undo.
    pub accepted: Option<Hypothesis>,
}

impl Tally {
    /// What makes the score less than fair.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.names.iter().zip(self.overruns).filter(|&(_, moves)| moves > 0).map(|(name, moves)| {
            format!("{name} took far longer than --movetime for {moves} of its moves; with --tc it would lose on time")
        })
    }

    /// Counts a finished game.
    pub fn add(&mut self, round: Round, game: &Game) {
        let Some(ending) = game.ending() else { return };
        let points = match ending.winner.map(|winner| round.engine(winner)) {
            Some(0) => Points::Win,
            Some(_) => Points::Loss,
            None => Points::Draw,
        };
        self.score.add(round.pair(), points);
        for color in Color::ALL {
            game.tags().get(&color.to_string()).unwrap_or("?").clone_into(&mut self.names[round.engine(color)]);
        }
        if let Some((color, _)) = forfeit(game) {
            self.forfeits[round.engine(color)] += 1;
        }
        let overruns = game.tags().get(label::OVERRUNS_TAG).unwrap_or_default().split(',');
        for (color, count) in Color::ALL.into_iter().zip(overruns) {
            self.overruns[round.engine(color)] += u64::from(count.parse::<u32>().unwrap_or(0));
        }
        *self.endings.entry(ending.cause.to_string()).or_default() += 1;
        self.plies += game.turns().len() as u64;
        if game.has_cards() {
            self.cards.get_or_insert_default().add(round, game);
        }
        self.accepted = self.accepted.or_else(|| self.sprt?.accepted(self.score.pairs));
    }
}

/// Whose engine was at fault in a game, and how.
pub fn forfeit(game: &Game) -> Option<(Color, &str)> {
    let (color, reason) = game.tags().get(label::FORFEIT_TAG)?.split_once(": ")?;
    Some((Color::from_name(color)?, reason))
}
