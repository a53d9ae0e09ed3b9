//! What the network cannot learn from its labels: how to drive a bare king to its mate.

use super::UNITS_PER_CENTIPAWN;
use crate::chess::{Bitboard, Color, Position, Role, Square};

/// Above anything that the network says, so that the search goes for these endings. All in centipawns.
const KNOWN_WIN: i32 = 3000;
const PER_POINT: i32 = 100;
const PER_STEP_FROM_CENTRE: i32 = 20;
const PER_STEP_TO_CORNER: i32 = 100;
const PER_STEP_TO_KING: i32 = 15;
const PER_PAWN_STEP: i32 = 10;

/// The value for the side to move if one side has a bare king and the other has the pieces to force mate.
#[inline(always)]
pub fn against_bare_king(position: &Position) -> Option<i32> {
    let is_bare = |color| !position.by_color(color).more_than_one();
    let weak = Color::ALL.into_iter().find(|&color| is_bare(color))?;
    let value = mating_progress(position, !weak)? * UNITS_PER_CENTIPAWN;
    Some(if weak == position.turn() { -value } else { value })
}

fn mating_progress(position: &Position, strong: Color) -> Option<i32> {
    let (bishops, knights) = (position.men(strong, Role::Bishop), position.men(strong, Role::Knight));
    let (king, prey) = (position.king(strong), position.king(!strong));
    let has_pair = bishops.intersects(Bitboard::LIGHT) && bishops.intersects(Bitboard::DARK);
    let cornering = if position.heavies(strong).any() || has_pair {
        PER_STEP_FROM_CENTRE * steps_from_centre(prey)
    } else if bishops.any() && knights.any() {
        // Mate is only in the corners of the bishop's colour, which lie farthest from the other long diagonal.
        let file = if bishops.intersects(Bitboard::DARK) { prey.file() } else { 7 - prey.file() };
        PER_STEP_TO_CORNER * i32::from((file + prey.rank()).abs_diff(7))
    } else {
        return (position.pawns(strong).is_empty() && knights.count() <= 2).then_some(0);
    };
    if position.turn() != strong && position.is_stalemate() {
        return Some(0);
    }
    let pawn_steps: i32 = position.pawns(strong).iter().map(|pawn| i32::from(pawn.relative_rank(strong))).sum();
    let closeness = PER_STEP_TO_KING * i32::from(7 - king.distance(prey));
    Some(KNOWN_WIN + PER_POINT * position.material(strong) + PER_PAWN_STEP * pawn_steps + cornering + closeness)
}

fn steps_from_centre(square: Square) -> i32 {
    let outwards = |line: u8| i32::from((2 * line).abs_diff(7) / 2);
    outwards(square.file()) + outwards(square.rank())
}
