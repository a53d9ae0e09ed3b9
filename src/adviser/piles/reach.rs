//! The most that a side can ever have in the rest of a game. Pieces return and pawns promote; pawns never return.

use crate::cards::need::Roles;
use crate::chess::{Bitboard, Captive, Color, History, Role};
use crate::facts::Shift;

/// How many of the side's captured pieces are of these kinds.
pub(super) fn captured(history: &History, side: Color, roles: Roles) -> u32 {
    let kinds = Captive::ALL.into_iter().filter(|kind| roles.contains(Roles::of(&[kind.role()])));
    kinds.map(|kind| u32::from(history.captured().count(side, kind))).sum()
}

/// The most pieces of these kinds that the side can have at once.
pub(super) fn most_pieces(history: &History, side: Color, roles: Roles) -> u32 {
    roles.on_board(history.position(), side) + captured(history, side, roles) + history.position().pawns(side).count()
}

/// The most points of pieces that the side can have at once.
pub(super) fn most_points(history: &History, side: Color) -> i32 {
    let position = history.position();
    let returned: i32 =
        Role::PIECES.iter().map(|&role| captured(history, side, Roles::of(&[role])) as i32 * role.points()).sum();
    position.piece_material(side) + returned + position.pawns(side).count() as i32 * Role::Queen.points()
}

/// The squares from which a pawn of `side` can get to one of `goals`, given something to capture on the way.
pub(super) fn approaches(side: Color, goals: Bitboard) -> Bitboard {
    (0..6).fold(goals, |reached, _| reached | (reached | reached.beside()).backward(side))
}

/// Whether different pawns can get to each of `goals`: so they can if every choice of goals has enough within reach.
pub(super) fn can_fill(side: Color, pawns: Bitboard, goals: Bitboard) -> bool {
    let smaller = |&subset: &u64| Some(subset.wrapping_sub(1) & goals.0).filter(|&next| next != 0);
    let mut subsets = std::iter::successors(Some(goals.0), smaller).map(Bitboard);
    subsets.all(|subset| (pawns & approaches(side, subset)).count() >= subset.count())
}

/// Whether a white pawn has yet to pass a black one, or has only just drawn level, when en passant may be possible.
pub(super) fn pawns_can_meet(history: &History) -> bool {
    let pawns = |side| history.position().pawns(side);
    let (lowest_white, highest_black) = (pawns(Color::White).first(), pawns(Color::Black).last());
    let just_moved = u8::from(history.position().halfmoves() == 0);
    lowest_white.zip(highest_black).is_some_and(|(white, black)| white.rank() < black.rank() + just_moved)
}
