//! Exchanges on one square, for either side, whoever is to move.

use super::regions::rank;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square};

/// The side's attackers of `square`, with those lined up behind them.
#[inline(always)]
pub fn battery(position: &Position, square: Square, side: Color) -> Bitboard {
    let mut found = Bitboard::EMPTY;
    loop {
        let gone = found - position.king(side);
        let next = position.attackers_through(square, side, position.occupied() - gone) - found;
        if next.is_empty() {
            return found;
        }
        found |= next;
    }
}

/// Whether the man on `from` would be lost on `to`, or lose more than it takes there. For a king: whether it is barred.
pub fn loses(position: &Position, from: Square, to: Square) -> bool {
    let Some(man) = position.piece_at(from) else { return false };
    match man.role() {
        Role::King => position.attackers_through(to, !man.color(), position.occupied() - from).any(),
        Role::Pawn if rank(man.color(), 8).contains(to) => position.see(Move::promote(from, to, Role::Queen)) < 0,
        _ => position.see(Move::new(from, to)) < 0,
    }
}
