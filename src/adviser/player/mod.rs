//! A player of the card game: which move, which card and which return. It is given a [`View`] and nothing else.

mod advice;
mod attack;
mod human;
mod options;
mod strength;
mod turn;
mod words;

use std::sync::Arc;
use std::time::Duration;

pub use advice::Advice;
pub use options::OptionError;
pub use strength::{DEFAULT_ELO, MAX_ELO, MAX_SEED, MIN_ELO, Strength};
pub use turn::{Decision, Found, Proofs};
pub use words::{cheapest_first, compared, danger, risk_of_attack, shown_gain, why_move, why_return};

use crate::chess::{History, Move, Return};
use crate::game::View;
use crate::platform::Instant;
use crate::search::cards::{CardNetwork, Insight, Prospects, TERMS};
use crate::search::{Engine, Limits, Report, Score, Signals};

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
    strength: Strength,
    /// The option `Seed`, which outlasts a game.
    fixed_seed: Option<u64>,
    /// In place of the learnt ones, to try others in a match.
    weights: Option<[i32; TERMS]>,
    network: NetworkChoice,
}

/// The option `CardNetwork`. The built-in one is left to the first search, since it loads the plain network too.
enum NetworkChoice {
    BuiltIn,
    Instead(Option<Arc<CardNetwork>>),
}

impl Player {
    pub fn new(style: Style) -> Self {
        let insight = if style == Style::Aware { Insight::all() } else { Insight::empty() };
        Self {
            engine: Engine::new(),
            insight,
            strength: Strength::default(),
            fixed_seed: None,
            weights: None,
            network: NetworkChoice::BuiltIn,
        }
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub fn strength(&self) -> Strength {
        self.strength
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.strength = strength;
        if !strength.is_limited {
            self.engine.set_handicap(None);
        }
    }

    /// The seed for all games to come. With 0, each has its own again.
    pub fn fix_seed(&mut self, seed: u32) {
        self.fixed_seed = (seed > 0).then_some(seed.into());
    }

    /// Takes a new game's seed, unless one is fixed.
    pub fn reseed(&mut self, seed: u64) {
        self.strength.seed = self.fixed_seed.unwrap_or(seed);
    }

    fn prospects(&self, view: &View, insight: Insight) -> Prospects {
        let mut prospects = Prospects::new(view, insight);
        prospects.weights = self.weights.unwrap_or(prospects.weights);
        if let NetworkChoice::Instead(network) = &self.network {
            prospects.network = network.clone().filter(|_| insight.contains(Insight::EVALUATION));
        }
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
        if let Some(elo) = self.strength.limit() {
            return self.human_move(elo, view, limits, signals, tell);
        }
        let dawdling = self.dawdling(view, limits, signals);
        let prospects = self.prospects(view, self.insight);
        self.engine.search_with_cards(&prospects, &view.history, dawdling.as_ref().unwrap_or(limits), signals, tell)
    }

    /// Searches the view's position for a score. A holder who has just moved may still play cards.
    pub fn assess(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Report {
        let prospects = self.prospects(view, self.insight);
        if view.me == view.history.position().turn() {
            self.engine.search_with_cards(&prospects, &view.history, limits, signals, &mut |_| {})
        } else {
            self.engine.search_during_attack(&prospects, &view.history, limits, signals)
        }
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

    /// The return to make, without a search if there is no choice.
    pub fn choose_return(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Option<Return> {
        match (&view.history.legal_returns()[..], self.strength.limit()) {
            (&[only], _) => Some(only),
            (_, Some(elo)) => self.human_return(elo, view, limits, signals),
            (_, None) => self.best_return(view, limits, signals),
        }
    }

    fn best_return(&mut self, view: &View, limits: &Limits, signals: &Signals) -> Option<Return> {
        self.rank_returns(view, limits, signals).first().map(|best| best.placement)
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
    deadline: Option<Instant>,
    searches_left: u32,
}

impl Budget {
    fn new(limits: &Limits, searches: usize) -> Self {
        let mut each = Limits { search_moves: Vec::new(), mate: None, ..limits.share(1.0 / searches.max(1) as f64) };
        if each == Limits::default() {
            each.depth = Some(UNLIMITED_CHOICE_DEPTH);
        }
        let deadline = limits.usual_time().and_then(|time| Instant::now().checked_add(time));
        Self { each, deadline, searches_left: searches as u32 }
    }

    fn next(&mut self) -> Limits {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let movetime = left.map(|time| time / self.searches_left.max(1));
        self.searches_left = self.searches_left.saturating_sub(1);
        Limits { movetime, ..self.each.clone() }
    }
}
