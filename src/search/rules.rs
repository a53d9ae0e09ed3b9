//! What differs between plain chess and the card game inside the tree.

use super::score::Value;
use crate::chess::{Move, Position};
use crate::cpu::Tier;
use crate::eval::endgame;
use crate::eval::nnue::{Accumulators, Change};

/// A node of the tree: the board, and whatever else its game needs.
#[derive(Clone, Copy)]
pub(super) struct Spot<S> {
    pub position: Position,
    pub state: S,
}

/// The search is compiled once for each game, so plain chess pays nothing for the cards.
pub(super) trait Rules: Clone + Send + Sync {
    type State: Copy + Send + Sync;

    fn root_state(&self) -> Self::State;

    /// What tells apart, in the table, two nodes with the same board.
    fn key(&self, state: &Self::State) -> u64;

    /// Notes what `mv` takes in `before`.
    fn note_capture(&self, before: &Position, mv: Move, state: &mut Self::State);

    /// Plays what follows `mv`, which has led to `spot`, and notes any new men in `change`.
    fn follow_move(&mut self, tier: impl Tier, mv: Move, spot: &mut Spot<Self::State>, change: &mut Change);

    /// For the side to move.
    fn evaluate(&mut self, tier: impl Tier, spot: &Spot<Self::State>, network: &mut Accumulators) -> Value;

    /// How many centipawns of what `mv` puts at stake the mover can expect to get back.
    fn refund(&self, spot: &Spot<Self::State>, mv: Move) -> i32;

    /// Whether what the tablebases say holds.
    fn is_plain_chess(&self, state: &Self::State) -> bool;
}

#[derive(Clone)]
pub(super) struct Plain;

impl Rules for Plain {
    type State = ();

    fn root_state(&self) {}

    #[inline(always)]
    fn key(&self, (): &()) -> u64 {
        0
    }

    #[inline(always)]
    fn note_capture(&self, _: &Position, _: Move, (): &mut ()) {}

    #[inline(always)]
    fn follow_move(&mut self, _: impl Tier, _: Move, _: &mut Spot<()>, _: &mut Change) {}

    #[inline(always)]
    fn evaluate(&mut self, tier: impl Tier, spot: &Spot<()>, network: &mut Accumulators) -> Value {
        match endgame::against_bare_king(&spot.position) {
            Some(value) => value,
            None => network.evaluate(tier, &spot.position),
        }
    }

    #[inline(always)]
    fn refund(&self, _: &Spot<()>, _: Move) -> i32 {
        0
    }

    #[inline(always)]
    fn is_plain_chess(&self, (): &()) -> bool {
        true
    }
}
