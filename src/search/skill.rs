//! A weaker player's blind spots inside the search.

use crate::chess::{Move, Position};
use crate::search::hash::{GOLDEN, SPLIT_MIX};

/// Makes a search fail to think of some moves, so that it misses tactics as a person does.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// Out of 65536.
    blindness: u64,
    mood: u64,
}

fn scramble(number: u64) -> u64 {
    let mixed = (number ^ number >> 32).wrapping_mul(GOLDEN);
    (mixed ^ mixed >> 29).wrapping_mul(SPLIT_MIX) >> 48
}

impl Handicap {
    /// About the share `blindness` of all moves is overlooked, and `mood` picks which.
    pub fn new(blindness: f64, mood: u64) -> Self {
        Self { blindness: (blindness * 65536.0) as u64, mood }
    }

    /// The same move is missed wherever it comes up. Long moves and moves backwards are missed most, as are deep ones.
    pub(super) fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        let us = position.turn();
        let is_backwards = mv.to().relative_rank(us) < mv.from().relative_rank(us);
        let eighths = 4 + u64::from(mv.from().distance(mv.to())) + 2 * u64::from(is_backwards) + ply.min(6) as u64;
        scramble(self.mood ^ u64::from(mv.to_bits())) < self.blindness * eighths / 8
    }
}
