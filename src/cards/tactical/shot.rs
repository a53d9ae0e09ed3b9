//! A move to be proved, or a tactic that stands on the board.

use super::balance;
use crate::cards::Context;
use crate::cards::proof::{Chase, Count, Effort, MATE, Proof, Prover, Terms, Thought, Value};
use crate::chess::{Color, Move, Position};

/// A position with the enemy to move, and the move that leads there unless it is on the board already.
///
/// Its values are the side's, and its lines begin in `start`.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub side: Color,
    pub start: Position,
    pub mv: Option<Move>,
    pub after: Position,
}

impl Shot {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self { side: position.turn(), start: *position, mv: Some(mv), after: position.after(mv) }
    }

    /// The board as it is, if the enemy of `cx.side` is to move.
    pub fn standing(cx: &Context) -> Option<Self> {
        let position = *cx.position;
        (position.turn() == cx.enemy).then_some(Self { side: cx.side, start: position, mv: None, after: position })
    }

    /// The side's lead in material before the move.
    pub fn lead(&self) -> Value {
        balance(&self.start, self.side)
    }

    /// Whether the move checks, captures or promotes.
    pub fn is_forcing(&self) -> bool {
        self.after.is_check() || self.mv.is_some_and(|mv| self.start.is_capture(mv) || mv.promotion().is_some())
    }

    /// What the move wins by the exchange on its own square.
    pub fn takings(&self) -> Value {
        self.mv.map_or(0, |mv| self.start.see(mv).max(0))
    }

    /// Where in a line the enemy's first move stands.
    pub fn reply_index(&self) -> usize {
        usize::from(self.mv.is_some())
    }

    pub fn reply_in(&self, line: &[Move]) -> Option<Move> {
        line.get(self.reply_index()).copied()
    }

    /// Turns an answer about the enemy's turn into one about the shot.
    pub fn seen_by_side(&self, proof: Proof) -> Proof {
        match self.mv {
            Some(mv) => proof.after(mv),
            None => Proof { value: -proof.value, ..proof },
        }
    }

    /// The material that the side ends with.
    pub fn best(&self, prover: &mut dyn Prover, effort: Effort, terms: &Terms) -> Proof {
        self.seen_by_side(prover.best(&self.after, effort, terms))
    }

    /// A bound on that material, on the right side of `bar`.
    pub fn probe(&self, prover: &mut dyn Prover, bar: Value, effort: Effort, terms: &Terms) -> Proof {
        self.seen_by_side(prover.count(&self.after, Count { effort, bar: Some(1 - bar), terms }))
    }

    pub fn reaches(&self, prover: &mut dyn Prover, bar: Value, effort: Effort, terms: &Terms) -> bool {
        !prover.reaches(&self.after, 1 - bar, effort, terms)
    }

    pub fn forecast(&self, prover: &mut dyn Prover, thought: Thought) -> Proof {
        self.seen_by_side(prover.forecast(&self.after, thought, &[]))
    }

    /// How the side seems to stand before anything is played.
    pub fn impression(&self, prover: &mut dyn Prover) -> Value {
        prover.impression(&self.start) * if self.mv.is_some() { 1 } else { -1 }
    }

    /// Whether a short search would choose this move. What stands on the board has been chosen.
    pub fn is_favourite(&self, prover: &mut dyn Prover) -> bool {
        self.mv.is_none_or(|mv| prover.forecast(&self.start, Thought::Brief, &[]).line.first() == Some(&mv))
    }

    /// A mate in which this and every later move of the side checks.
    pub fn mate_by_checks(&self, prover: &mut dyn Prover) -> Option<Proof> {
        let line = self.after.is_check().then(|| prover.chase(&self.after, Chase::Mate))??;
        Some(self.seen_by_side(Proof { value: line.len() as Value - MATE, line, settled: true }))
    }
}
