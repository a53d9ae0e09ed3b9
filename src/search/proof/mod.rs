//! The search behind verdicts. It counts material and mates by itself, and asks the playing search only for second opinions.

mod alphabeta;
mod kpk;
mod mate;
mod opinion;
mod order;
mod outlook;
mod table;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use self::alphabeta::Search;
use self::mate::Solver;
use self::opinion::Consultant;
use self::table::Table;
use crate::cards::proof::{MateLine, Mates, Opinion, Proof, Prover, Question};
use crate::chess::{Color, Move, Position};

/// The answers of each kind that are remembered; the whole deck asks a few thousand questions about one position.
const MOST_REMEMBERED: usize = 8192;

/// Answers questions, and remembers the answers.
///
/// Every search starts from an empty table and sees the board with White to move, which makes an answer independent of
/// earlier questions and of colour.
#[derive(Default)]
pub struct ProofSearch {
    table: Table,
    proofs: HashMap<(u64, Question), Proof>,
    shortest_mates: HashMap<(u64, u8), Option<Vec<Move>>>,
    mates: HashMap<u64, Arc<Mates>>,
    consultant: Consultant,
    favourites: HashMap<u64, Option<Move>>,
    forecasts: HashMap<u64, Proof>,
    opinions: HashMap<u64, Opinion>,
    nodes: u64,
}

impl ProofSearch {
    pub fn new() -> Self {
        Self::default()
    }

    /// The positions that proofs have visited so far: a measure of work that is the same on every machine.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Prover for ProofSearch {
    fn ask(&mut self, position: &Position, question: Question) -> Proof {
        remembered(&mut self.proofs, (position.key(), question), || {
            let view = View::of(position);
            let question = Question { without: question.without.map(|mv| view.turned(mv)), ..question };
            let mut search = Search::new(self.table.emptied(), question);
            let proof = search.run(&view.position(position));
            self.nodes += u64::from(search.nodes());
            Proof { line: view.line(&proof.line), ..proof }
        })
    }

    fn mate_within(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>> {
        remembered(&mut self.shortest_mates, (position.key(), moves), || {
            let view = View::of(position);
            let mut solver = Solver::new(self.table.emptied());
            let line = solver.shortest(&view.position(position), moves);
            self.nodes += u64::from(solver.nodes());
            line.map(|line| view.line(&line))
        })
    }

    fn mates(&mut self, position: &Position) -> Arc<Mates> {
        remembered(&mut self.mates, position.key(), || {
            let view = View::of(position);
            let mut solver = Solver::new(self.table.emptied());
            let found = solver.all(&view.position(position));
            self.nodes += u64::from(solver.nodes());
            let lines =
                found.lines.iter().map(|mate| MateLine { line: view.line(&mate.line), end: view.position(&mate.end) });
            Arc::new(Mates { lines: lines.collect(), cut_short: found.cut_short })
        })
    }

    fn forecast(&mut self, position: &Position) -> Proof {
        remembered(&mut self.forecasts, position.key(), || {
            let view = View::of(position);
            let forecast = self.consultant.forecast(&view.position(position));
            Proof { line: view.line(&forecast.line), ..forecast }
        })
    }

    fn second_opinion(&mut self, position: &Position, mv: Move) -> Option<Opinion> {
        let view = View::of(position);
        let favourite =
            remembered(&mut self.favourites, position.key(), || self.consultant.favourite(&view.position(position)));
        favourite.filter(|&favourite| view.turned(favourite) == mv)?;
        let mut opinion =
            remembered(&mut self.opinions, position.key(), || self.consultant.opinion(&view.position(position)));
        opinion.best.line = view.line(&opinion.best.line);
        (opinion.best.line.first() == Some(&mv)).then_some(opinion)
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
}
