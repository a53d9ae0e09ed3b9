//! Strong and weak squares, and the minor pieces that they make good or bad.

use super::regions::{self, CENTRAL_FILES, Shift, ranks};
use super::{Pawns, king};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// A bishop is good or bad by this many fixed central pawns.
pub const FIXED_PAWNS: u32 = 2;
/// A lead in [`Attacks::centre_points`](super::Attacks::centre_points) that is control of the centre.
pub const CLEAR_CENTRE_LEAD: u32 = 4;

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

/// Where a square that the side's pawns can never guard counts as a hole.
#[inline(always)]
pub fn hole_region(position: &Position, side: Color) -> Bitboard {
    let before_king = if king::is_castled(position, side) { king::near_files(position, side) } else { Bitboard::EMPTY };
    ranks(side, 3, 4) & (CENTRAL_FILES | before_king)
}

/// The empty squares of that region that the side's pawns can never guard, attacked or not.
#[inline(always)]
pub fn holes(position: &Position, side: Color) -> Bitboard {
    hole_region(position, side) & !position.occupied() & !Pawns::of(position, side).reach()
}

/// The fixed central pawns on the bishop's colour, if they are enough to make it bad.
#[inline(always)]
pub fn pawns_in_the_way(pawns: Pawns, bishop: Square) -> Bitboard {
    let fixed = pawns.fixed_centre();
    let same = fixed & Bitboard::shade_of(bishop);
    let enough = same.count() >= FIXED_PAWNS && same.count() > (fixed & !same).count() && (same & pawns.rammed()).any();
    if enough { same } else { Bitboard::EMPTY }
}

/// Whether pawns on its colour hem the bishop in: one is on a diagonal ahead, and it hardly sees into the enemy half.
#[inline(always)]
pub fn is_bad_bishop(position: &Position, side: Color, bishop: Square) -> bool {
    let wall = pawns_in_the_way(Pawns::of(position, side), bishop);
    wall.intersects(attacks::diagonals(bishop) & Bitboard::rank(bishop.rank()).ahead(side))
        && !(attacks::bishop(bishop, position.occupied()) & regions::enemy_half(side) & !position.by_color(side))
            .more_than_one()
}

/// The side's bishops on a colour that none of its two or more fixed central pawns shares.
#[inline(always)]
pub fn good_bishops(position: &Position, side: Color) -> Bitboard {
    let fixed = Pawns::of(position, side).fixed_centre();
    let free = |colour: Bitboard| if fixed.intersects(colour) { Bitboard::EMPTY } else { colour };
    let bishops = if fixed.count() >= FIXED_PAWNS { position.men(side, Role::Bishop) } else { Bitboard::EMPTY };
    bishops & (free(Bitboard::LIGHT) | free(Bitboard::DARK))
}
