//! A position together with the moves and returns that led to it.

use std::fmt;

use super::san::{self, MoveError};
use super::{Captive, Captured, Color, Move, Outcome, Position, Return, ReturnList, movetext};

/// A move or a return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Move(Move),
    Return(Return),
}

impl Step {
    pub fn as_move(self) -> Option<Move> {
        if let Self::Move(mv) = self { Some(mv) } else { None }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Return(placement) => placement.fmt(f),
        }
    }
}

/// A move or return that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    #[error("{error} (move {number}, {turn} to move)")]
    Move { error: MoveError, number: u32, turn: Color },
    #[error("{0:?} is not a return: write N, B, R or Q, then @ and the square, as in N@b1")]
    UnreadableReturn(String),
    #[error("{placement} is not a legal return: {owner} has no such captured {} (move {number})", placement.role)]
    NotCaptured { placement: Return, owner: Color, number: u32 },
    #[error("{placement} is not a legal return: that {} goes on {squares} (move {number})", placement.role)]
    WrongSquare { placement: Return, squares: String, number: u32 },
}

/// A starting position with its captured pieces, and every step since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// One more than the steps: the start, and the position after each.
    positions: Vec<Position>,
    captured: Vec<Captured>,
    steps: Vec<Step>,
}

impl History {
    /// Starts from a position whose captured pieces are those missing from the starting set.
    pub fn new(start: Position) -> Self {
        Self::with_captured(start, Captured::missing_from(&start))
    }

    pub fn with_captured(start: Position, captured: Captured) -> Self {
        Self { positions: vec![start], captured: vec![captured], steps: Vec::new() }
    }

    /// The position after all steps.
    pub fn position(&self) -> &Position {
        &self.positions[self.steps.len()]
    }

    /// The captured pieces after all steps.
    pub fn captured(&self) -> Captured {
        self.captured[self.steps.len()]
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn start_captured(&self) -> Captured {
        self.captured[0]
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The position before each step, and the last one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Each move, with the position in which it was played.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> {
        self.positions.iter().zip(&self.steps).filter_map(|(before, step)| Some((before, step.as_move()?)))
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves().next_back().map(|(_, mv)| mv)
    }

    /// Whether the steps go back to the starting position of chess.
    pub fn is_whole_game(&self) -> bool {
        *self.start() == Position::start()
    }

    pub fn legal_returns(&self) -> ReturnList {
        self.position().legal_returns(self.captured())
    }

    /// How often the last position has stood on the board since the last capture, pawn move or return.
    pub fn repetitions(&self) -> usize {
        let now = self.position();
        let reversible = self.positions.iter().rev().take((now.halfmoves() as usize).saturating_add(1));
        reversible.step_by(2).filter(|earlier| earlier.key() == now.key()).count()
    }

    /// Whether the last position ends the game. Earlier ones do not count.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or_else(|| (self.repetitions() >= 3).then_some(Outcome::Repetition))
    }

    /// Adds a move that is known to be legal.
    pub fn push_move(&mut self, mv: Move) {
        debug_assert!(self.position().is_legal(mv), "{mv} in {}", self.position());
        self.push(Step::Move(mv), self.position().after(mv), self.captured().after(self.position(), mv));
    }

    /// Adds a return that is known to be legal.
    pub fn push_return(&mut self, placement: Return) {
        let captured = self.captured().after_return(!self.position().turn(), placement);
        self.push(Step::Return(placement), self.position().after_return(placement), captured);
    }

    fn push(&mut self, step: Step, position: Position, captured: Captured) {
        self.steps.push(step);
        self.positions.push(position);
        self.captured.push(captured);
    }

    /// Adds a step if it is legal.
    pub fn play(&mut self, step: Step) -> Result<(), StepError> {
        match step {
            Step::Move(mv) if self.position().is_legal(mv) => self.push_move(mv),
            Step::Move(mv) => return Err(self.move_error(MoveError::Illegal(mv.to_string()))),
            Step::Return(placement) if self.legal_returns().contains(&placement) => self.push_return(placement),
            Step::Return(placement) => return Err(self.return_error(placement)),
        }
        Ok(())
    }

    /// Adds one move, in SAN or UCI form, or one return.
    pub fn play_word(&mut self, word: &str) -> Result<Step, StepError> {
        let step = if word.contains('@') {
            Step::Return(word.parse()?)
        } else {
            Step::Move(san::parse(self.position(), word).map_err(|error| self.move_error(error))?)
        };
        self.play(step).map(|()| step)
    }

    /// Adds the moves and returns of a text such as `1. e4 d5 2. exd5`. After an error, those before it stay.
    pub fn play_text(&mut self, text: &str) -> Result<(), StepError> {
        let mut numbering = movetext::Numbering::default();
        movetext::numbered_steps(text).try_for_each(|(number, word)| {
            if !word.contains('@') {
                numbering.check(number, word, self.position()).map_err(|error| self.move_error(error))?;
            }
            self.play_word(word).map(drop)
        })
    }

    /// Keeps the first `steps` steps.
    pub fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.positions.truncate(self.steps.len() + 1);
        self.captured.truncate(self.steps.len() + 1);
    }

    /// Takes back the last step.
    pub fn pop(&mut self) -> Option<Step> {
        let last = *self.steps.last()?;
        self.truncate(self.steps.len() - 1);
        Some(last)
    }

    /// The same game with the colours swapped. Every position keeps its move number.
    pub fn mirrored(&self) -> Self {
        let mirror = |step: &Step| match *step {
            Step::Move(mv) => Step::Move(mv.mirrored()),
            Step::Return(placement) => Step::Return(placement.mirrored()),
        };
        Self {
            positions: self.positions.iter().map(Position::mirrored).collect(),
            captured: self.captured.iter().map(|captured| captured.mirrored()).collect(),
            steps: self.steps.iter().map(mirror).collect(),
        }
    }

    fn move_error(&self, error: MoveError) -> StepError {
        StepError::Move { error, number: self.position().fullmoves(), turn: self.position().turn() }
    }

    fn return_error(&self, placement: Return) -> StepError {
        let (owner, number) = (!self.position().turn(), self.position().fullmoves());
        let held = Captive::of(placement.role, placement.square).filter(|&kind| self.captured().count(owner, kind) > 0);
        let Some(kind) = held else { return StepError::NotCaptured { placement, owner, number } };
        let squares: Vec<_> = self.position().return_squares(owner, kind).iter().map(|s| s.to_string()).collect();
        StepError::WrongSquare { placement, squares: squares.join(" or "), number }
    }
}

impl Default for History {
    fn default() -> Self {
        Self::new(Position::start())
    }
}
