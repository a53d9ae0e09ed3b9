//! Counts material by alpha-beta with iterative deepening. It follows checks far, and trusts no lead.

mod quiescence;
mod scope;

use self::scope::{Horizon, Node, Window};
use crate::cards::proof::{Count, MATE, MATING, PAWN, Proof, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position, Role};
use crate::cpu::Portable;
use crate::solvers::checks::mate_threat;
use crate::solvers::order::{Experience, MAX_PLY, Queue, gain};
use crate::solvers::table::{Bound, ProofEntry, ProofTable};

const INFINITE: Value = MATE + 1;
const DRAW: Value = 0;
const MAX_DEPTH: i32 = 40;
/// Two iterations agree if their values are this close.
const AGREEMENT: Value = PAWN / 2;

const NEAR_HORIZON: i32 = 3;
/// The moves of a node that are searched to the full depth.
const FULL_DEPTH_MOVES: i32 = 3;
/// From each of these depths and numbers of moves tried, a quiet move is searched one ply less deep.
const REDUCTIONS: [(i32, i32); 3] = [(2, FULL_DEPTH_MOVES), (4, 6), (7, 12)];

/// The work on one question.
pub struct Search<'a> {
    table: &'a mut ProofTable,
    question: Count<'a>,
    horizon: Horizon,
    nodes: u32,
    broken_off: bool,
    /// Checks extend the search up to this ply.
    extension_limit: usize,
    experience: Experience,
    path: [u64; MAX_PLY],
    /// The best line from each ply, last move first.
    lines: [arrayvec::ArrayVec<Move, MAX_PLY>; MAX_PLY + 1],
}

impl<'a> Search<'a> {
    pub fn new(table: &'a mut ProofTable, question: Count<'a>) -> Self {
        Self {
            table,
            question,
            horizon: Horizon::of(question.effort),
            nodes: 0,
            broken_off: false,
            extension_limit: 0,
            experience: Experience::default(),
            path: [0; MAX_PLY],
            lines: std::array::from_fn(|_| arrayvec::ArrayVec::new()),
        }
    }

    pub fn nodes(&self) -> u32 {
        self.nodes
    }

    pub fn run(&mut self, position: &Position) -> Proof {
        let material = position.material_lead(position.turn()) * PAWN;
        let root = Node { ply: 0, material, reversible: 0, after_pass: false };
        if !position.has_legal_move() {
            let value = if position.is_check() { root.mated() } else { DRAW };
            return Proof { value, line: Vec::new(), settled: true };
        }
        let window = self.question.bar.map_or(Window { alpha: -INFINITE, beta: INFINITE }, Window::at);
        let mut proof = Proof { value: self.quiesce(position, root, window, false), line: self.line(), settled: true };
        for depth in 1..=MAX_DEPTH {
            if depth > self.horizon.depth && self.nodes >= self.horizon.least_nodes {
                break;
            }
            self.extension_limit = 2 * depth as usize + 2;
            let value = self.search(position, root, window, depth);
            if self.broken_off {
                break;
            }
            let agrees = match self.question.bar {
                Some(bar) => (value >= bar) == (proof.value >= bar),
                None => (value - proof.value).abs() <= AGREEMENT,
            };
            let is_final = self.is_final(value, depth);
            proof = Proof { value, line: self.line(), settled: agrees || is_final };
            if is_final {
                break;
            }
        }
        if self.question.bar.is_some() {
            proof.line.truncate(1);
        }
        proof
    }

    /// Whether a mate has been found that more depth would not change.
    fn is_final(&self, value: Value, depth: i32) -> bool {
        let to_mate = MATE - value.abs();
        value.abs() >= MATING && (to_mate <= depth || self.question.bar.is_some_and(|bar| bar.abs() < MATING))
    }

    fn line(&self) -> Vec<Move> {
        self.lines[0].iter().rev().copied().collect()
    }

    fn extend_line(&mut self, ply: usize, mv: Move) {
        let (line, rest) = self.lines.split_at_mut(ply + 1);
        line[ply].clear();
        line[ply].extend(rest[0].iter().copied().chain([mv]));
    }

    fn repeats(&mut self, position: &Position, node: Node) -> bool {
        self.path[node.ply] = position.key();
        (4..=node.reversible).step_by(2).any(|back| self.path[node.ply - back] == position.key())
    }

    fn search(&mut self, position: &Position, node: Node, window: Window, mut depth: i32) -> Value {
        self.lines[node.ply].clear();
        if self.repeats(position, node) {
            // Endless checks keep the material as it is.
            return node.material;
        }
        if position.is_check() && (1..=self.extension_limit).contains(&node.ply) {
            depth = depth.max(0) + 1;
        }
        if depth <= 0 || node.ply + 1 >= MAX_PLY {
            return self.quiesce(position, node, window, true);
        }
        self.nodes += 1;
        self.broken_off |= self.nodes > self.horizon.most_nodes;
        let fastest_mate = -node.mated() - 1;
        if self.broken_off || (node.ply > 0 && fastest_mate <= window.alpha) {
            return fastest_mate;
        }
        let known = self.table.get(position.key());
        if node.ply > 0 && !window.is_open() {
            let cut = known.and_then(|entry| recalled(entry, node, window, depth));
            if let Some(value) = cut.or_else(|| self.pass(position, node, window, depth)) {
                return value;
            }
        }
        self.search_moves(position, node, window, depth, known.map_or(Move::NULL, |entry| entry.mv))
    }

