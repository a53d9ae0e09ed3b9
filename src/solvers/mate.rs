//! An exact solver for short mates.

use std::collections::HashSet;

use super::checks::{Checks, mate_in_one};
use super::order::{Queue, gain};
use super::table::{ProofEntry, ProofTable};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, attacks};

/// The longest mate that is found whatever its moves are.
pub const LONGEST_MATE: u8 = 3;
/// The longest mate that is found if every move of it checks.
pub const LONGEST_MATE_BY_CHECKS: u8 = 5;

/// Spreads a small number over all bits of a key.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// The nodes for the mates beyond [`LONGEST_MATE`], and again for listing how the mates end.
const BUDGET: u32 = 60_000;

/// One way in which a forced mate ends against a longest defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MateLine {
    /// From the first move to the mating one.
    pub line: Vec<Move>,
    /// The mate itself.
    pub end: Position,
}

/// The forced mates of the side to move, within [`LONGEST_MATE`] moves or [`LONGEST_MATE_BY_CHECKS`] checks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mates {
    /// Shortest first. For each first move that forces mate, every final position that a longest defence allows.
    pub lines: Vec<MateLine>,
    /// The budget ran out, so there may be more. A shortest mate within [`LONGEST_MATE`] is never left out.
    pub cut_short: bool,
}

/// A mate to be given.
#[derive(Clone, Copy)]
struct Task {
    moves: u8,
    checks_only: bool,
}

impl Task {
    const fn new(moves: u8) -> Self {
        Self { moves, checks_only: moves > LONGEST_MATE }
    }

    const fn shorter(self) -> Self {
        Self { moves: self.moves - 1, ..self }
    }

    /// Tells one position's tasks apart in the table.
    fn salt(self) -> u64 {
        (2 * u64::from(self.moves) + u64::from(self.checks_only)).wrapping_mul(GOLDEN)
    }
}

/// What tells one ending from another: the first and last move, the mating men, and the men around the king.
type Picture = (Move, Move, Bitboard, Bitboard);

#[derive(Default)]
struct Gallery {
    visited: HashSet<(Move, u64)>,
    pictures: HashSet<Picture>,
    lines: Vec<MateLine>,
}

pub struct MateSolver<'a> {
    table: &'a mut ProofTable,
    nodes: u32,
    /// Past this count no mate is found any more.
    limit: u32,
    /// The last defence that held, by the moves that were left.
    defences: [Move; LONGEST_MATE_BY_CHECKS as usize + 1],
}

impl<'a> MateSolver<'a> {
    pub fn new(table: &'a mut ProofTable) -> Self {
        Self { table, nodes: 0, limit: u32::MAX, defences: Default::default() }
    }

    pub fn nodes(&self) -> u32 {
        self.nodes
    }

