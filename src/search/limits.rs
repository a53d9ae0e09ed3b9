//! When a search ends: the limits set before it, and the signals sent during it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::chess::{Move, Position};

/// The searching side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until more time is added; none or 0 for the rest of the game.
    pub moves_to_go: Option<u32>,
}

/// Every limit that is set counts. With none, the search runs until it is stopped or can go no deeper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Ends the search once it has a mate in so many moves, or has looked far beyond them.
    pub mate: Option<u32>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// If any of these is legal, only these are searched.
    pub search_moves: Vec<Move>,
}

impl Limits {
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    pub fn allowed_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves().to_vec();
        if moves.iter().any(|mv| self.search_moves.contains(mv)) {
            moves.retain(|mv| self.search_moves.contains(mv));
        }
        moves
    }

    /// The time that an average move takes under these limits, if they speak of time.
    pub fn usual_time(&self) -> Option<Duration> {
        [self.movetime, self.clock.as_ref().map(super::time::usual_spending)].into_iter().flatten().min()
    }

    /// Without what the clock must keep back when each move takes `overhead` to reach it.
    pub fn less_overhead(&self, overhead: Duration) -> Self {
        Self { clock: self.clock.map(|clock| super::time::spendable(clock, overhead)), ..self.clone() }
    }

    /// The limits for one of several searches that share these: a `fraction` of the nodes and of the time.
    pub fn share(&self, fraction: f64) -> Self {
        let time = self.usual_time();
        Self {
            nodes: self.nodes.map(|nodes| ((nodes as f64 * fraction) as u64).max(1)),
            movetime: time.map(|time| Duration::try_from_secs_f64(time.as_secs_f64() * fraction).unwrap_or(time)),
            clock: None,
            ..self.clone()
        }
    }
}

/// What another thread can tell a running search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    pub fn new() -> Self {
        Self::default()
    }

    /// For a search whose time starts only at [`ponderhit`](Self::ponderhit).
    pub fn pondering() -> Self {
        Self { pondering: AtomicBool::new(true), ..Self::default() }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn ponderhit(&self) {
        self.pondering.store(false, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Ordering::Relaxed)
    }
}
