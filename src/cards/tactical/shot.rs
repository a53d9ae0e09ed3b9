//! A move to be proved, or a tactic that stands on the board.

use std::borrow::Cow;

use super::{Finding, balance, loot};
use crate::cards::proof::{Effort, MATING, PAWN, Proof, Prover, Question, Scale, Value};
use crate::cards::{Context, Verdict, Wording};
use crate::chess::{Color, Move, Position, Square, san};

/// Whether a move loses no material and allows no forced mate.
pub fn safe(prover: &mut dyn Prover, position: &Position, mv: Move) -> Finding {
    Shot::new(position, mv).is_safe(prover)
}

/// Whether a move mates, or gains a pawn's worth more than any other capture that is there for the taking.
pub fn wins(prover: &mut dyn Prover, position: &Position, mv: Move) -> Finding {
    let least = PAWN + loot(prover, position, Some(mv));
    gains(prover, position, mv, least)
}

/// Whether a move mates or gains at least this much material.
pub fn gains(prover: &mut dyn Prover, position: &Position, mv: Move, least: Value) -> Finding {
    Shot::new(position, mv).gains(prover, least, Effort::Look)
}

/// A position with the enemy to move, and the move that leads there unless it is on the board already.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub side: Color,
    /// Where the proof's line starts.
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

    /// What the move wins by the exchange on its own square: that was there for the taking.
    pub fn takings(&self) -> Value {
        self.mv.map_or(0, |mv| self.start.see(mv).max(0))
    }

    /// Turns an answer about the enemy's turn into one about the shot.
    fn seen_by_side(&self, proof: Proof) -> Proof {
        let ply = if proof.value.abs() >= MATING && self.mv.is_some() { proof.value.signum() } else { 0 };
        Proof { value: ply - proof.value, line: self.mv.into_iter().chain(proof.line).collect(), ..proof }
    }

    /// The side's value with best play.
    pub fn best(&self, prover: &mut dyn Prover, scale: Scale, effort: Effort) -> Proof {
        self.seen_by_side(prover.best(&self.after, scale, effort))
    }

    /// The defence that keeps the side below `bar`, if there is one. A doubtful one is studied, and may stay unclear.
    pub fn refutation(&self, prover: &mut dyn Prover, bar: Value, scale: Scale, effort: Effort) -> Option<Finding> {
        let answer = prover.ask(&self.after, Question { scale, effort, bar: Some(1 - bar), without: None });
        if answer.value <= -bar {
            return None;
        }
        if effort == Effort::Look && !answer.settled {
            return self.refutation(prover, bar, scale, Effort::Study);
        }
        let verdict = if answer.settled || effort < Effort::Look { Verdict::Invalid } else { Verdict::Unclear };
        Some(self.finding(verdict, self.seen_by_side(answer)))
    }

    pub fn reaches(&self, prover: &mut dyn Prover, bar: Value, scale: Scale, effort: Effort) -> bool {
        !prover.reaches(&self.after, 1 - bar, scale, effort)
    }

    /// Whether another move gets as much as `finding` shows, so that the shot was not needed for it.
    pub fn is_needless(&self, prover: &mut dyn Prover, finding: &Finding) -> bool {
        let effort = if finding.mates() { Effort::Study } else { Effort::Look };
        self.mv.is_some_and(|mv| prover.other_reaches(&self.start, mv, finding.value, Scale::Material, effort))
    }

    pub fn finding(&self, verdict: Verdict, proof: Proof) -> Finding {
        Finding { verdict, line: proof.line, value: proof.value, side: self.side, remark: None }
    }

    /// A near miss that needs no search, for a reason that can follow "but". It ranks below those that were searched.
    pub fn dismissed(&self, reason: impl Into<Cow<'static, str>>) -> Finding {
        let proof = Proof { value: 1 - MATING, line: self.mv.into_iter().collect(), settled: true };
        self.finding(Verdict::Invalid, proof).denied(reason)
    }

    /// Whether the side loses no material and is not mated.
    pub fn is_safe(&self, prover: &mut dyn Prover) -> Finding {
        self.refutation(prover, self.lead(), Scale::Material, Effort::Look).unwrap_or_else(|| {
            // A standing claim's line starts with the enemy's best move.
            let mut proof = match self.mv {
                Some(mv) => Proof { value: self.lead(), line: vec![mv], settled: true },
                None => self.best(prover, Scale::Material, Effort::Glance),
            };
            proof.line.truncate(1);
            self.finding(Verdict::Valid, Proof { value: self.lead(), ..proof })
        })
    }

    /// Whether the side mates or gains `least`. What `filter` does not refute is searched again for its line.
    pub fn gains(&self, prover: &mut dyn Prover, least: Value, filter: Effort) -> Finding {
        let bar = self.lead() + least;
        if let Some(refutation) = self.refutation(prover, bar, Scale::Material, filter) {
            return refutation;
        }
        let proof = self.best(prover, Scale::Material, filter.max(Effort::Study));
        let verdict = match (proof.value >= bar, proof.settled) {
            (true, _) => Verdict::Valid,
            (false, true) => Verdict::Invalid,
            (false, false) => Verdict::Unclear,
        };
        let finding = self.finding(verdict, proof).trimmed_above(&self.start, bar);
        // For a side that is behind, a draw is worth more than the bar although it takes nothing.
        if finding.holds() && finding.value == 0 && finding.material_at_end(&self.start) < bar {
            return finding.denied("that leads only to a draw");
        }
        finding
    }

    /// Reports the shot. `deed` sees the position after the move and says what is the case there, as in "the knight on
    /// e7 attacks king and rook".
    pub fn report(
        &self,
        cx: &mut Context,
        squares: impl IntoIterator<Item = Square>,
        finding: &Finding,
        deed: impl Wording,
    ) {
        let Self { mv, after, .. } = *self;
        let draft = finding.report(cx, &self.start, squares, move |start: &Position| match mv {
            Some(mv) => format!("After {} {}", san::write(start, mv), deed(&after)),
            None => deed(&after),
        });
        if mv.is_none() {
            draft.standing();
        }
    }
}
