//! What bounds a search and each of its nodes: the horizon, the window, and the place in the tree.

use crate::cards::proof::{Effort, MATE, Value};
use crate::chess::{Move, Position, Role};
use crate::solvers::order::gain;

/// A search deepens until it has both its depth and its least nodes, and is broken off at its most.
pub(super) struct Horizon {
    pub depth: i32,
    pub least_nodes: u32,
    pub most_nodes: u32,
}

impl Horizon {
    pub const fn of(effort: Effort) -> Self {
        let (depth, least_nodes, most_nodes) = match effort {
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
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const fn at(bar: Value) -> Self {
        Self { alpha: bar - 1, beta: bar }
    }

    pub const fn turned(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    pub const fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Where a position stands in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub ply: usize,
    /// The material balance for the side to move.
    pub material: Value,
    /// Plies back to the root, or to the last capture, pawn move or pass.
    pub reversible: usize,
    pub after_pass: bool,
}

impl Node {
    pub fn child(self, position: &Position, mv: Move) -> Self {
        let gain = gain(position, mv);
        let reversible = if gain > 0 || position.mover(mv).role() == Role::Pawn { 0 } else { self.reversible + 1 };
        Self { ply: self.ply + 1, material: -self.material - gain, reversible, after_pass: false }
    }

    pub fn passed(self) -> Self {
        Self { ply: self.ply + 1, material: -self.material, reversible: 0, after_pass: true }
    }

    pub fn mated(self) -> Value {
        self.ply as Value - MATE
    }
}
