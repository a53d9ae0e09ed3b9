//! Verdicts.

use std::fmt;

use super::position::side;
use super::{Card, Position, Side};
use crate::adviser::referee;
use crate::cards::{self, Spoken};

/// How a card or a claim stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The pattern is on the board.
    Valid,
    /// Good players could disagree.
    Unclear,
    /// The pattern is not there.
    Invalid,
}

/// One instance of a pattern, or one near miss.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// Whose pattern it is; none for a card of neither side.
    pub side: Option<Side>,
    /// How this claim stands.
    pub verdict: Verdict,
    /// What the attacker says aloud.
    pub phrase: String,
    /// Why the claim has its verdict.
    pub reason: String,
    /// The pattern's subject, then the other squares that show it.
    pub squares: Vec<String>,
    /// A tactic's proof or refutation, in UCI form. It may start with a move of the side that is not to move.
    pub line: Vec<String>,
}

/// The verdict on a card, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The best verdict among the claims.
    pub verdict: Verdict,
    /// Why, in words that can be checked on the board.
    pub reason: String,
    /// Best first.
    pub claims: Vec<Claim>,
}

/// Judges cards. Questions about one position share their work, and no verdict depends on what was asked before.
#[derive(Default)]
pub struct Referee(referee::Referee);

impl Referee {
    /// A referee with no work behind it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the card's pattern is on the board. [`Position::attack_blocked_by`] says whether it may be played.
    pub fn judge(&mut self, position: &Position, card: Card) -> Ruling {
        let judgement = self.0.judge(&position.history, card.0, &Spoken::default());
        Ruling {
            verdict: verdict(judgement.verdict),
            reason: judgement.reason(),
            claims: judgement.claims.iter().map(claim).collect(),
        }
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}

fn verdict(inner: cards::Verdict) -> Verdict {
    match inner {
        cards::Verdict::Valid => Verdict::Valid,
        cards::Verdict::Unclear => Verdict::Unclear,
        cards::Verdict::Invalid => Verdict::Invalid,
    }
}

fn claim(inner: &cards::Claim) -> Claim {
    Claim {
        side: inner.side.map(side),
        verdict: verdict(inner.verdict),
        phrase: inner.phrase(),
        reason: inner.reason(),
        squares: inner.squares.iter().map(ToString::to_string).collect(),
        line: inner.line.iter().map(ToString::to_string).collect(),
    }
}
