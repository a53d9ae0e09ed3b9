//! Where a minor piece can get to.

use super::regions::Shift;
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// The squares that the minor piece on `from` holds, or reaches in one move or in two by way of an empty square.
#[inline(always)]
pub fn within_two_moves(position: &Position, side: Color, from: Square) -> Bitboard {
    let occupied = position.occupied();
    let reached = if position.by_role(Role::Knight).contains(from) {
        let first = attacks::knight(from);
        first | (first & !occupied).knight_attacks()
    } else {
        let first = attacks::bishop(from, occupied);
        (first & !occupied).into_iter().fold(first, |reached, stop| reached | attacks::bishop(stop, occupied))
    };
    (reached & !position.by_color(side)) | Bitboard::of(from)
}
