//! How often a pattern is on the board, where self-play has not counted it.

use once_cell::sync::Lazy;

use crate::cards::{CardId, Pattern};
use crate::chess::Position;
use crate::facts::Facts;
use crate::formats::positions;

/// The built-in cards' examples and near misses: some 440 positions, from every phase of the game.
static SAMPLE: Lazy<Vec<Position>> = Lazy::new(|| {
    let read =
        |line: &str| *positions::parse_line(line).expect("the tests read every card's positions").history.position();
    CardId::all().map(CardId::text).flat_map(|text| [read(&text.example), read(&text.near_miss)]).collect()
});

/// A pattern that could take more work than this for the whole sample is tried on a part of it.
const MOST_WORK: u64 = 20_000_000;

/// The share of the sample that has the pattern, and never quite none.
pub fn estimated_rate(pattern: &Pattern) -> f32 {
    let stride = 1 + (pattern.work() * SAMPLE.len() as u64 / MOST_WORK) as usize;
    let hits = SAMPLE.iter().step_by(stride).filter(|position| pattern.holds(&Facts::new(position))).count();
    (hits * stride + 1) as f32 / (SAMPLE.len() + stride) as f32
}
