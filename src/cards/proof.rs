//! What a `could` card may ask of a search.
//!
//! Every answer is a pure function of the position and the question: it ignores the clock, the moves that led to the
//! position and whatever was asked before, and a mirrored position gets the mirrored answer.

use std::sync::Arc;

use crate::chess::{Bitboard, Color, Move, Position, Role, Square};
pub use crate::solvers::chase::Chase;
pub use crate::solvers::mate::{LONGEST_MATE, LONGEST_MATE_BY_CHECKS, MateLine, Mates};

/// Hundredths of a pawn, for the side to move. It is the whole balance, not a change in it; a draw is 0.
pub type Value = i32;

/// One pawn's worth.
pub const PAWN: Value = 100;
/// The value of having mated. A mate that is `n` plies away is worth `MATE - n`.
pub const MATE: Value = 30_000;
/// Values from here up are forced mates.
pub const MATING: Value = MATE - 200;

/// How far a count of material goes. Each step has a fixed depth and node limit, about six times that of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// A move or two each: a filter that may be asked of every legal move.
    Glance,
    /// An ordinary tactic: for the few moves that pass a filter.
    Look,
    /// A combination: for one or two moves in a position.
    Study,
    /// An ending: for rare candidates.
    Deep,
}

/// How long the playing search thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thought {
    Hunch,
    Brief,
    Normal,
    Long,
    Longer,
    Longest,
}

impl Thought {
    pub const fn nodes(self) -> u64 {
        match self {
            Self::Hunch => 1_000,
            Self::Brief => 5_000,
            Self::Normal => 25_000,
            Self::Long => 100_000,
            Self::Longer => 400_000,
            Self::Longest => 1_500_000,
        }
    }
}

/// A way to carry out a threat: a move of one side's men from any of some squares to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strike {
    pub by: Color,
    pub from: Bitboard,
    /// The kind of man that moves, if only one kind counts.
    pub striker: Option<Role>,
    pub to: Square,
    /// What stands there. Taking another man that has come to the square is no such strike.
    pub victim: Option<Role>,
}

impl Strike {
    /// Taking the man that stands on `to`, or moving there if it is empty.
    pub fn at(position: &Position, by: Color, from: Bitboard, to: Square) -> Self {
        Self { by, from, striker: None, to, victim: position.role_at(to) }
    }

    pub fn of(position: &Position, mv: Move) -> Self {
        Self::at(position, position.turn(), Bitboard::of(mv.from()), mv.to())
    }

    #[inline]
    pub fn is(&self, position: &Position, mv: Move) -> bool {
        mv.to() == self.to
            && self.from.contains(mv.from())
            && position.turn() == self.by
            && position.role_at(self.to) == self.victim
            && self.striker.is_none_or(|role| position.role_at(mv.from()) == Some(role))
    }

    pub fn mirrored(self) -> Self {
        Self { by: !self.by, from: self.from.mirrored(), to: self.to.mirrored(), ..self }
    }
}

/// Changes to the rules of a count, to see what a gain depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    /// These are not played, however far the line goes.
    pub barred: Vec<Strike>,
    /// This side may pass whenever it likes.
    pub may_pass: Option<Color>,
}

impl Terms {
    pub const CHESS: &'static Self = &Self { barred: Vec::new(), may_pass: None };

    pub fn barring(&self, strikes: impl IntoIterator<Item = Strike>) -> Self {
        Self { barred: self.barred.iter().copied().chain(strikes).collect(), ..*self }
    }

    #[inline]
    pub fn bars(&self, position: &Position, mv: Move) -> bool {
        self.barred.iter().any(|strike| strike.is(position, mv))
    }
}

/// A question about mate and material at 1, 3, 3, 5, 9, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count<'a> {
    pub effort: Effort,
    /// Asks only whether the value reaches this bar, which is far cheaper than asking what it is.
    pub bar: Option<Value>,
    pub terms: &'a Terms,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    /// For the side to move. Under a bar it is only a bound, on the right side of the bar.
    pub value: Value,
    /// Best play by both sides. Under a bar it is at most the move that reaches the bar.
    pub line: Vec<Move>,
    /// False if the search had just changed its mind when its nodes ran out.
    pub settled: bool,
}

impl Proof {
    pub fn mates(&self) -> bool {
        self.value >= MATING
    }

    /// The same, as the side sees it that has played `mv` to get here.
    pub fn after(mut self, mv: Move) -> Self {
        self.line.insert(0, mv);
        let ply = if self.value.abs() >= MATING { self.value.signum() } else { 0 };
        Self { value: ply - self.value, ..self }
    }
}

/// The searches behind the `could` cards. Answers are remembered, so asking again costs nothing.
///
/// Counts, forecasts and chases are paid from a budget. Once that is [spent](Self::is_spent) their answers mean nothing.
pub trait Prover {
    /// Counts material. This is the cheap filter, and the measure of what a pattern brings.
    fn count(&mut self, position: &Position, count: Count) -> Proof;

    /// The score and the line of the playing search, which may not start with any move of `without`.
    fn forecast(&mut self, position: &Position, thought: Thought, without: &[Move]) -> Proof;

    /// The network's score for the side to move, without any search.
    fn impression(&mut self, position: &Position) -> Value;

    /// How the side to move, which is in check, cannot escape from more checks until their goal is reached.
    fn chase(&mut self, position: &Position, goal: Chase) -> Option<Vec<Move>>;

    /// A shortest forced mate in at most `moves` moves for the side to move, against a longest defence. It is exact up
    /// to [`LONGEST_MATE`]; beyond that, up to [`LONGEST_MATE_BY_CHECKS`], it finds only mates where every move checks.
    fn mate_within(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>>;

    /// All the ways in which the side to move forces mate.
    fn mates(&mut self, position: &Position) -> Arc<Mates>;

    /// Starts on one card for one side, with a whole budget.
    fn renew_budget(&mut self) {}

    /// Between `true` and `false` a second budget pays, so that explaining one claim cannot change another's verdict.
    fn set_aside(&mut self, _is_aside: bool) {}

    /// Pays for work that a detector has done itself, at the price of so many nodes.
    fn charge(&mut self, _nodes: u64) {}

    /// Whether a question has gone unanswered, because the budget had run out or the proof was cancelled.
    fn is_spent(&self) -> bool {
        false
    }

    /// The material that the side to move ends with.
    fn best(&mut self, position: &Position, effort: Effort, terms: &Terms) -> Proof {
        self.count(position, Count { effort, bar: None, terms })
    }

    /// Whether the side to move can get at least `bar` in material.
    fn reaches(&mut self, position: &Position, bar: Value, effort: Effort, terms: &Terms) -> bool {
        self.count(position, Count { effort, bar: Some(bar), terms }).value >= bar
    }
}

/// The prover to pass for `is` and `past` cards, which ask nothing. It finds no gain and no mate.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoProver;

impl Prover for NoProver {
    fn count(&mut self, _: &Position, _: Count) -> Proof {
        Proof::default()
    }

    fn forecast(&mut self, _: &Position, _: Thought, _: &[Move]) -> Proof {
        Proof::default()
    }

    fn impression(&mut self, _: &Position) -> Value {
        0
    }

    fn chase(&mut self, _: &Position, _: Chase) -> Option<Vec<Move>> {
        None
    }

    fn mate_within(&mut self, _: &Position, _: u8) -> Option<Vec<Move>> {
        None
    }

    fn mates(&mut self, _: &Position) -> Arc<Mates> {
        Arc::default()
    }
}