    /// A shortest mate in at most `moves`, against a longest defence.
    pub fn shortest(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>> {
        let (first, task) = (1..=moves.min(LONGEST_MATE_BY_CHECKS)).map(Task::new).find_map(|task| {
            self.budget_for(task);
            Some((self.key_move(position, task)?, task))
        })?;
        self.limit = u32::MAX;
        Some(self.main_line(position, first, task))
    }

    /// Every first move that forces mate, with the endings of its longest defences.
    ///
    /// A mate that is slower than another counts only if every move checks. With moves to spare, any picture can be set up.
    pub fn all(&mut self, position: &Position) -> Mates {
        let mut keys: Vec<(Move, Task)> = Vec::new();
        for task in (1..=LONGEST_MATE_BY_CHECKS).map(Task::new) {
            self.budget_for(task);
            let task = Task { checks_only: task.checks_only || !keys.is_empty(), ..task };
            for mv in candidates(position, task) {
                if keys.iter().all(|key| key.0 != mv) && self.forces_mate(position, mv, task) {
                    keys.push((mv, task));
                }
            }
        }
        let mut cut_short = self.is_spent();
        let mut gallery = Gallery::default();
        let share = BUDGET / keys.len().max(1) as u32;
        for (mv, task) in keys {
            // Each first move shows one ending at least, and the shortest mates get most of the budget.
            self.limit = u32::MAX;
            gallery.add(position, self.main_line(position, mv, task));
            let is_shortest = gallery.lines[0].line.len() == 2 * usize::from(task.moves) - 1;
            self.limit = self.nodes + if is_shortest { 2 * share } else { share / 2 };
            self.collect(position, &mut vec![mv], &position.after(mv), task, &mut gallery);
            cut_short |= self.is_spent();
        }
        Mates { lines: gallery.lines, cut_short }
    }

    fn budget_for(&mut self, task: Task) {
        if task.moves == LONGEST_MATE + 1 {
            self.limit = self.nodes + BUDGET;
        }
    }

    fn is_spent(&self) -> bool {
        self.nodes > self.limit
    }

    /// A move that mates within the task.
    fn key_move(&mut self, position: &Position, task: Task) -> Option<Move> {
        self.nodes += 1;
        if task.moves <= 1 {
            return if task.moves == 1 { mate_in_one(position) } else { None };
        }
        let key = position.key() ^ task.salt();
        if let Some(entry) = self.table.get(key) {
            return Some(entry.mv).filter(|&mv| mv != Move::NULL);
        }
        let found = candidates(position, task).find(|&mv| self.forces_mate(position, mv, task));
        if !self.is_spent() {
            self.table.put(
                key,
                ProofEntry { mv: found.unwrap_or(Move::NULL), depth: task.moves as i8, ..ProofEntry::default() },
            );
        }
        found
    }

    fn forces_mate(&mut self, position: &Position, mv: Move, task: Task) -> bool {
        self.nodes += 1;
        if self.is_spent() {
            return false;
        }
        let (next, rest) = (position.after(mv), task.shorter());
        if rest.moves == 0 {
            return next.is_checkmate();
        }
        let tried = self.defences[usize::from(rest.moves)];
        if next.is_legal(tried) && self.key_move(&next.after(tried), rest).is_none() {
            return false;
        }
        let mut defences = Queue::default();
        defences.fill(&next, Moves::All);
        if defences.is_empty() {
            return next.is_check();
        }
        defences.rank(|defence| (defence != tried).then(|| gain(&next, defence)));
        while let Some(defence) = defences.take_best() {
            if self.key_move(&next.after(defence), rest).is_none() {
                self.defences[usize::from(rest.moves)] = defence;
                return false;
            }
        }
        true
    }

    /// The defences after which the mate takes all of `rest`.
    fn longest_defences(&mut self, position: &Position, rest: Task) -> Vec<Move> {
        let mut defences = position.legal_moves().to_vec();
        defences.retain(|&defence| self.key_move(&position.after(defence), rest.shorter()).is_none());
        // A line in which an offer is accepted shows its point.
        defences.sort_by_key(|&defence| -gain(position, defence));
        defences
    }

    fn main_line(&mut self, start: &Position, first: Move, mut task: Task) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], start.after(first));
        while task.moves > 1 {
            task = task.shorter();
            let Some(&defence) = self.longest_defences(&position, task).first() else { continue };
            position = position.after(defence);
            let Some(mv) = self.key_move(&position, task) else { break };
            position = position.after(mv);
            line.extend([defence, mv]);
        }
        line
    }

    /// Follows every longest defence and every fastest attack from `position`, which `line` has reached.
    fn collect(
        &mut self,
        start: &Position,
        line: &mut Vec<Move>,
        position: &Position,
        task: Task,
        gallery: &mut Gallery,
    ) {
        if task.moves == 1 {
            gallery.add(start, line.clone());
            return;
        }
        if !gallery.visited.insert((line[0], position.key())) {
            return;
        }
        let rest = task.shorter();
        let defences = self.longest_defences(position, rest);
        for defence in defences {
            let defended = position.after(defence);
            for mv in candidates(&defended, rest) {
                if self.forces_mate(&defended, mv, rest) {
                    line.extend([defence, mv]);
                    self.collect(start, line, &defended.after(mv), rest, gallery);
                    line.truncate(line.len() - 2);
                }
            }
        }
    }
}

impl Gallery {
    fn add(&mut self, start: &Position, line: Vec<Move>) {
        let end = line.iter().fold(*start, |position, &mv| position.after(mv));
        let king = end.king(end.turn());
        let around = (attacks::king(king) | king) & end.by_color(end.turn());
        let picture = (line[0], line[line.len() - 1], end.by_color(start.turn()), around);
        if end.is_checkmate() && self.pictures.insert(picture) {
            self.lines.push(MateLine { line, end });
        }
    }
}

/// The moves that may start the mate, checks first.
fn candidates(position: &Position, task: Task) -> impl Iterator<Item = Move> {
    const CHECK: i32 = 2_000;
    let checks = Checks::of(position);
    let mut queue = Queue::default();
    queue.fill(position, Moves::All);
    queue.rank(|mv| {
        if checks.given_by(position, mv) {
            Some(CHECK + gain(position, mv))
        } else {
            (!task.checks_only && task.moves > 1).then(|| gain(position, mv))
        }
    });
    std::iter::from_fn(move || queue.take_best())
}
