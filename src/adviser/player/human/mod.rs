//! A player of limited strength, who errs as people do.

mod cards;
mod moves;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::chess::{Position, Setup, Square};

/// Whether something with this chance happens.
fn happens(dice: &mut ChaCha8Rng, chance: f64) -> bool {
    dice.random::<f64>() < chance
}

/// The board as someone sees it who overlooks a man. None if that is no position.
fn overlooking(position: &Position, man: Square) -> Option<Position> {
    let mut setup = Setup { en_passant: position.en_passant(), halfmoves: 0, ..position.setup() };
    setup.board[man.index()] = None;
    setup.validate().ok()
}
