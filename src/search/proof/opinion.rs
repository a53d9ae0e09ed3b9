//! A second opinion from the playing search, whose network sees attacks and pawn races that an outlook cannot.

use crate::cards::proof::{MATE, Opinion, Proof, Value};
use crate::chess::{History, Move, Position};
use crate::search::{Bound, Engine, Limits, Report, Score, Signals};

const FAVOURITE_NODES: u64 = 8_000;
const FORECAST_NODES: u64 = 20_000;
const OPINION_NODES: u64 = 80_000;
const HASH_MEGABYTES: usize = 1;

/// An engine that no option reaches, and that forgets everything before each question.
#[derive(Default)]
pub struct Consultant(Option<Engine>);

impl Consultant {
    /// The move that a short search likes best.
    pub fn favourite(&mut self, position: &Position) -> Option<Move> {
        self.search(position, 1, FAVOURITE_NODES, &mut |_| {}).best_move()
    }

    pub fn forecast(&mut self, position: &Position) -> Proof {
        proof(&self.whole_lines(position, 1, FORECAST_NODES))
    }

    pub fn opinion(&mut self, position: &Position) -> Opinion {
        let report = self.whole_lines(position, 2, OPINION_NODES);
        Opinion { best: proof(&report), runner_up: report.lines.get(1).map(|line| value(line.score)) }
    }

    /// The node limit can end a search on a mere bound, whose line is cut short.
    fn whole_lines(&mut self, position: &Position, lines: usize, nodes: u64) -> Report {
        let mut exact = None;
        let last = self.search(position, lines, nodes, &mut |report| {
            if report.lines.iter().all(|line| line.bound == Bound::Exact) {
                exact = Some(report.clone());
            }
        });
        exact.unwrap_or(last)
    }

    fn search(&mut self, position: &Position, lines: usize, nodes: u64, tell: &mut dyn FnMut(&Report)) -> Report {
        let engine = self.0.get_or_insert_with(|| Engine::with_hash(HASH_MEGABYTES));
        engine.clear();
        engine.set_multi_pv(lines);
        let history = History::new(position.without_counters());
        engine.search(&history, &Limits::nodes(nodes), &Signals::new(), tell)
    }
}

fn proof(report: &Report) -> Proof {
    Proof { value: value(report.score()), line: report.lines[0].moves.clone(), settled: true }
}

fn value(score: Score) -> Value {
    match score.mate() {
        Some(moves) if moves > 0 => MATE - (2 * moves - 1),
        Some(moves) => -MATE - 2 * moves,
        None => score.cp(),
    }
}
