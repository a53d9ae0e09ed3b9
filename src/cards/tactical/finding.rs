//! What has been found out about a move, on its way to becoming a claim.

use std::fmt::Display;

use super::Shot;
use crate::cards::proof::{MATE, MATING, Value};
use crate::cards::{Context, Draft, Variation, Verdict, Wording};
use crate::chess::{Move, Position, Square, san};

/// Puts a mate ahead of any gain of material, and a short one ahead of a long one.
const RANK_OF_MATE: Value = 10_000;

/// A move proved, refuted, or left open.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The proof or the refutation, from the move itself on.
    pub line: Vec<Move>,
    pub variations: Vec<Variation>,
    /// What the side gains. Among claims with one verdict, the greatest comes first.
    pub gain: Value,
    /// What follows the words for the deed, up to the last full stop.
    pub tail: String,
}

impl Finding {
    pub(super) fn new(verdict: Verdict, line: Vec<Move>, gain: Value, tail: String) -> Self {
        Self { verdict, line, variations: Vec::new(), gain, tail }
    }

    /// An instance of the card, with sentences that prove it.
    pub fn proved(line: Vec<Move>, gain: Value, sentences: impl Display) -> Self {
        Self::new(Verdict::Valid, line, gain, format!(". {sentences}").trim_end().to_owned())
    }

    /// No instance, for a reason that can follow "but".
    pub fn refuted(line: Vec<Move>, gain: Value, reason: impl Display) -> Self {
        Self::new(Verdict::Invalid, line, gain, format!(", but {reason}."))
    }

    /// Neither proved nor refuted, for a reason that can follow "but".
    pub fn doubted(line: Vec<Move>, gain: Value, reason: impl Display) -> Self {
        Self { verdict: Verdict::Unclear, ..Self::refuted(line, gain, reason) }
    }

    /// A near miss that needs no search. It ranks below those that were searched.
    pub fn dismissed(shot: &Shot, reason: impl Display) -> Self {
        Self::refuted(shot.mv.into_iter().collect(), -MATE, reason)
    }

    pub fn holds(&self) -> bool {
        self.verdict.is_valid()
    }

    pub fn mates(&self) -> bool {
        self.gain >= MATING / 2
    }

    /// The same line, but no instance of the card.
    pub fn denied(self, reason: impl Display) -> Self {
        Self::refuted(self.line, self.gain.min(0), reason)
    }

    /// Reports the finding as a claim. `deed` sees `start` and says what the move does, without a full stop.
    pub fn report<'c>(
        self,
        cx: &'c mut Context,
        start: &Position,
        squares: impl IntoIterator<Item = Square>,
        deed: impl Wording,
    ) -> Draft<'c> {
        let start = *start;
        let finding = if cx.prover.is_spent() {
            let first = self.line.first().copied().filter(|mv| start.color_at(mv.from()) == Some(cx.side));
            Self::doubted(first.into_iter().collect(), -MATE, "the search ended before it could prove or refute that")
        } else {
            self
        };
        let rank = if finding.mates() { RANK_OF_MATE - finding.line.len() as Value } else { finding.gain };
        let Self { verdict, line, variations, tail, .. } = finding;
        let reason = move |_: &Position| deed(&start) + &tail;
        cx.claim(verdict, squares, reason).line(line).variations(variations).rank(rank)
    }
}

impl Shot {
    /// Reports the shot. `deed` sees the position after the move and says what is the case there, as in "the knight on
    /// e7 attacks king and rook".
    pub fn report(
        &self,
        cx: &mut Context,
        squares: impl IntoIterator<Item = Square>,
        finding: Finding,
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
