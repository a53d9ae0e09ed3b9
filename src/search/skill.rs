//! A weaker player who errs as people do: looks less far, misjudges positions, and fails to think of some moves.
//!
//! Every move is still the best that this player can see. None is picked at random.

use super::score::Value;
use crate::chess::{Move, Position};
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::search::hash::{GOLDEN, SPLIT_MIX};

pub const MIN_ELO: u32 = 400;
pub const DEFAULT_ELO: u32 = 1500;
pub const MAX_ELO: u32 = 3000;

/// Elo, nodes a move, the largest misjudgement in centipawns, and the share of moves overlooked. Others lie between.
/// The rows for 1500 and 2000 are set by matches against Stockfish at the same `UCI_Elo`.
const LEVELS: [(u32, f64, f64, f64); 7] = [
    (MIN_ELO, 30.0, 500.0, 0.55),
    (800, 60.0, 380.0, 0.36),
    (1200, 190.0, 265.0, 0.2),
    (1500, 560.0, 170.0, 0.09),
    (2000, 5200.0, 45.0, 0.012),
    (2500, 22_000.0, 18.0, 0.003),
    (MAX_ELO, 100_000.0, 0.0, 0.0),
];

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub nodes: u64,
    noise: Value,
    /// Out of 65536.
    blindness: u64,
    /// Changes from move to move, so that a blind spot lasts for one move's thought.
    mood: u64,
}

fn scramble(number: u64) -> u64 {
    let mixed = (number ^ number >> 32).wrapping_mul(GOLDEN);
    (mixed ^ mixed >> 29).wrapping_mul(SPLIT_MIX) >> 48
}

impl Handicap {
    pub fn new(elo: u32, mood: u64) -> Self {
        let elo = elo.clamp(MIN_ELO, MAX_ELO);
        let above = LEVELS.iter().position(|level| level.0 >= elo).unwrap_or(1).max(1);
        let (low, high) = (LEVELS[above - 1], LEVELS[above]);
        let part = f64::from(elo - low.0) / f64::from(high.0 - low.0);
        let between = |low: f64, high: f64| low + (high - low) * part;
        Self {
            nodes: between(low.1.ln(), high.1.ln()).exp().round() as u64,
            noise: between(low.2, high.2) as Value * UNITS_PER_CENTIPAWN,
            blindness: (between(low.3, high.3) * 65536.0) as u64,
            mood,
        }
    }

    /// Mostly small, sometimes large, and always the same for one position.
    pub fn misjudgement(&self, position: &Position) -> Value {
        let draw = |salt: u64| scramble(position.key() ^ self.mood ^ salt) as Value;
        (draw(0) - draw(u64::MAX)) * self.noise / 65536
    }

    /// The same move is missed wherever it comes up. Long moves and moves backwards are missed most, as are deep ones.
    pub fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        let us = position.turn();
        let is_backwards = mv.to().relative_rank(us) < mv.from().relative_rank(us);
        let eighths = 4 + u64::from(mv.from().distance(mv.to())) + 2 * u64::from(is_backwards) + ply.min(6) as u64;
        scramble(self.mood ^ u64::from(mv.to_bits())) < self.blindness * eighths / 8
    }
}
