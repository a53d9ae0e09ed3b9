//! Iterative deepening with aspiration windows, over the root's own list of moves.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::node::Window;
use super::picker::MovePicker;
use super::rules::{Rules, Spot};
use super::score::{DRAW, INFINITY, Value, is_decisive};
use super::time::Confidence;
use super::worker::Worker;
use super::{Bound, Line, Report, Score};
use crate::chess::{History, Move};
use crate::cpu::Tier;
use crate::platform::Instant;

const ASPIRATION_MIN_DEPTH: i32 = 4;
const ASPIRATION_MOST_REDUCTION: i32 = 2;
/// With one legal move and a clock, the search goes just deep enough for a score and a move to ponder on.
const ONLY_MOVE_DEPTH: i32 = 4;
/// The best move's record means little before this depth.
const CONFIDENT_DEPTH: i32 = 4;

/// What one search is asked.
pub(super) struct Task<'a> {
    pub history: &'a History,
    /// The moves, in groups of one known result, best first. Without tablebases there is one group.
    pub groups: &'a [&'a [Move]],
    pub lines: usize,
    pub most_depth: i32,
    pub wanted_mate: Option<u32>,
    /// A mate for either side ends the search, once a shorter one would have shown.
    pub ends_at_mate: bool,
    pub started: Instant,
}

#[derive(Clone)]
struct RootMove {
    mv: Move,
    group: usize,
    /// From the latest pass over the moves; `-INFINITY` if it was no better than the moves before it.
    rank: Value,
    value: Value,
    bound: Bound,
    line: Vec<Move>,
    nodes: u64,
}

