//! The game record: PGN, with the cards in comment commands.

mod card;
mod definitions;
mod header;
mod read;
mod write;

use std::fmt;

pub use read::is_card_command;

use super::{Refusal, SetupError};
use crate::cards::OwnCards;
use crate::chess::san::MoveError;
use crate::formats::pgn::{GameResult, PgnError, PgnMove};

/// The highest version of the record that is read. A game is written in the lowest that can hold it.
pub const CARD_FORMAT: u32 = 3;
const FORMAT_OF_OWN_CARDS: u32 = 2;
const FORMAT_OF_PAPER_CARDS: u32 = 3;
/// The `Variant` tag of a card game.
pub const VARIANT: &str = "Chess With Cards";

/// How a record ends, where play cannot follow it: from a null move on, or in a forfeit's result. It is written back
/// until somebody plays on.
#[derive(Clone, Debug)]
pub(super) struct Epilogue {
    moves: Vec<PgnMove>,
    result: GameResult,
}

#[derive(Debug, thiserror::Error)]
pub struct RecordError {
    pub game: usize,
    pub line: usize,
    /// The move at or after which the fault lies, as `12... bxc6`.
    pub at: Option<String>,
    pub fault: RecordFault,
    /// The fault may name one of these, long after its game is gone.
    _own_cards: OwnCards,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordFault {
    #[error(transparent)]
    Syntax(PgnError),
    #[error("there is no game")]
    NoGame,
    #[error("the variant \"{0}\" is neither chess nor Chess With Cards")]
    OtherVariant(String),
    #[error("the record has CardFormat {0}, and this version reads up to {CARD_FORMAT}; it needs a newer cardsharp")]
    NewerFormat(String),
    #[error("a card game needs the tag {0}")]
    MissingTag(&'static str),
    #[error("tag {name}: {cause}")]
    Tag { name: &'static str, cause: String },
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("the moves start at number {0}, and neither the earlier ones nor a FEN tag are given")]
    LateStart(u32),
    #[error("[%{name}]: {cause}")]
    Command { name: String, cause: String },
    #[error("the record draws {recorded}, where the deck gives {due}")]
    WrongDraw { recorded: String, due: String },
    #[error("the game has a result, but its last card is still open")]
    OpenCard,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl RecordError {
    /// Whether the game is of another variant, and so to be skipped rather than blamed.
    pub fn is_other_variant(&self) -> bool {
        matches!(self.fault, RecordFault::OtherVariant(_))
    }
}

impl From<PgnError> for RecordError {
    fn from(error: PgnError) -> Self {
        Self {
            game: error.game,
            line: error.line,
            at: None,
            fault: RecordFault::Syntax(error),
            _own_cards: OwnCards::default(),
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, line, at, fault, .. } = self;
        match (fault, at) {
            (RecordFault::Syntax(_) | RecordFault::NoGame, _) => fault.fmt(formatter),
            (_, Some(at)) => write!(formatter, "game {game}, line {line}, move {at}: {fault}"),
            (_, None) => write!(formatter, "game {game}, line {line}: {fault}"),
        }
    }
}

fn join<T: ToString>(items: &[T]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
