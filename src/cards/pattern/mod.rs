//! The pattern language: a card as ordered steps over sets of squares. `docs/patterns.md` is its manual.

pub(super) mod board;
mod expression;
mod generate;
mod mate;
mod needs;
mod run;
mod sentence;
mod steps;
mod syntax;
mod tree;
pub(super) mod vocabulary;

use std::sync::Arc;

pub use self::generate::generated_rust;
pub use self::syntax::PatternError;
use self::tree::Program;
use self::vocabulary::Word;
pub use self::vocabulary::usages;
use super::need::Need;
use super::{Context, Kind};
use crate::chess::Color;
use crate::facts::Facts;

/// What keeps a stranger's pattern safe to read and to run. The manual states each.
mod limits {
    pub const MOST_BYTES: usize = 8000;
    pub const MOST_STEPS: usize = 100;
    pub const MOST_BRACKETS: usize = 200;
    pub const MOST_NESTING: usize = 16;
    pub const MOST_PICKS: usize = 8;
    /// Of an expression, and of all expressions together, with each name replaced by its meaning.
    pub const MOST_DEPTH: usize = 64;
    pub const MOST_TERMS: usize = 20_000;
    /// For one side in one position.
    pub const MOST_INSTANCES: u64 = 4096;
    pub const MOST_WORK: u64 = 5_000_000;
}

/// A pattern that has been read and found sound.
#[derive(Clone, Debug)]
pub struct Pattern(Arc<Program>);

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        steps::compile(text).map(|program| Self(Arc::new(program)))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// `could` for a mate, and otherwise `is`.
    pub fn kind(&self) -> Kind {
        if self.0.mate_by.is_some() { Kind::Could } else { Kind::Is }
    }

    /// What it cannot do without.
    pub fn needs(&self) -> &[Need] {
        &self.0.needs
    }

    /// The most units of work that it can take for one side, its sentences included.
    pub fn work(&self) -> u64 {
        self.0.work
    }

    /// Reports the claims of `cx.side`, as a detector does.
    pub fn detect(&self, cx: &mut Context) {
        match &self.0.mate_by {
            Some(roles) => mate::detect(&self.0, roles, cx),
            None => self.0.detect(cx),
        }
    }

    /// Whether the side has the pattern on the board. A mate needs a proof, so here it never holds.
    pub fn holds_for(&self, facts: &Facts, side: Color) -> bool {
        self.0.mate_by.is_none() && self.0.holds(facts, side)
    }

    /// Whether either side has it.
    pub fn holds(&self, facts: &Facts) -> bool {
        Color::ALL.into_iter().any(|side| self.holds_for(facts, side))
    }
}
