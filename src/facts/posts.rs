//! Where pieces stand well or badly.

use super::regions::{self, CENTRAL_FILES, LONG_DIAGONALS, Shift, enemy_half, rank, ranks};
use super::{Pawns, king};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

pub const FIANCHETTO_SQUARES: Bitboard = regions::squares("b2 g2");

#[inline(always)]
pub fn outpost_knights(position: &Position, side: Color) -> Bitboard {
    position.men(side, Role::Knight) & Pawns::of(position, side).outposts()
}

/// Where a knight on an outpost is an octopus.
#[inline(always)]
pub fn octopus_squares(side: Color) -> Bitboard {
    rank(side, 6) & CENTRAL_FILES
}

#[inline(always)]
pub fn fianchettoed(position: &Position, side: Color) -> Bitboard {
    position.men(side, Role::Bishop) & FIANCHETTO_SQUARES.relative(side) & position.pawns(side).behind(side)
}

/// The side's bishops that see both centre squares of a long diagonal, or stand on one of them.
#[inline(always)]
pub fn long_diagonal_bishops(position: &Position, side: Color) -> Bitboard {
    // On each half of a long diagonal, only the man nearest the middle sees across it.
    let nearest_in_upper_half = |occupied: Bitboard| {
        let [first, second] = LONG_DIAGONALS.map(|diagonal| (occupied & diagonal & enemy_half(Color::White)).0);
        Bitboard((first & first.wrapping_neg()) | (second & second.wrapping_neg()))
    };
    let occupied = position.occupied();
    let (upper, lower) = (nearest_in_upper_half(occupied), nearest_in_upper_half(occupied.mirrored()).mirrored());
    position.men(side, Role::Bishop) & (upper | lower)
}

/// The side's rooks that see another of its rooks ahead on their file.
#[inline(always)]
pub fn doubled_rooks(position: &Position, side: Color) -> Bitboard {
    let rooks = position.men(side, Role::Rook);
    rooks & sight_ahead(position, !side, rooks)
}

/// The side's rooks on its back rank that see another there, toward the a-file.
#[inline(always)]
pub fn connected_rooks(position: &Position, side: Color) -> Bitboard {
    let (rooks, empty) = (position.men(side, Role::Rook) & rank(side, 1), rank(side, 1) - position.occupied());
    // Adding one just right of each rook carries along the empty squares to the next man.
    Bitboard(empty.0.wrapping_add(rooks.east().0)) & rooks
}

/// The squares up the files from these, as far as the first man.
#[inline(always)]
pub fn sight_ahead(position: &Position, side: Color, from: Bitboard) -> Bitboard {
    let (mut seen, mut empty) = (from.relative(side).0, !position.occupied().relative(side).0);
    for step in [8, 16, 32] {
        seen |= empty & (seen << step);
        empty &= empty << step;
    }
    Bitboard(seen << 8).relative(side)
}

/// Those of the side's `men` whose file is clear from them to the enemy half.
#[inline(always)]
pub fn looking_across(position: &Position, side: Color, men: Bitboard) -> Bitboard {
    men - (position.occupied() - enemy_half(side)).behind(side)
}

/// The cornered rooks with a pawn of their own ahead on rank 2 or 3. A king on the d-file leaves too much room.
#[inline(always)]
pub fn boxed_in_rooks(position: &Position, side: Color) -> Bitboard {
    if position.king(side).file() == Square::D1.file() {
        return Bitboard::EMPTY;
    }
    king::cornered_rooks(position, side) & (position.pawns(side) & ranks(side, 2, 3)).whole_files()
}

/// The side's queens that stand behind two doubled rooks.
#[inline(always)]
pub fn gun_queens(position: &Position, side: Color) -> Bitboard {
    position.men(side, Role::Queen) & sight_ahead(position, !side, doubled_rooks(position, side))
}

/// For two men on a diagonal, the squares that the front one sees along it in the enemy half.
#[inline(always)]
pub fn battery_aim(position: &Position, side: Color, pair: [Square; 2]) -> Bitboard {
    let front = if pair[0].relative_rank(side) > pair[1].relative_rank(side) { pair[0] } else { pair[1] };
    let beyond = Bitboard::rank(front.rank()).ahead(side) & attacks::line(pair[0], pair[1]);
    (attacks::bishop(front, position.occupied()) & beyond & enemy_half(side)) - position.by_color(side)
}

/// The side's bishops that form a battery with the queen on `queen`, aimed into the enemy half.
#[inline(always)]
pub fn battery_bishops(position: &Position, side: Color, queen: Square) -> Bitboard {
    let partners = attacks::bishop(queen, position.occupied()) & position.men(side, Role::Bishop);
    partners.iter().filter(|&bishop| battery_aim(position, side, [queen, bishop]).any()).collect()
}

/// The side's rooks that stand behind this pawn of `owner`, with nothing between.
#[inline(always)]
pub fn rooks_behind(position: &Position, side: Color, pawn: Square, owner: Color) -> Bitboard {
    position.men(side, Role::Rook) & sight_ahead(position, !owner, pawn.into())
}