    /// The value, if the side to move gets enough even by passing.
    fn pass(&mut self, position: &Position, node: Node, window: Window, depth: i32) -> Option<Value> {
        let has_waiting_move = position.pieces(position.turn()).any();
        if node.after_pass || !has_waiting_move || node.material < window.beta {
            return None;
        }
        let value = -self.search(&position.passed()?, node.passed(), window.turned(), depth - 3 - depth / 5);
        (value >= window.beta && window.beta < MATING).then_some(value.min(MATING - 1))
    }

    fn search_moves(&mut self, position: &Position, node: Node, mut window: Window, depth: i32, hint: Move) -> Value {
        let mut queue = Queue::default();
        queue.fill(position, Moves::All);
        if queue.is_empty() {
            return if position.is_check() { node.mated() } else { DRAW };
        }
        let (mut best, mut best_move, mut bound, mut tried) = (-MATE, hint, Bound::Upper, 0);
        let terms = self.question.terms;
        if let Some(passed) = position.passed().filter(|_| terms.may_pass == Some(position.turn())) {
            best = -self.search(&passed, node.passed(), window.turned(), depth - 1);
            if best >= window.beta {
                return best;
            }
            if best > window.alpha {
                (window.alpha, bound) = (best, Bound::Exact);
            }
        }
        // On the last ply the enemy may stand pat, so a move must check or take enough.
        let is_last = depth == 1 && node.ply > 0 && !position.is_check();
        let standing = if is_last { node.material } else { INFINITE };
        queue.rank_by_experience(position, &self.experience, (hint, node.ply), |mv, checks| {
            let hope = standing + gain(position, mv);
            let is_futile = hope <= window.alpha && !checks.given_by(position, mv);
            if is_futile {
                best = best.max(hope);
            }
            !is_futile && !terms.bars(position, mv)
        });
        while let Some(mv) = queue.take_best() {
            if is_hopeless_late(position, node, window, (mv, tried), depth) && best > -MATING {
                continue;
            }
            let value = self.search_move(position, node, window, (mv, tried), depth);
            if self.broken_off {
                return DRAW;
            }
            tried += 1;
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_move, bound) = (value, mv, Bound::Exact);
                self.extend_line(node.ply, mv);
            }
            if value >= window.beta {
                bound = Bound::Lower;
                if gain(position, mv) == 0 {
                    self.experience.reward(position, mv, node.ply, depth);
                }
                break;
            }
        }
        let value = (best + mate_shift(best, node)) as i16;
        self.table.put(position.key(), ProofEntry { mv: best_move, value, depth: depth as i8, bound });
        best
    }

    fn search_move(
        &mut self,
        position: &Position,
        node: Node,
        window: Window,
        (mv, tried): (Move, i32),
        depth: i32,
    ) -> Value {
        let (next, child) = (position.after_on(Portable, mv), node.child(position, mv));
        if tried == 0 {
            return -self.search(&next, child, window.turned(), depth - 1);
        }
        let is_quiet = gain(position, mv) == 0
            && !next.is_check()
            && !position.is_check()
            && position.pieces(position.turn()).any();
        // A threat of mate is as forcing as a check.
        let is_late = is_quiet && tried >= FULL_DEPTH_MOVES && depth > 1;
        let reduction = if is_late && !threatens_mate(&next) {
            REDUCTIONS.iter().filter(|&&(from, moves)| depth >= from && tried >= moves).count() as i32
        } else {
            0
        };
        let probe = Window::at(window.alpha + 1).turned();
        let mut value = -self.search(&next, child, probe, depth - 1 - reduction);
        if value > window.alpha && (reduction > 0 || (window.is_open() && value < window.beta)) {
            value = -self.search(&next, child, window.turned(), depth - 1);
        }
        value
    }
}

/// Whether a late move near the horizon only gives material away, without a check or a capture.
fn is_hopeless_late(position: &Position, node: Node, window: Window, (mv, tried): (Move, i32), depth: i32) -> bool {
    let is_late =
        node.ply > 0 && depth <= NEAR_HORIZON && tried >= FULL_DEPTH_MOVES && !window.is_open() && !position.is_check();
    is_late && gain(position, mv) == 0 && !position.gains_at_least_on(Portable, mv, -PAWN) && !position.gives_check(mv)
}

fn threatens_mate(next: &Position) -> bool {
    let has_queen = next.men(!next.turn(), Role::Queen).any();
    has_queen && mate_threat(next).is_some()
}

/// The table counts a mate from its own position, the search from the root.
fn mate_shift(value: Value, node: Node) -> Value {
    if value.abs() >= MATING { value.signum() * node.ply as Value } else { 0 }
}

fn recalled(entry: ProofEntry, node: Node, window: Window, depth: i32) -> Option<Value> {
    let stored = Value::from(entry.value);
    let value = stored - mate_shift(stored, node);
    let decides = match entry.bound {
        Bound::Exact => true,
        Bound::Lower => value >= window.beta,
        Bound::Upper => value <= window.alpha,
    };
    (decides && i32::from(entry.depth) >= depth).then_some(value)
}
