//! Grades a learner's answer to an exercise. The referee judges the answer itself, so any true one is right.

mod moves;
mod rivals;
mod round;
mod squares;

use std::sync::Arc;

use serde::Serialize;

pub use moves::{PlayError, Turn};
pub use round::round;
pub use squares::what_to_tap;

use super::exercises::Exercise;
use super::referee::Referee;
use crate::cards::{Claim, Judgement, Spoken};
use crate::chess::{Move, Square};
use crate::search::Signals;
use crate::search::proof::ProofSearch;

/// Grades are ordered from worst to best. Only `Wrong` counts against the learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Wrong,
    /// The referee can neither prove nor refute it.
    Unclear,
    /// True or strong, but not what was asked for.
    Close,
    Right,
}

#[derive(Clone, Debug)]
pub struct Feedback {
    pub grade: Grade,
    /// What is said before the judgement's reason, or in its place.
    pub text: String,
    /// On the instance or near miss that the learner chose.
    pub judgement: Option<Judgement>,
    /// The moves to show, from the exercise's position on.
    pub line: Vec<Move>,
    /// What the learner must still play.
    pub next: Option<Turn>,
}

impl Feedback {
    fn saying(grade: Grade, text: impl Into<String>) -> Self {
        Self { grade, text: text.into(), judgement: None, line: Vec::new(), next: None }
    }

    fn on_claim(grade: Grade, judgement: &Judgement, claim: &Claim) -> Self {
        let mut judgement = judgement.clone();
        (judgement.verdict, judgement.claims) = (claim.verdict, vec![claim.clone()]);
        Self { judgement: Some(judgement), ..Self::saying(grade, "") }
    }
}

/// Sets one exercise, and grades the answers to it.
pub struct Examiner<'a> {
    exercise: &'a Exercise,
    referee: &'a mut Referee,
    /// For the moves of which no card speaks.
    prover: ProofSearch,
}

impl<'a> Examiner<'a> {
    pub fn new(exercise: &'a Exercise, referee: &'a mut Referee, signals: Arc<Signals>) -> Self {
        let mut prover = ProofSearch::new();
        prover.cancel_by(signals);
        Self { exercise, referee, prover }
    }

    /// The verdict that answers the exercise.
    pub fn solution(&mut self) -> Judgement {
        self.judge(None)
    }

    /// Grades "that is true" or "that is not".
    pub fn yes_or_no(&mut self, says_valid: bool) -> Feedback {
        let grade = if says_valid == self.exercise.is_hit() { Grade::Right } else { Grade::Wrong };
        Feedback { judgement: Some(self.solution()), ..Feedback::saying(grade, "") }
    }

    /// Naming a square makes the referee explain it, even where it is no near miss.
    fn judge(&mut self, on: Option<Square>) -> Judgement {
        let spoken = Spoken { side: self.exercise.side, on: on.into_iter().collect(), said: None };
        self.referee.judge(&self.exercise.history, self.exercise.card, &spoken)
    }
}
