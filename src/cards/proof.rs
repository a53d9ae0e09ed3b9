//! What a `could` card may ask of a search.
//!
//! Every answer is a pure function of the position and the question: it ignores the clock, the moves that led to the
//! position and whatever was asked before, and a mirrored position gets the mirrored answer.

use std::sync::Arc;

use crate::chess::{Move, Position};

/// Hundredths of a pawn, for the side to move. It is the whole balance, not a change in it; a draw is 0.
pub type Value = i32;

/// One pawn's worth.
pub const PAWN: Value = 100;
/// The value of having mated. A mate that is `n` plies away is worth `MATE - n`.
pub const MATE: Value = 30_000;
/// Values from here up are forced mates.
pub const MATING: Value = MATE - 200;

/// The longest mate that is found whatever its moves are.
pub const LONGEST_MATE: u8 = 3;
/// The longest mate that is found if every move of it checks.
pub const LONGEST_MATE_BY_CHECKS: u8 = 5;

/// What a search counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// Mate and material at 1, 3, 3, 5, 9, and nothing else. The faster of the two.
    Material,
    /// Also passed pawns, king activity and endings known to be drawn: for "stands better" and "is lost".
    Outlook,
}

/// How far a search goes. Each step has a fixed depth and node budget, about ten times that of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// Captures and promotions only, until the position is quiet.
    Exchanges,
    /// A move or two each: a filter that may be asked of every legal move.
    Glance,
    /// An ordinary tactic: for the few moves that pass a filter.
    Look,
    /// A combination: for one or two moves in a position.
    Study,
    /// A long combination or an ending: for rare candidates.
    Deep,
}

/// One question about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub scale: Scale,
    pub effort: Effort,
    /// Asks only whether the value reaches this bar, which is far cheaper than asking what it is.
    pub bar: Option<Value>,
    /// A first move that the side to move may not play.
    pub without: Option<Move>,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// For the side to move. Under a bar it is only a bound, on the right side of the bar.
    pub value: Value,
    /// Best play by both sides. Under a bar it is at most the move that reaches the bar.
    pub line: Vec<Move>,
    /// False if the search had just changed its mind when its budget ended.
    pub settled: bool,
}

/// What the playing search makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub best: Proof,
    /// The value of the next best move, if there is one.
    pub runner_up: Option<Value>,
}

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

/// The search behind the `could` cards. Answers are remembered, so asking again costs nothing.
pub trait Prover {
    /// Answers one question.
    fn ask(&mut self, position: &Position, question: Question) -> Proof;

    /// A shortest forced mate in at most `moves` moves for the side to move, against a longest defence. It is exact up
    /// to [`LONGEST_MATE`]; beyond that, up to [`LONGEST_MATE_BY_CHECKS`], it finds only mates where every move checks.
    fn mate_within(&mut self, position: &Position, moves: u8) -> Option<Vec<Move>>;

    /// All the ways in which the side to move forces mate.
    fn mates(&mut self, position: &Position) -> Arc<Mates>;

    /// The play that the playing search expects, and its score.
    fn forecast(&mut self, position: &Position) -> Proof;

    /// The playing search's opinion, if `mv` is its choice both at first sight and after more thought.
    fn second_opinion(&mut self, position: &Position, mv: Move) -> Option<Opinion>;

    /// The value of the position for the side to move, with best play.
    fn best(&mut self, position: &Position, scale: Scale, effort: Effort) -> Proof {
        self.ask(position, Question { scale, effort, bar: None, without: None })
    }

    /// Whether the side to move can get at least `bar`.
    fn reaches(&mut self, position: &Position, bar: Value, scale: Scale, effort: Effort) -> bool {
        self.ask(position, Question { scale, effort, bar: Some(bar), without: None }).value >= bar
    }

    /// The value of `mv` for the side that plays it. The line starts with `mv`.
    fn value_of(&mut self, position: &Position, mv: Move, scale: Scale, effort: Effort) -> Proof {
        let mut proof = self.best(&position.after(mv), scale, effort);
        proof.line.insert(0, mv);
        let ply = if proof.value.abs() >= MATING { proof.value.signum() } else { 0 };
        Proof { value: ply - proof.value, ..proof }
    }

    /// Whether `mv` gets the side that plays it at least `bar`.
    fn move_reaches(&mut self, position: &Position, mv: Move, bar: Value, scale: Scale, effort: Effort) -> bool {
        !self.reaches(&position.after(mv), 1 - bar, scale, effort)
    }

    /// Whether a move other than `mv` gets the side to move at least `bar`.
    fn other_reaches(&mut self, position: &Position, mv: Move, bar: Value, scale: Scale, effort: Effort) -> bool {
        self.ask(position, Question { scale, effort, bar: Some(bar), without: Some(mv) }).value >= bar
    }
}

/// The prover to pass for `is` and `past` cards, which ask nothing. It finds no gain and no mate.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoProver;

impl Prover for NoProver {
    fn ask(&mut self, _: &Position, _: Question) -> Proof {
        Proof { value: -MATE, line: Vec::new(), settled: false }
    }

    fn mate_within(&mut self, _: &Position, _: u8) -> Option<Vec<Move>> {
        None
    }

    fn mates(&mut self, _: &Position) -> Arc<Mates> {
        Arc::default()
    }

    fn forecast(&mut self, _: &Position) -> Proof {
        Proof { value: 0, line: Vec::new(), settled: false }
    }

    fn second_opinion(&mut self, _: &Position, _: Move) -> Option<Opinion> {
        None
    }
}
