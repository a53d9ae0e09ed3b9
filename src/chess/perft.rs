//! Counts the move sequences of a given length, to check and time the generator.

use super::movegen::Moves;
use super::{Color, Move, MoveList, Position};
use crate::cpu::{AnyTier, Tier};
use crate::with_tier;

/// The number of sequences of `depth` plies, on one thread, counting the last ply in bulk.
pub fn count(position: &Position, depth: u32) -> u64 {
    count_with(AnyTier::best(), position, depth)
}

pub fn count_with(tier: AnyTier, position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => with_tier!(tier, |tier| walk(tier, position, depth)),
    }
}

/// The count behind each legal move; nothing at depth 0.
pub fn divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let Some(below) = depth.checked_sub(1) else { return Vec::new() };
    position.legal_moves().into_iter().map(|mv| (mv, count(&position.after(mv), below))).collect()
}

fn walk(tier: impl Tier, position: &Position, depth: u32) -> u64 {
    tier.enter(
        #[inline(always)]
        || match position.turn() {
            Color::White => walk_as(tier, position, Color::White, depth),
            Color::Black => walk_as(tier, position, Color::Black, depth),
        },
    )
}

/// `turn` is the position's own. As a constant, it lets the compiler settle every choice between the colours.
#[inline(always)]
fn walk_as(tier: impl Tier, position: &Position, turn: Color, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    position.generate_on(tier, Moves::All, &mut moves);
    let mut nodes = 0;
    for &mv in &moves {
        let mut next = *position;
        next.turn = turn;
        next.play_on(tier, mv);
        next.turn = !turn;
        nodes += if depth == 2 { u64::from(next.count_moves_on(tier)) } else { walk(tier, &next, depth - 1) };
    }
    nodes
}
