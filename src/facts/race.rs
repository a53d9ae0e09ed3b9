//! Races between a passed pawn and the enemy king.

use super::Pawns;
use super::regions::{self, promotion_square, rank_of};
use crate::chess::{Bitboard, Color, Position, Square, attacks};

/// The moves that a pawn needs to promote on a clear file, with the double step.
#[inline(always)]
pub fn moves_to_promote(side: Color, pawn: Square) -> u8 {
    8 - rank_of(side, pawn).max(3)
}

/// Whether the enemy king is inside the square of a pawn of `side` that first loses `delay` moves.
///
/// The real turn counts.
#[inline(always)]
pub fn king_is_in_square(position: &Position, side: Color, pawn: Square, delay: u8) -> bool {
    let king = position.king(!side);
    let head_start = delay + u8::from(position.turn() != side);
    // A king behind a pawn at home is outside the square, yet takes it if it has the move.
    let takes_at_home = king.distance(pawn) <= head_start;
    takes_at_home || king.distance(promotion_square(side, pawn)) <= moves_to_promote(side, pawn) + head_start
}

/// Whether the side's king guards every square that the pawn has yet to cross, and the pawn is safe until it moves.
#[inline(always)]
pub fn is_escorted(position: &Position, side: Color, pawn: Square) -> bool {
    let (guarded, way) = (attacks::king(position.king(side)), Bitboard::of(pawn).ahead(side));
    let safe_for_now = guarded.contains(pawn) || delay(position, side, pawn) == 0 && position.turn() == side;
    (way & !guarded).is_empty()
        && (way & position.occupied()).is_empty()
        && (safe_for_now || position.king(!side).distance(pawn) > 2)
}

/// The moves that the pawn's side must spend first: one for each of its men in the way, and one for a check.
#[inline(always)]
pub fn delay(position: &Position, side: Color, pawn: Square) -> u8 {
    let in_the_way = Bitboard::of(pawn).ahead(side) & position.by_color(side);
    let stuck = position.turn() == side && position.is_check();
    // A king in front of its rook pawn may be shut in there for good.
    let shut_in = (in_the_way & regions::EDGE_FILES).contains(position.king(side))
        && position.king(!side).file().abs_diff(pawn.file()) <= 3;
    in_the_way.count() as u8 + u8::from(stuck) + u8::from(shut_in)
}

/// The side's passed pawns that nothing can catch. There are none while the enemy has a piece.
#[inline(always)]
pub fn unstoppable(position: &Position, side: Color) -> Bitboard {
    let mut runners = Bitboard::EMPTY;
    if position.pieces(!side).is_empty() {
        for pawn in Pawns::of(position, side).passed() {
            if !king_is_in_square(position, side, pawn, delay(position, side, pawn))
                || is_escorted(position, side, pawn)
            {
                runners |= Bitboard::of(pawn);
            }
        }
    }
    runners
}
