//! The positions from which the labelled games start.

use std::fmt::Write;
use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::TrainError;
use super::files::{read, write_whole};
use crate::chess::Position;

const RANDOM_PLIES_FROM_START: std::ops::RangeInclusive<u32> = 1..=10;
const RANDOM_PLIES_FROM_BOOK: std::ops::RangeInclusive<u32> = 0..=3;
const BOOK_SHARE: f64 = 0.6;

/// Writes `count` FENs: a few random moves that lose no material, from the starting position or one of `book`.
pub fn make(out: &Path, book: &[Position], count: usize, seed: u64) -> Result<(), TrainError> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut text = String::new();
    for _ in 0..count {
        let (mut position, plies) = match book.choose(&mut random) {
            Some(&opening) if random.random_bool(BOOK_SHARE) => (opening, RANDOM_PLIES_FROM_BOOK),
            _ => (Position::start(), RANDOM_PLIES_FROM_START),
        };
        for _ in 0..random.random_range(plies) {
            let mut moves = position.legal_moves();
            moves.retain(|&mut mv| position.see(mv) >= 0);
            position = moves.choose(&mut random).map_or(position, |&mv| position.after(mv));
        }
        let _ = writeln!(text, "{position}");
    }
    write_whole(out, text.as_bytes())
}

/// Reads a file of one FEN a line.
pub fn load(path: &Path) -> Result<Vec<Position>, TrainError> {
    let text = String::from_utf8_lossy(&read(path)?).into_owned();
    let read_line = |(number, line): (usize, &str)| {
        line.parse().map_err(|fault| TrainError::content(path, format!("line {number}: {fault}")))
    };
    (1..).zip(text.lines()).map(read_line).collect()
}
