//! The playing search as the referee uses it: on one thread, at fixed nodes, and with no memory of earlier questions.

use crate::cards::proof::{MATE, PAWN, Proof, Thought, Value};
use crate::chess::{History, Move, Position};
use crate::search::{Bound, Engine, Limits, Line, Score, Signals};

/// Emptying a large table would take longer than a short search does.
const SMALL_TABLE_MEGABYTES: usize = 1;
const LARGE_TABLE_MEGABYTES: usize = 8;
/// A search has not settled if its last scores are further apart than this.
const AGREEMENT: Value = 3 * PAWN / 4;

/// Engines that no option reaches.
pub struct Forecaster {
    small: Engine,
    large: Engine,
}

impl Default for Forecaster {
    fn default() -> Self {
        Self { small: Engine::for_referee(SMALL_TABLE_MEGABYTES), large: Engine::for_referee(LARGE_TABLE_MEGABYTES) }
    }
}

impl Forecaster {
    pub fn evaluate(&mut self, position: &Position) -> Value {
        self.small.evaluate(position).cp()
    }

    /// The result, and the nodes that it took. With every move left out, it is as bad as being mated.
    pub fn search(
        &mut self,
        position: &Position,
        thought: Thought,
        without: &[Move],
        signals: &Signals,
    ) -> (Proof, u64) {
        let search_moves: Vec<Move> = position.legal_moves().into_iter().filter(|mv| !without.contains(mv)).collect();
        if search_moves.is_empty() && !without.is_empty() {
            return (Proof { value: -MATE, line: Vec::new(), settled: true }, 0);
        }
        let engine = if thought < Thought::Long { &mut self.small } else { &mut self.large };
        engine.clear();
        let limits = Limits { search_moves, ..Limits::nodes(thought.nodes()) };
        // The node limit can end a search on a mere bound, whose line is cut short.
        let mut exact: Vec<Line> = Vec::new();
        let last = engine.search(&History::new(position.without_counters()), &limits, signals, &mut |report| {
            if report.lines[0].bound == Bound::Exact && exact.last() != Some(&report.lines[0]) {
                exact.push(report.lines[0].clone());
            }
        });
        let best = exact.pop().unwrap_or_else(|| last.lines[0].clone());
        let agrees = |other: &Line| (value(other.score) - value(best.score)).abs() <= AGREEMENT;
        let settled = agrees(&last.lines[0]) && exact.last().is_none_or(agrees);
        (Proof { value: value(best.score), line: best.moves, settled }, last.nodes)
    }
}

fn value(score: Score) -> Value {
    match score.mate() {
        Some(moves) if moves > 0 => MATE - (2 * moves - 1),
        Some(moves) => -MATE - 2 * moves,
        None => score.cp(),
    }
}
