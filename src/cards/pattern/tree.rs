//! A pattern once it is read: steps, whose expressions are typed and have every name replaced by its meaning.

use std::sync::Arc;

use super::sentence::Template;
use super::vocabulary::{Reads, Word};
use crate::cards::need::{Need, Whose};
use crate::chess::{Bitboard, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Squares,
    Number,
    Truth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    On,
    Join,
    Except,
    Plus,
    Minus,
    Times,
    Within,
    Equal,
    Less,
    And,
    Or,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    Number(i32),
    /// As they would be for White.
    Squares(Bitboard, Whose),
    /// What an `each` has picked, in the slot of its depth, and the most squares that this can be.
    Picked(usize, u64),
    Word(&'static Word, Whose),
    Op(Op),
    Not,
    Any,
    /// A condition and two values.
    Choice,
    /// A set, and a condition on each of its squares.
    Filter(usize),
    /// A set, and a value for each of its squares, to be joined or added up.
    Gather(usize),
}

pub(super) type Expr = Arc<Term>;

#[derive(Debug)]
pub(super) struct Term {
    pub node: Node,
    pub args: Vec<Expr>,
    pub ty: Type,
    /// The slots that it depends on, one bit each.
    pub picks: u32,
    pub reads: Reads,
    /// The most squares that it can have.
    pub most: u64,
    /// The most work that it can take.
    pub work: u64,
    pub size: usize,
    pub depth: usize,
}

impl Node {
    pub fn of<const N: usize>(self, args: [&Expr; N]) -> Expr {
        self.with(args.into_iter().cloned().collect())
    }

    /// The arguments must have the right types.
    pub fn with(self, args: Vec<Expr>) -> Expr {
        if let (Self::Op(op @ (Op::Join | Op::Except | Op::On)), [a, b]) = (self, &args[..])
            && let (Self::Squares(a, whose), Self::Squares(b, same)) = (a.node, b.node)
            && whose == same
        {
            return Self::Squares(Bitboard(op.apply(a.0, b.0)), whose).of([]);
        }
        let (ty, most) = match self {
            Self::Squares(squares, _) => (Type::Squares, squares.count().into()),
            Self::Picked(_, most) => (Type::Squares, most),
            Self::Word(word, _) => (word.gives, word.most(&args)),
            Self::Op(Op::On) => (Type::Squares, args[0].most.min(args[1].most)),
            Self::Op(Op::Join) => (Type::Squares, (args[0].most + args[1].most).min(64)),
            Self::Op(Op::Except) | Self::Filter(_) => (Type::Squares, args[0].most),
            Self::Choice => (args[1].ty, args[1].most.max(args[2].most)),
            Self::Gather(_) => (args[1].ty, 64),
            Self::Number(_) | Self::Op(Op::Plus | Op::Minus | Op::Times) => (Type::Number, 0),
            Self::Op(_) | Self::Not | Self::Any => (Type::Truth, 0),
        };
        let mut picks = args.iter().fold(0, |picks, arg| picks | arg.picks);
        let mut reads = args.iter().map(|arg| arg.reads).max().unwrap_or(Reads::Nothing);
        let mut work = args.iter().fold(1, |work, arg| arg.work.saturating_add(work));
        match self {
            Self::Picked(slot, _) => picks = 1 << slot,
            Self::Word(word, _) => (reads, work) = (reads.max(word.reads), work.saturating_add(word.work(&args))),
            Self::Filter(slot) | Self::Gather(slot) => {
                picks = args[0].picks | (args[1].picks & !(1 << slot));
                work = work.saturating_add(args[0].most.saturating_mul(args[1].work));
            }
            _ => {}
        }
        let size = 1 + args.iter().map(|arg| arg.size).sum::<usize>();
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        Arc::new(Term { node: self, args, ty, picks, reads, most, work, size, depth })
    }
}

impl Term {
    /// The same with the sides exchanged.
    pub fn for_enemy(&self) -> Expr {
        let node = match self.node {
            Node::Squares(squares, whose) => Node::Squares(squares, whose.other()),
            Node::Word(word, whose) => Node::Word(word, whose.other()),
            other => other,
        };
        node.with(self.args.iter().map(|arg| arg.for_enemy()).collect())
    }
}

impl Op {
    /// A value of any type is kept in 64 bits.
    #[inline]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::On | Self::And => a & b,
            Self::Join | Self::Or => a | b,
            Self::Except => a & !b,
            Self::Plus => (a as i32).saturating_add(b as i32) as u64,
            Self::Minus => (a as i32).saturating_sub(b as i32) as u64,
            Self::Times => (a as i32).saturating_mul(b as i32) as u64,
            Self::Within => (a & !b == 0).into(),
            Self::Equal => (a == b).into(),
            Self::Less => ((a as i32) < b as i32).into(),
        }
    }
}

#[derive(Debug)]
pub(super) enum Action {
    /// Goes on once for each square of the set, and fails if there is none.
    Each(usize, Expr),
    /// Goes on once for each of the sets.
    Among(usize, Vec<Expr>),
    Test(Expr),
}

impl Action {
    pub fn exprs(&self) -> &[Expr] {
        match self {
            Self::Each(_, expr) | Self::Test(expr) => std::slice::from_ref(expr),
            Self::Among(_, sets) => sets,
        }
    }
}

#[derive(Debug)]
pub(super) struct Step {
    pub action: Action,
    pub failure: Outcome,
}

/// What is reported when a step fails, or when all hold.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub marks: Vec<Expr>,
    pub preference: Option<Expr>,
    /// The first that applies is said. If none does, nothing is reported.
    pub sayings: Vec<Saying>,
}

#[derive(Debug)]
pub(super) struct Saying {
    pub is_unclear: bool,
    pub when: When,
    pub template: Arc<Template>,
}

#[derive(Debug)]
pub(super) enum When {
    Always,
    /// The speaker named one of the marked squares.
    Asked,
    Holds(Expr),
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub text: String,
    /// For a mate, the kinds of man that may give it. The steps then describe the final position.
    pub mate_by: Option<Vec<Role>>,
    pub steps: Vec<Step>,
    pub success: Outcome,
    pub otherwise: Outcome,
    pub needs: Vec<Need>,
    pub work: u64,
}
