//! A player of the card game: which move, which card and which return. It is given a [`View`] and nothing else.

mod advice;
mod attack;
mod options;
mod words;

use std::time::Duration;

pub use advice::Advice;
pub use options::OptionError;
pub use words::why_return;

use crate::chess::{History, Move, Return};
use crate::game::View;
use crate::search::cards::{Insight, Prospects, TERMS};
use crate::search::{DEFAULT_ELO, Engine, Limits, Report, Score, Signals};

/// Each of several choices is searched to this depth when no limit is given.
const UNLIMITED_CHOICE_DEPTH: u32 = 16;
/// The most that a move may take, in usual moves, to bring the own clock to where no attack is allowed.
const LONGEST_DAWDLE: u32 = 4;
const DAWDLE_MARGIN: Duration = Duration::from_millis(30);

/// How a player treats the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Plays for the cards.
    Aware,
    /// Moves as in plain chess, and attacks whenever it may with the valid card that it drew first.
    Blind,
}

/// A return with its score and the play expected after it, both the defender's.
#[derive(Clone, Debug)]
pub struct RankedReturn {
    pub placement: Return,
    pub score: Score,
    /// Empty if the game ends, or if another card is expected first.
    pub line: Vec<Move>,
}

pub struct Player {
    engine: Engine,
    insight: Insight,
    /// The rating to play at while the strength is limited.
    elo: u32,
    is_limited: bool,
    /// In place of the learnt ones, to try others in a match.
    weights: Option<[i32; TERMS]>,
}

impl Player {
    pub fn new(style: Style) -> Self {
        let insight = if style == Style::Aware { Insight::all() } else { Insight::empty() };
        Self { engine: Engine::new(), insight, elo: DEFAULT_ELO, is_limited: false, weights: None }
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn prospects(&self, view: &View, insight: Insight) -> Prospects {
        let mut prospects = Prospects::new(view, insight);
        prospects.weights = self.weights.unwrap_or(prospects.weights);
        prospects
    }

    /// Searches the view's position. `tell` hears of each iteration, and last of the result.
    pub fn choose_move(
        &mut self,
        view: &View,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        let dawdling = self.dawdling(view, limits, signals);
        let prospects = self.prospects(view, self.insight);
        self.engine.search_with_cards(&prospects, &view.history, dawdling.as_ref().unwrap_or(limits), signals, tell)
    }

    /// A player in time trouble cannot be attacked, so when that is near, one long thought pays twice.
    fn dawdling(&self, view: &View, limits: &Limits, signals: &Signals) -> Option<Limits> {
        let clock = limits.clock.filter(|_| self.insight.contains(Insight::TIMING) && view.opponent_cards > 0)?;
        let usual = limits.usual_time()?;
        let excess = clock.remaining.saturating_add(clock.increment).checked_sub(view.time_trouble)? + DAWDLE_MARGIN;
        let is_worth_it =
            usual / 2 < excess && excess <= usual.saturating_mul(LONGEST_DAWDLE) && excess < clock.remaining / 2;
        (is_worth_it && limits.movetime.is_none() && !signals.is_pondering()).then(|| Limits {
            movetime: Some(excess),
            clock: None,
            ..limits.clone()
        })
    }

    /// The defender's legal returns, best first. They share the limits.
    pub fn rank_returns(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Vec<RankedReturn> {
        let insight = if self.insight.contains(Insight::RETURNS) { self.insight } else { Insight::empty() };
        let prospects = self.prospects(view, insight);
        self.rank_returns_by(
            &prospects,
            &view.history,
            &mut Budget::new(limits, view.history.legal_returns().len()),
            signals,
        )
    }

    /// The best return, without a search if there is no choice.
    pub fn choose_return(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Option<Return> {
        match view.history.legal_returns()[..] {
            [only] => Some(only),
            _ => self.rank_returns(view, limits, signals).first().map(|best| best.placement),
        }
    }

    fn rank_returns_by(
        &mut self,
        prospects: &Prospects,
        history: &History,
        budget: &mut Budget,
        signals: &Signals,
    ) -> Vec<RankedReturn> {
        let mut ranked = Vec::new();
        let mut after = history.clone();
        for placement in history.legal_returns() {
            after.push_return(placement);
            let mut report = self.engine.search_during_attack(prospects, &after, &budget.next(), signals);
            ranked.push(RankedReturn { placement, score: report.score(), line: report.lines.swap_remove(0).moves });
            after.pop();
        }
        ranked.sort_by_key(|option| std::cmp::Reverse(option.score));
        ranked
    }
}

/// Limits that several searches share. Time that one of them overruns is taken from the rest.
struct Budget {
    each: Limits,
    deadline: Option<std::time::Instant>,
    searches_left: u32,
}

impl Budget {
    fn new(limits: &Limits, searches: usize) -> Self {
        let mut each = Limits { search_moves: Vec::new(), mate: None, ..limits.share(1.0 / searches.max(1) as f64) };
        if each == Limits::default() {
            each.depth = Some(UNLIMITED_CHOICE_DEPTH);
        }
        let deadline = limits.usual_time().and_then(|time| std::time::Instant::now().checked_add(time));
        Self { each, deadline, searches_left: searches as u32 }
    }

    fn next(&mut self) -> Limits {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(std::time::Instant::now()));
        let movetime = left.map(|time| time / self.searches_left.max(1));
        self.searches_left = self.searches_left.saturating_sub(1);
        Limits { movetime, ..self.each.clone() }
    }
}
