//! How long to think.

use std::time::Duration;

use super::score::Value;
use super::{Clock, Limits, Signals};
use crate::platform::Instant;

const MOVES_LEFT: u32 = 20;
const MOST_MOVES_TO_GO: u32 = 30;
const RESERVE_MOVES: u32 = 25;
/// A clock that is down to its reserve counts as one part in so many of it.
const SPENDABLE_PART_OF_RESERVE: u32 = 10;
const INCREMENT_SHARE: f64 = 0.75;
/// No new iteration starts after this part of the usual spending, since it would run over.
const START_SHARE: f64 = 0.75;
const LONGEST_TIMES_USUAL: u32 = 4;
const LONGEST_SHARE_OF_CLOCK: f64 = 0.6;
/// By the number of iterations for which the best move has stood.
const STABILITY_FACTORS: [f64; 6] = [1.7, 1.3, 1.1, 1.0, 0.9, 0.82];
/// The factor is `EFFORT_BASE - EFFORT_SLOPE *` the best move's share of all nodes.
const EFFORT_BASE: f64 = 2.0;
const EFFORT_SLOPE: f64 = 1.45;
const PER_UNIT_OF_FALL: f64 = 0.008;
const FALL_FACTORS: (f64, f64) = (0.85, 1.5);
/// Longer times count as this, so that no product overflows.
const LONGEST_TIME: Duration = Duration::from_secs(1 << 32);
/// What is kept of `movetime` for answering.
const ANSWER_TIME: Duration = Duration::from_micros(700);

/// The time that an average move takes.
pub(super) fn usual_spending(clock: &Clock) -> Duration {
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(MOVES_LEFT, |moves| moves.min(MOST_MOVES_TO_GO));
    (clock.remaining / moves)
        .saturating_add(clock.increment.min(LONGEST_TIME).mul_f64(INCREMENT_SHARE))
        .min(most_of(clock))
}

/// The clock without this move's overhead, and without a reserve for later moves whose increment does not pay theirs.
pub(super) fn spendable(clock: Clock, overhead: Duration) -> Clock {
    let (left, unpaid) = (clock.remaining.saturating_sub(overhead), overhead.saturating_sub(clock.increment));
    let later_moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(RESERVE_MOVES, |moves| moves - 1);
    let reserve = unpaid.saturating_mul(later_moves.min(RESERVE_MOVES));
    Clock { remaining: left.saturating_sub(reserve).max(left / SPENDABLE_PART_OF_RESERVE), ..clock }
}

fn most_of(clock: &Clock) -> Duration {
    clock.remaining.min(LONGEST_TIME).mul_f64(LONGEST_SHARE_OF_CLOCK)
}

/// How settled the search is after an iteration.
pub(super) struct Confidence {
    pub stable_iterations: usize,
    pub best_move_share: f64,
    /// How far the score has fallen below its average.
    pub fall: Value,
}

pub(super) struct Timer {
    /// When the engine's own time began: at the start, or when pondering ended.
    started: Instant,
    was_pondering: bool,
    usual: Option<Duration>,
    longest: Option<Duration>,
}

impl Timer {
    pub fn new(started: Instant, limits: &Limits, signals: &Signals) -> Self {
        let clock = limits.clock;
        let by_clock =
            clock.map(|clock| usual_spending(&clock).saturating_mul(LONGEST_TIMES_USUAL).min(most_of(&clock)));
        let by_move = limits.movetime.map(|time| time.saturating_sub(ANSWER_TIME.min(time / 10)));
        Self {
            started,
            was_pondering: signals.is_pondering(),
            usual: clock.as_ref().map(usual_spending),
            longest: [by_clock, by_move].into_iter().flatten().min(),
        }
    }

    fn spent(&mut self, signals: &Signals) -> Option<Duration> {
        if self.was_pondering {
            (self.started, self.was_pondering) = (Instant::now(), signals.is_pondering());
        }
        (!self.was_pondering).then(|| self.started.elapsed())
    }

    /// Whether the search must end now, in the middle of an iteration.
    pub fn is_up(&mut self, signals: &Signals) -> bool {
        self.longest.is_some_and(|longest| self.spent(signals).is_some_and(|spent| spent >= longest))
    }

    /// Whether another iteration is not worth its time.
    pub fn has_had_enough(&mut self, signals: &Signals, confidence: &Confidence) -> bool {
        let (Some(usual), Some(spent)) = (self.usual, self.spent(signals)) else { return false };
        let stability = STABILITY_FACTORS[confidence.stable_iterations.min(STABILITY_FACTORS.len() - 1)];
        let effort = EFFORT_BASE - EFFORT_SLOPE * confidence.best_move_share;
        let fall = (1.0 + PER_UNIT_OF_FALL * f64::from(confidence.fall)).clamp(FALL_FACTORS.0, FALL_FACTORS.1);
        spent.as_secs_f64() >= usual.as_secs_f64() * START_SHARE * stability * effort * fall
    }

    /// Whether time saved now can be used later.
    pub fn can_save_time(&mut self, signals: &Signals) -> bool {
        self.usual.is_some() && self.spent(signals).is_some()
    }
}
