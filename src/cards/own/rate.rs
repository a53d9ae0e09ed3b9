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

/// The share of the sample that has the pattern, and never quite none.
pub fn estimated_rate(pattern: &Pattern) -> f32 {
    let hits = SAMPLE.iter().filter(|position| pattern.holds(&Facts::new(position))).count();
    (hits + 1) as f32 / (SAMPLE.len() + 1) as f32
}
