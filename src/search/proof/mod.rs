//! The searches behind verdicts: the playing search at fixed nodes, a count of material, and the solvers.

mod budget;
mod count;
mod forecast;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use self::budget::Budget;
use self::count::Search;
use self::forecast::Forecaster;
use super::Signals;
use crate::cards::proof::{Chase, Count, MateLine, Mates, Proof, Prover, Strike, Terms, Thought, Value};
use crate::chess::{Color, Move, Position};
use crate::solvers::chase;
use crate::solvers::mate::MateSolver;
use crate::solvers::table::ProofTable;

/// The answers of each kind that are remembered; the whole deck asks a few thousand questions about one position.
const MOST_REMEMBERED: usize = 8192;

/// Answers questions, and remembers the answers.
///
/// Every search starts from an empty table and sees the board with White to move, which makes an answer independent of
/// earlier questions and of colour. A remembered answer is paid for like a new one, so the budget is independent too.
#[derive(Default)]
pub struct ProofSearch {
    table: ProofTable,
    forecaster: Forecaster,
    /// Each answer with the nodes that it took, by a hash of its question.
    proofs: HashMap<u64, (Proof, u64)>,
    shortest_mates: HashMap<(u64, u8), Option<Vec<Move>>>,
    mates: HashMap<u64, Arc<Mates>>,
    budget: Budget,
    /// The card's budget, while another pays for an explanation.
    waiting: Option<Budget>,
    signals: Arc<Signals>,
    nodes: u64,
}

impl ProofSearch {
    pub fn new() -> Self {
        Self::default()
    }

    /// Once `signals` is stopped, every question goes unanswered.
    pub fn cancel_by(&mut self, signals: Arc<Signals>) {
        self.signals = signals;
    }

    /// The positions that proofs have visited so far: a measure of work that is the same on every machine.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Answers from memory or by `search`, which gets the board with White to move and tells how many nodes it took.
    fn answer(
        &mut self,
        position: &Position,
        question: impl Hash,
        search: impl FnOnce(&mut Self, &Position, View) -> (Proof, u64),
    ) -> Proof {
        let mut hasher = DefaultHasher::new();
        (position.key(), question).hash(&mut hasher);
        let key = hasher.finish();
        if !self.budget.allows(key, &self.signals) {
            return Proof::default();
        }
        if !self.proofs.contains_key(&key) {
            let view = View::of(position);
            let (proof, nodes) = search(self, &view.position(position), view);
            self.nodes += nodes;
            if !self.budget.allows(key, &self.signals) {
                return Proof::default();
            }
            remembered(&mut self.proofs, key, || (Proof { line: view.line(&proof.line), ..proof }, nodes));
        }
        let (proof, nodes) = self.proofs[&key].clone();
        self.budget.pay(key, nodes);
        proof
    }
}

impl Prover for ProofSearch {
    fn count(&mut self, position: &Position, count: Count) -> Proof {
        self.answer(position, ("count", count), |this, position, view| {
            let terms = view.terms(count.terms);
            let mut search = Search::new(this.table.emptied(), Count { terms: &terms, ..count });
            (search.run(position), search.nodes().into())
        })
    }

    fn forecast(&mut self, position: &Position, thought: Thought, without: &[Move]) -> Proof {
        self.answer(position, ("forecast", thought, without), |this, position, view| {
            this.forecaster.search(position, thought, &view.line(without), &this.signals)
        })
    }

    fn impression(&mut self, position: &Position) -> Value {
        let evaluate = |this: &mut Self, position: &Position, _| {
            (Proof { value: this.forecaster.evaluate(position), ..Proof::default() }, 1)
        };
        self.answer(position, "impression", evaluate).value
    }

    fn chase(&mut self, position: &Position, goal: Chase) -> Option<Vec<Move>> {
        let proof = self.answer(position, ("chase", goal), |_, position, _| {
            let (line, nodes) = chase::solve(position, goal);
            (Proof { settled: line.is_some(), line: line.unwrap_or_default(), value: 0 }, nodes)
        });
        proof.settled.then_some(proof.line)
    }

    fn renew_budget(&mut self) {
        self.budget = Budget::default();
    }

    fn set_aside(&mut self, is_aside: bool) {
        debug_assert_eq!(is_aside, self.waiting.is_none(), "explanations do not nest");
        match self.waiting.take() {
            Some(budget) => self.budget = budget,
            None => self.waiting = Some(std::mem::take(&mut self.budget)),
        }
    }

    fn charge(&mut self, nodes: u64) {
        self.budget.charge(nodes, &self.signals);
    }

    fn is_spent(&self) -> bool {
        self.budget.is_spent() || self.signals.is_stopped()
    }

    fn mate_within(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>> {
        remembered(&mut self.shortest_mates, (position.key(), moves), || {
            let view = View::of(position);
            let mut solver = MateSolver::new(self.table.emptied());
            let line = solver.shortest(&view.position(position), moves);
            self.nodes += u64::from(solver.nodes());
            line.map(|line| view.line(&line))
        })
    }

    fn mates(&mut self, position: &Position) -> Arc<Mates> {
        remembered(&mut self.mates, position.key(), || {
            let view = View::of(position);
            let mut solver = MateSolver::new(self.table.emptied());
            let found = solver.all(&view.position(position));
            self.nodes += u64::from(solver.nodes());
            let lines =
                found.lines.iter().map(|mate| MateLine { line: view.line(&mate.line), end: view.position(&mate.end) });
            Arc::new(Mates { lines: lines.collect(), cut_short: found.cut_short })
        })
    }
}

fn remembered<K: Hash + Eq, V: Clone>(memory: &mut HashMap<K, V>, key: K, work_out: impl FnOnce() -> V) -> V {
    if memory.len() >= MOST_REMEMBERED {
        memory.clear();
    }
    memory.entry(key).or_insert_with(work_out).clone()
}

/// Turns the board so that White is to move, and back again.
#[derive(Clone, Copy)]
struct View {
    mirrors: bool,
}

impl View {
    fn of(position: &Position) -> Self {
        Self { mirrors: position.turn() == Color::Black }
    }

    fn position(self, position: &Position) -> Position {
        if self.mirrors { position.mirrored() } else { *position }
    }

    fn turned(self, mv: Move) -> Move {
        if self.mirrors { mv.mirrored() } else { mv }
    }

    fn line(self, line: &[Move]) -> Vec<Move> {
        line.iter().map(|&mv| self.turned(mv)).collect()
    }

    fn terms(self, terms: &Terms) -> Terms {
        if !self.mirrors {
            return terms.clone();
        }
        let barred = terms.barred.iter().copied().map(Strike::mirrored).collect();
        Terms { barred, may_pass: terms.may_pass.map(|side| !side) }
    }
}
