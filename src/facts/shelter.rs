//! How safe a king is.

use super::regions::{self, Shift, rank, ranks};
use super::{Pawns, king, material};
use crate::chess::{Bitboard, Color, Position, Role, attacks};

/// The middlegame is taken to have begun after this move.
pub const LAST_EARLY_MOVE: u32 = 10;
pub const MIDDLE_FILES: Bitboard = regions::files("de");
const KNIGHT_FILES: Bitboard = regions::files("bg");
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

/// The shield files that lack a close pawn.
#[inline(always)]
pub fn gaps(position: &Position, side: Color) -> Bitboard {
    shield_files(position, side) - close_pawns(position, side).whole_files()
}

/// The shield files whose pawn is missing, doubled or far advanced.
#[inline(always)]
pub fn breaches(position: &Position, side: Color) -> Bitboard {
    let pawns = Pawns::of(position, side);
    let near_enough = close_pawns(position, side) | ((pawns.ours & rank(side, 4)) - KNIGHT_FILES);
    shield_files(position, side) & (!near_enough.whole_files() | pawns.doubled().whole_files())
}

/// Whether the side has a queen or two rooks.
#[inline(always)]
pub fn can_hunt_a_king(position: &Position, side: Color) -> bool {
    position.men(side, Role::Queen).any() || position.men(side, Role::Rook).more_than_one()
}

/// The enemy rooks and queens on a file at or beside the side's king that has no enemy pawn.
#[inline(always)]
pub fn file_raiders(position: &Position, side: Color) -> Bitboard {
    (position.heavies(!side) & king::near_files(position, side)) - position.pawns(!side).whole_files()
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

/// The side's f-pawn, if it is at home.
#[inline(always)]
pub fn home_f_pawn(position: &Position, side: Color) -> Bitboard {
    position.pawns(side) & const { regions::squares("f2") }.relative(side)
}

/// Whether the side's f-pawn is at home, attacked, and defended only by the king.
#[inline(always)]
pub fn has_weak_f_pawn(position: &Position, side: Color) -> bool {
    let king = position.king(side);
    (home_f_pawn(position, side) & attacks::king(king))
        .first()
        .is_some_and(|pawn| position.attackers(pawn, !side).any() && !position.attackers(pawn, side).more_than_one())
}

/// The squares in front of a king on its first two ranks that its pawns can never guard, and the pawns there.
#[inline(always)]
pub fn unguarded_and_pawns(position: &Position, side: Color) -> (Bitboard, Bitboard) {
    let pawns = Pawns::of(position, side);
    let king = Bitboard::of(position.king(side)) & ranks(side, 1, 2);
    let level = king | king.beside();
    let near = (level | level.forward(side) | level.forward(side).forward(side)) - rank(side, 1);
    (near - pawns.ours - pawns.reach(), near & pawns.ours)
}

/// The squares of one colour that are weak around the side's king, whatever pieces there are.
#[inline(always)]
pub fn colour_holes(position: &Position, side: Color, colour: Bitboard) -> Bitboard {
    const SEVERAL: u32 = 3;
    let (unguarded, pawns) = unguarded_and_pawns(position, side);
    let holes = unguarded & colour;
    let several = holes.count() >= SEVERAL && (holes & rank(side, 2).onward(side).forward(side)).more_than_one();
    if several && (pawns - colour).more_than_one() { holes } else { Bitboard::EMPTY }
}

/// Whether the side lacks a bishop for these squares, and the enemy has a queen or a bishop to use them.
#[inline(always)]
pub fn has_lost_colour(position: &Position, side: Color, colour: Bitboard) -> bool {
    !position.men(side, Role::Bishop).intersects(colour)
        && (position.men(!side, Role::Queen) | (position.men(!side, Role::Bishop) & colour)).any()
}

/// Whether an attack on the side's king is still to be feared: the enemy has a queen, or this is no endgame.
#[inline(always)]
pub fn may_be_attacked(position: &Position, side: Color) -> bool {
    position.men(!side, Role::Queen).any() || !material::is_endgame(position)
}

/// The side's pawns three ranks in front of its king, if they are two or more and so still screen it.
#[inline(always)]
pub fn distant_cover(position: &Position, side: Color) -> Bitboard {
    let king = Bitboard::of(position.king(side));
    let pawns = position.pawns(side) & (king | king.beside()).forward(side).forward(side).forward(side);
    if pawns.more_than_one() { pawns } else { Bitboard::EMPTY }
}
