//! Alpha-beta with iterative deepening, which follows checks far and trusts no lead in material.

use super::order::{Experience, MAX_PLY, Queue, gain};
use super::outlook;
use super::table::{Bound, Entry, Table};
use crate::cards::proof::{Effort, MATE, MATING, PAWN, Proof, Question, Scale, Value};
use crate::cards::tactical::{Checks, mate_in_one};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position, Role};
use crate::cpu::Portable;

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
/// Quiescence may overrun the budget by this much before it, too, is cut off.
const QUIESCENCE_ALLOWANCE: u32 = 4_000;

/// A search deepens until it has both its depth and its least nodes, and is broken off at its most.
struct Budget {
    depth: i32,
    least_nodes: u32,
    most_nodes: u32,
}

impl Budget {
    const fn of(effort: Effort) -> Self {
        let (depth, least_nodes, most_nodes) = match effort {
            Effort::Exchanges => (0, 0, 0),
            Effort::Glance => (2, 0, 1_000),
            Effort::Look => (4, 200, 5_000),
            Effort::Study => (7, 3_000, 30_000),
            Effort::Deep => (12, 50_000, 200_000),
        };
        Self { depth, least_nodes, most_nodes }
    }
}

/// The values between which the exact one matters.
#[derive(Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    const fn at(bar: Value) -> Self {
        Self { alpha: bar - 1, beta: bar }
    }

    const fn turned(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    const fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Where a position stands in the tree.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    /// The material balance for the side to move.
    material: Value,
    /// Plies back to the root, or to the last capture, pawn move or pass.
    reversible: usize,
    after_pass: bool,
}

impl Node {
    fn child(self, position: &Position, mv: Move) -> Self {
        let gain = gain(position, mv);
        let reversible = if gain > 0 || position.mover(mv).role() == Role::Pawn { 0 } else { self.reversible + 1 };
        Self { ply: self.ply + 1, material: -self.material - gain, reversible, after_pass: false }
    }

    fn passed(self) -> Self {
        Self { ply: self.ply + 1, material: -self.material, reversible: 0, after_pass: true }
    }

    fn mated(self) -> Value {
        self.ply as Value - MATE
    }
}

