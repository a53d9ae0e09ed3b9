//! What the proofs of one card may cost, for one side.

use std::collections::HashSet;

use crate::search::Signals;

const NODES: u64 = 3_000_000;

#[derive(Default)]
pub struct Budget {
    nodes: u64,
    /// The questions that are paid for, and so free from now on.
    paid: HashSet<u64>,
    is_spent: bool,
}

impl Budget {
    /// Whether a question may be answered. One that may not leaves the budget spent.
    pub fn allows(&mut self, question: u64, signals: &Signals) -> bool {
        self.is_spent |= signals.is_stopped() || (self.nodes >= NODES && !self.paid.contains(&question));
        !self.is_spent
    }

    pub fn pay(&mut self, question: u64, nodes: u64) {
        if self.paid.insert(question) {
            self.nodes += nodes;
        }
    }

    pub fn charge(&mut self, nodes: u64, signals: &Signals) {
        self.is_spent |= signals.is_stopped() || self.nodes >= NODES;
        self.nodes += nodes;
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }
}