impl<T: Tier, R: Rules> Worker<'_, T, R> {
    /// Searches ever deeper until a limit is met, and tells of each iteration.
    pub(super) fn deepen(&mut self, task: &Task, tell: &mut dyn FnMut(&Report)) -> Report {
        let spot = Spot { position: *task.history.position(), state: self.rules.root_state() };
        let mut moves = self.root_moves(&spot, task.groups);
        let (mut finished, mut stable_iterations, mut average) = (0, 0, None);
        for depth in 1..=task.most_depth {
            let last_best = moves[0].mv;
            (self.root_depth, self.seldepth) = (depth, 0);
            // Scores of two depths cannot be compared, so several lines come from the last whole iteration.
            let last_whole = (task.lines > 1 && finished > 0).then(|| moves.clone());
            for first in 0..task.lines.min(moves.len()) {
                let end = first + moves[first..].partition_point(|root| root.group == moves[first].group);
                self.aspire(&spot, &mut moves[first..end], first == 0);
                if self.is_stopped {
                    return self.report(task, &spot, &last_whole.unwrap_or(moves), finished.max(1));
                }
                moves[..=first].sort_by_key(|root| (root.group, Reverse(root.value)));
            }
            finished = depth;
            if self.timer.is_none() {
                continue;
            }
            let best = &moves[0];
            stable_iterations = if best.mv == last_best { stable_iterations + 1 } else { 0 };
            let fall = average.unwrap_or(best.value) - best.value;
            average = Some(best.value + fall / 2);
            let best_move_share = best.nodes as f64 / self.nodes.max(1) as f64;
            if depth == task.most_depth
                || self.is_done(task, &moves, &Confidence { stable_iterations, best_move_share, fall })
            {
                break;
            }
            tell(&self.report(task, &spot, &moves, depth));
        }
        self.report(task, &spot, &moves, finished)
    }

    fn root_moves(&mut self, spot: &Spot<R::State>, groups: &[&[Move]]) -> Vec<RootMove> {
        let tt_move = self.shared.table.probe(self.key(spot), 0).map_or(Move::NULL, |entry| entry.mv);
        let (context, value) = (self.survey(&spot.position), self.raw_eval(spot));
        let mut picker = MovePicker::new(tt_move, Move::NULL, false);
        let ordered = std::iter::from_fn(|| picker.next(self.tier, &spot.position, self.histories, &context));
        let unsearched = |mv| {
            let group = groups.iter().position(|group| group.contains(&mv))?;
            Some(RootMove { mv, group, rank: -INFINITY, value, bound: Bound::Exact, line: vec![mv], nodes: 0 })
        };
        let mut moves: Vec<RootMove> = ordered.filter_map(unsearched).collect();
        moves.sort_by_key(|root| root.group);
        moves
    }

    fn is_done(&mut self, task: &Task, moves: &[RootMove], confidence: &Confidence) -> bool {
        let (signals, depth) = (self.shared.signals, self.root_depth);
        let mate = Score(moves[0].value).mate();
        let has_wanted_mate =
            mate.zip(task.wanted_mate).is_some_and(|(found, wanted)| found > 0 && found as u32 <= wanted);
        let is_obvious = (moves.len() == 1 && depth >= ONLY_MOVE_DEPTH)
            || mate.is_some_and(|m| depth > 4 * m.abs() + CONFIDENT_DEPTH);
        let Some(timer) = &mut self.timer else { return false };
        has_wanted_mate
            || (task.ends_at_mate && mate.is_some_and(|m| depth > 2 * m.abs() + CONFIDENT_DEPTH))
            || (is_obvious && timer.can_save_time(signals))
            || (depth >= CONFIDENT_DEPTH && timer.has_had_enough(signals, confidence))
    }

    /// Brings the best of `moves` to the front, trying a narrow window around its last value first.
    fn aspire(&mut self, spot: &Spot<R::State>, moves: &mut [RootMove], is_whole_node: bool) {
        let guess = moves[0].value;
        let is_guessable = self.root_depth >= ASPIRATION_MIN_DEPTH && !is_decisive(guess);
        let mut width = if is_guessable { self.params.aspiration_window + guess.abs() / 32 } else { 2 * INFINITY };
        let (mut alpha, mut beta, mut reduction) = (guess - width, guess + width, 0);
        loop {
            let window = Window::open(alpha.max(-INFINITY), beta.min(INFINITY), (self.root_depth - reduction).max(1));
            let value = self.tier.enter(
                #[inline(always)]
                || self.search_root(spot, moves, window, is_whole_node),
            );
            moves.sort_by_key(|root| Reverse(root.rank));
            if self.is_stopped || (alpha < value && value < beta) {
                return;
            }
            if value <= alpha {
                (alpha, beta, reduction) = (value - width, alpha.midpoint(beta), 0);
            } else {
                beta = value + width;
                reduction = if is_decisive(value) { 0 } else { (reduction + 1).min(ASPIRATION_MOST_REDUCTION) };
            }
            width += width / 2;
        }
    }

    #[inline(always)]
    fn search_root(
        &mut self,
        spot: &Spot<R::State>,
        moves: &mut [RootMove],
        window: Window,
        is_whole_node: bool,
    ) -> Value {
        let mut node = self.open(spot, window);
        self.assess(spot, &mut node);
        node.tt_move = moves[0].mv;
        // The first move keeps its place unless another is shown to be better. The rest go by the effort to refute them.
        moves[1..].sort_by_key(|root| Reverse(root.nodes));
        for root in moves.iter_mut() {
            root.rank = -INFINITY;
        }
        let (mut alpha, mut best, mut best_move) = (node.alpha, -INFINITY, Move::NULL);
        for (number, root) in (1..).zip(moves) {
            let (candidate, nodes_before) = (self.candidate(&spot.position, &node, root.mv, number), self.nodes);
            let value = self.search_move(spot, &node, candidate, alpha, best, node.depth - 1);
            root.nodes += self.nodes - nodes_before;
            if self.is_stopped {
                return DRAW;
            }
            best = best.max(value);
            if value > alpha {
                self.extend_line(root.mv);
                (root.rank, root.value, root.line) = (value, value, self.lines[0].to_vec());
                root.bound = if value >= node.beta { Bound::Lower } else { Bound::Exact };
                (alpha, best_move) = (value, root.mv);
            }
            if value >= node.beta {
                break;
            }
        }
        if is_whole_node {
            self.store(&spot.position, &node, best, best_move);
        }
        best
    }

    fn report(&mut self, task: &Task, spot: &Spot<R::State>, moves: &[RootMove], depth: i32) -> Report {
        let mut line = |root: &RootMove| Line {
            score: self.score(root.value),
            bound: root.bound,
            moves: self.playable(task.history, spot, root),
        };
        Report {
            lines: moves.iter().take(task.lines).map(&mut line).collect(),
            depth: depth as u32,
            seldepth: self.seldepth.max(depth as usize) as u32,
            nodes: self.tell_nodes(),
            time: task.started.elapsed(),
            hashfull: self.shared.table.fullness(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed),
        }
    }

    /// The start of the move's line that holds without any card: up to the first return, or to the end of the game. A
    /// search that has failed high has found no answer to the move, so then the table's moves go on.
    fn playable(&mut self, history: &History, spot: &Spot<R::State>, root: &RootMove) -> Vec<Move> {
        let (mut spot, mut line) = (*spot, Vec::new());
        let mut keys: Vec<u64> = history.positions().iter().rev().take(100).map(crate::chess::Position::key).collect();
        loop {
            let is_guessed = root.bound == Bound::Lower && line.len() < self.root_depth as usize;
            let guess = || self.shared.table.probe(self.key(&spot), 0).filter(|_| is_guessed).map(|entry| entry.mv);
            let next = root.line.get(line.len()).copied().or_else(guess);
            let Some(mv) = next.filter(|&mv| mv != Move::NULL && spot.position.is_legal(mv)) else { break };
            let (before, plain) = (spot.position, spot.position.after(mv));
            spot.position = plain;
            self.rules.note_capture(&before, mv, &mut spot.state);
            self.rules.follow_move(self.tier, mv, &mut spot, &mut crate::eval::nnue::Change::default());
            line.push(mv);
            let is_third_time = keys.iter().filter(|&&key| key == plain.key()).count() >= 2;
            if spot.position.key() != plain.key() || is_third_time || plain.outcome().is_some() {
                break;
            }
            keys.push(plain.key());
        }
        line
    }
}