/// The work on one question.
pub struct Search<'a> {
    table: &'a mut Table,
    question: Question,
    budget: Budget,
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
    pub fn new(table: &'a mut Table, question: Question) -> Self {
        Self {
            table,
            question,
            budget: Budget::of(question.effort),
            nodes: 0,
            broken_off: false,
            extension_limit: 0,
            experience: Experience::new(),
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
            if depth > self.budget.depth && self.nodes >= self.budget.least_nodes {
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

    fn evaluate(&self, position: &Position, node: Node, window: Window) -> Value {
        match self.question.scale {
            Scale::Material => node.material,
            Scale::Outlook => outlook::if_lopsided(position, node.material, (window.alpha, window.beta))
                .unwrap_or_else(|| outlook::evaluate(position, node.material)),
        }
    }

    /// The most that a move without check is taken to add to the value.
    fn most_from(&self, gain: Value) -> Value {
        if self.question.scale == Scale::Material { gain } else { outlook::most_from(gain) }
    }

    fn repeats(&mut self, position: &Position, node: Node) -> bool {
        self.path[node.ply] = position.key();
        (4..=node.reversible).step_by(2).any(|back| self.path[node.ply - back] == position.key())
    }

    fn search(&mut self, position: &Position, node: Node, window: Window, mut depth: i32) -> Value {
        self.lines[node.ply].clear();
        if self.repeats(position, node) {
            // Endless checks keep the material as it is.
            return if self.question.scale == Scale::Material { node.material } else { DRAW };
        }
        if position.is_check() && (1..=self.extension_limit).contains(&node.ply) {
            depth = depth.max(0) + 1;
        }
        if depth <= 0 || node.ply + 1 >= MAX_PLY {
            return self.quiesce(position, node, window, true);
        }
        self.nodes += 1;
        self.broken_off |= self.nodes > self.budget.most_nodes;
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
        let pieces = position.pieces(position.turn());
        // With few pieces a pass may be better than any move, and an outlook must see that.
        let has_waiting_move =
            if self.question.scale == Scale::Material { pieces.any() } else { pieces.more_than_one() };
        if node.after_pass || !has_waiting_move || self.evaluate(position, node, window) < window.beta {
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
        let banned = self.question.without.filter(|_| node.ply == 0);
        // On the last ply the enemy may stand pat, so a move must check or take enough.
        let is_last = depth == 1 && node.ply > 0 && !position.is_check();
        let standing = if is_last && !outlook::may_swing(position, self.question.scale) {
            self.evaluate(position, node, window)
        } else {
            INFINITE
        };
        queue.rank_by_experience(position, &self.experience, (hint, node.ply), |mv, checks| {
            let hope = standing + self.most_from(gain(position, mv));
            let is_futile = hope <= window.alpha && !checks.given_by(position, mv);
            if is_futile {
                best = best.max(hope);
            }
            !is_futile && banned != Some(mv)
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
        // With a move banned, the root's value is not that of its position.
        let depth = if banned.is_some() { 0 } else { depth as i8 };
        self.table.put(position.key(), Entry { mv: best_move, value, depth, bound });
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

    /// Searches captures, promotions and answers to check; `with_checks` adds one round of quiet checks.
    fn quiesce(&mut self, position: &Position, node: Node, mut window: Window, with_checks: bool) -> Value {
        self.nodes += 1;
        self.lines[node.ply].clear();
        if node.ply + 1 >= MAX_PLY || self.nodes > self.budget.most_nodes + QUIESCENCE_ALLOWANCE {
            self.broken_off = true;
            return self.evaluate(position, node, window);
        }
        let mut best = node.mated();
        let mut queue = Queue::default();
        if position.is_check() {
            queue.fill(position, Moves::All);
            queue.rank(|mv| {
                Some(gain(position, mv) + Role::King.index() as i32 - position.mover(mv).role().index() as i32)
            });
        } else {
            if position.pieces(position.turn()).is_empty() && !position.has_legal_move() {
                return DRAW;
            }
            best = self.evaluate(position, node, window);
            if best >= window.beta {
                return best;
            }
            window.alpha = window.alpha.max(best);
            best = best.max(self.queue_forcing(&mut queue, position, (best, window.alpha), with_checks));
        }
        while let Some(mv) = queue.take_best() {
            if node.ply == 0 && self.question.without == Some(mv) {
                continue;
            }
            let value =
                -self.quiesce(&position.after_on(Portable, mv), node.child(position, mv), window.turned(), false);
            best = best.max(value);
            if value > window.alpha {
                window.alpha = value;
                self.extend_line(node.ply, mv);
            }
            if value >= window.beta {
                break;
            }
        }
        best
    }

    /// Queues the moves that may lift `standing` above `alpha`, and returns the most that the others could bring.
    fn queue_forcing(
        &self,
        queue: &mut Queue,
        position: &Position,
        (standing, alpha): (Value, Value),
        with_checks: bool,
    ) -> Value {
        queue.fill(position, if with_checks { Moves::All } else { Moves::Noisy });
        let mut left_out = standing;
        if queue.is_empty() {
            return left_out;
        }
        let checks = Checks::of(position);
        queue.rank(|mv| {
            let gain = gain(position, mv);
            let hope = standing + self.most_from(gain);
            if !checks.given_by(position, mv)
                && (gain == 0 || (hope <= alpha && !outlook::may_swing(position, self.question.scale)))
            {
                left_out = if gain == 0 { left_out } else { left_out.max(hope) };
                return None;
            }
            let is_sound =
                mv.promotion().is_none_or(|role| role == Role::Queen) && position.gains_at_least_on(Portable, mv, 0);
            is_sound.then(|| gain + Role::King.index() as i32 - position.mover(mv).role().index() as i32)
        });
        left_out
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
    has_queen && next.passed().and_then(|again| mate_in_one(&again)).is_some()
}

/// The table counts a mate from its own position, the search from the root.
fn mate_shift(value: Value, node: Node) -> Value {
    if value.abs() >= MATING { value.signum() * node.ply as Value } else { 0 }
}

fn recalled(entry: Entry, node: Node, window: Window, depth: i32) -> Option<Value> {
    let stored = Value::from(entry.value);
    let value = stored - mate_shift(stored, node);
    let decides = match entry.bound {
        Bound::Exact => true,
        Bound::Lower => value >= window.beta,
        Bound::Upper => value <= window.alpha,
    };
    (decides && i32::from(entry.depth) >= depth).then_some(value)
}
