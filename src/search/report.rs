//! What a search has found.

use std::time::Duration;

use super::{Bound, Score};
use crate::chess::Move;

/// A move, the play expected after it, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    pub bound: Bound,
    /// Legal one after the other. They end where the game does, or where a piece is expected back.
    pub moves: Vec<Move>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub depth: u32,
    pub seldepth: u32,
    pub nodes: u64,
    pub time: Duration,
    /// In thousandths.
    pub hashfull: u32,
    pub tablebase_hits: u64,
    /// Best first, and never empty. Without a legal move there is one line with no moves.
    pub lines: Vec<Line>,
}

impl Report {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The expected reply.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// For the side to move.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::DRAW, |line| line.score)
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
