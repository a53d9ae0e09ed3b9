//! The review of a game: its patterns as they arose and, in a card game, what was missed or misclaimed.

mod marks;
mod patterns;
mod plays;
mod remark;

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;

pub use marks::{annotated, mark_command};
pub use remark::Remark;

use super::referee::{Referee, needs_proof};
use crate::cards::{CardSet, Judgement};
use crate::chess::History;
use crate::game::Game;
use crate::platform::Instant;
use crate::search::Signals;

/// How many positions one thread takes at a time, when a game is shared out.
const POSITIONS_PER_SHARE: usize = 4;

/// What to look for, and with what means.
#[derive(Clone)]
pub struct Scope {
    pub cards: CardSet,
    /// What has not been looked at by then is left out.
    pub deadline: Option<Instant>,
    /// So is everything after a stop.
    pub signals: Arc<Signals>,
    /// Whether to share one game out among rayon's threads.
    pub parallel: bool,
}

impl Scope {
    pub fn new(cards: CardSet) -> Self {
        Self { cards, deadline: None, signals: Arc::default(), parallel: false }
    }

    fn has_time(&self) -> bool {
        !self.signals.is_stopped() && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// Each pattern where it arose: the notable ones by weight, then the others in the game's order.
    pub patterns: Vec<Remark>,
    /// Cards that were valid and could be played, but brought no piece back.
    pub missed: Vec<Remark>,
    /// Cards that were played although they were not valid.
    pub misclaimed: Vec<Remark>,
    /// Returns for which there was a clearly better one.
    pub returns: Vec<Remark>,
    /// False if the deadline cut it short.
    pub complete: bool,
}

impl Review {
    pub fn is_empty(&self) -> bool {
        [&self.patterns, &self.missed, &self.misclaimed, &self.returns].iter().all(|remarks| remarks.is_empty())
    }
}

/// Keeps its referees from one game to the next.
#[derive(Default)]
pub struct Reviewer {
    idle: Mutex<Vec<Referee>>,
}

/// A position of the game, as a number of steps, and the cards to try there.
type Stop = (usize, CardSet);

impl Reviewer {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn review(&self, game: &Game, scope: &Scope) -> Review {
        let mut review = Review::default();
        if game.has_cards() {
            plays::review(self, game, scope, &mut review);
        }
        review.patterns = patterns::arising(self, game.history(), scope);
        review.complete = scope.has_time();
        review
    }

    fn with_referee<T>(&self, task: impl FnOnce(&mut Referee) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut referee = spare.unwrap_or_else(Referee::new);
        let result = task(&mut referee);
        idle().push(referee);
        result
    }

    /// The valid cards at each stop. The stops are in the game's order.
    fn survey(&self, game: &History, stops: &[Stop], scope: &Scope) -> Vec<Vec<Judgement>> {
        let walk = |stops: &[Stop]| {
            let mut history = game.clone();
            history.truncate(0);
            let mut look = |referee: &mut Referee, &(steps, cards): &Stop| {
                for &step in &game.steps()[history.steps().len()..steps] {
                    history.play(step).expect("a game's own steps replay");
                }
                referee.cancel_by(Arc::clone(&scope.signals));
                if scope.has_time() { referee.patterns(&history, cards) } else { Vec::new() }
            };
            self.with_referee(|referee| stops.iter().map(|stop| look(referee, stop)).collect::<Vec<_>>())
        };
        if scope.parallel && scope.cards.iter().any(needs_proof) {
            stops.par_chunks(POSITIONS_PER_SHARE).flat_map_iter(walk).collect()
        } else {
            walk(stops)
        }
    }
}
