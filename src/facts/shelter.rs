//! How safe a king is.

use super::regions::{rank, ranks};
use super::{Pawns, king};
use crate::chess::{Bitboard, Color, Position, attacks};

const LONG_CASTLING_FILE: u8 = 2;

/// The three files whose pawns shield a castled king.
#[inline(always)]
pub fn shield_files(position: &Position, side: Color) -> Bitboard {
    let (wing, around) = (king::wing(position, side), king::near_files(position, side));
    let close = close_pawns(position, side).whole_files();
    let moved_over = position.king(side).file() == LONG_CASTLING_FILE && !close.contains_all(wing);
    if moved_over && close.contains_all(around) { around } else { wing }
}

/// The side's pawns that have advanced one step at most.
#[inline(always)]
pub fn close_pawns(position: &Position, side: Color) -> Bitboard {
    position.pawns(side) & ranks(side, 2, 3)
}

/// The squares of rank 2 to which the side's king could step.
#[inline(always)]
pub fn flights(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let open = (attacks::king(king) & rank(side, 2)) - position.by_color(side);
    open.iter()
        .filter(|&flight| position.attackers_through(flight, !side, position.occupied() - king).is_empty())
        .collect()
}

/// The enemy rooks and queens on open files.
#[inline(always)]
pub fn back_rank_raiders(position: &Position, side: Color) -> Bitboard {
    position.heavies(!side) & Pawns::of(position, side).open_files()
}

/// The king is on its back rank with one heavy piece at most, and an enemy one has an open file.
#[inline(always)]
pub fn back_rank_is_thin(position: &Position, side: Color) -> bool {
    rank(side, 1).contains(position.king(side))
        & !(position.heavies(side) & rank(side, 1)).more_than_one()
        & back_rank_raiders(position, side).any()
}

/// The back rank is thinly guarded, and the king cannot leave it.
#[inline(always)]
pub fn has_weak_back_rank(position: &Position, side: Color) -> bool {
    back_rank_is_thin(position, side) && flights(position, side).is_empty()
}
