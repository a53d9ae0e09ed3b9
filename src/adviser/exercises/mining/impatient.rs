//! Proofs that are given up when they grow long. What is hard to prove is no clear exercise, and slow to find.

use std::sync::Arc;

use crate::cards::proof::{Chase, Count, Effort, Mates, Proof, Prover, Thought, Value};
use crate::cards::{self, CardId, Judgement, Spoken};
use crate::chess::{Color, History, Move, Position};
use crate::facts::Facts;
use crate::search::proof::ProofSearch;

/// The nodes that one verdict may take. Each question has a fixed price, so that nothing depends on what is remembered.
const ALLOWANCE: u64 = 300_000;
const PRICE_OF_CHASE: u64 = 2_000;

const fn price(effort: Effort) -> u64 {
    match effort {
        Effort::Glance => 100,
        Effort::Look => 1_000,
        Effort::Study => 8_000,
        Effort::Deep => 20_000,
    }
}

#[derive(Default)]
pub(super) struct Impatient {
    pub search: ProofSearch,
    paid: u64,
}

impl Impatient {
    /// The referee's own judgement and what it took, unless that was too much.
    pub fn judge(
        &mut self,
        history: &History,
        facts: &Facts,
        card: CardId,
        side: Option<Color>,
    ) -> Option<(Judgement, u64)> {
        self.paid = 0;
        let judgement = cards::judge(card, history, facts, self, &Spoken { side, ..Spoken::default() });
        (!self.is_spent()).then_some((judgement, self.paid))
    }

    fn buy<T: Default>(&mut self, price: u64, ask: impl FnOnce(&mut ProofSearch) -> T) -> T {
        self.paid += price;
        if self.is_spent() { T::default() } else { ask(&mut self.search) }
    }
}

impl Prover for Impatient {
    fn count(&mut self, position: &Position, count: Count) -> Proof {
        self.buy(price(count.effort), |search| search.count(position, count))
    }

    fn forecast(&mut self, position: &Position, thought: Thought, without: &[Move]) -> Proof {
        self.buy(thought.nodes(), |search| search.forecast(position, thought, without))
    }

    fn impression(&mut self, position: &Position) -> Value {
        self.search.impression(position)
    }

    fn chase(&mut self, position: &Position, goal: Chase) -> Option<Vec<Move>> {
        self.buy(PRICE_OF_CHASE, |search| search.chase(position, goal))
    }

    fn mate_within(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>> {
        self.search.mate_within(position, moves)
    }

    fn mates(&mut self, position: &Position) -> Arc<Mates> {
        self.search.mates(position)
    }

    fn renew_budget(&mut self) {
        self.search.renew_budget();
    }

    fn set_aside(&mut self, is_aside: bool) {
        self.search.set_aside(is_aside);
    }

    fn charge(&mut self, nodes: u64) {
        self.paid += nodes;
    }

    fn is_spent(&self) -> bool {
        self.paid > ALLOWANCE
    }
}
