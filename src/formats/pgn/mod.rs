//! PGN as syntax: tags, move texts and notes. What the moves mean is for the layers above.

mod builder;
mod commands;
mod reader;
mod tags;
mod tokens;
mod writer;

use std::fmt;

pub use commands::{Command, take_commands, take_commands_if};
pub use reader::Reader;
pub use tags::Tags;
pub use writer::as_written;

use super::text::TextError;
use crate::chess::movetext::MoveNumber;

/// The most plies in a game's main line. The rules of chess allow fewer than 18,000.
pub const MAX_GAME_PLIES: usize = 20_000;
/// The most text in one game, with its comments and variations.
pub const MAX_GAME_BYTES: usize = 8 << 20;
/// The deepest nesting of variations.
pub const MAX_VARIATION_DEPTH: usize = 256;
/// The most tags in one game.
pub const MAX_TAGS: usize = 500;

/// One game of a file. `Display` writes it, with the blank line that follows a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnGame {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The line on which it starts.
    pub line: usize,
    pub tags: Tags,
    /// What stands before the first move.
    pub intro: Notes,
    pub moves: Vec<PgnMove>,
    /// The mark that ends the moves, if there is one.
    pub result: Option<GameResult>,
    /// The comments after that mark, if the reader was [asked for them](Reader::with_closing_comments).
    pub closing: Vec<String>,
}

impl PgnGame {
    /// The result after the moves, or else that of the tag.
    pub fn given_result(&self) -> GameResult {
        let written = self.result.filter(|&result| result != GameResult::Unfinished);
        written.or_else(|| GameResult::parse(self.tags.get("Result")?)).unwrap_or(GameResult::Unfinished)
    }

    /// If asked, a game that names no variant is one of Chess960.
    pub fn or_chess960(mut self, is_asked: bool) -> Self {
        if is_asked && self.tags.get("Variant").is_none() {
            self.tags.set("Variant", "Chess960");
        }
        self
    }
}

/// A move of the main line as it was written, without its number and glyphs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnMove {
    pub text: String,
    pub line: usize,
    pub number: MoveNumber,
    pub notes: Notes,
}

/// What follows a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Numeric annotation glyphs; `!?` and `±` are read as their numbers.
    pub nags: Vec<u8>,
    /// Those before any variation, without their braces, and with single spaces.
    pub comments: Vec<String>,
    pub variations: Vec<Variation>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// Movetext without the outer parentheses. It is kept, not checked.
    pub text: String,
    /// The comments that follow it.
    pub comments: Vec<String>,
}

impl Notes {
    /// The comments before the variations, then those after each.
    pub fn comment_lists(&mut self) -> impl Iterator<Item = &mut Vec<String>> {
        [&mut self.comments].into_iter().chain(self.variations.iter_mut().map(|variation| &mut variation.comments))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
    Unfinished,
    /// An arbiter's score that no play can give, such as `0-0`, `1/2-0` or `+/-`.
    Forfeit(&'static str),
}

impl GameResult {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
            Self::Forfeit(score) => score,
        }
    }

    /// Reads a result in any of its usual spellings.
    pub fn parse(text: &str) -> Option<Self> {
        let whole = tokens::result(text.trim()).filter(|(_, rest)| rest.is_empty());
        whole.map(|(result, _)| result).or_else(|| tokens::forfeit(text.trim()))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

/// A game that cannot be read, or a file that cannot be read any further.
#[derive(Debug, thiserror::Error)]
pub struct PgnError {
    pub game: usize,
    pub line: usize,
    pub fault: PgnFault,
}

impl PgnError {
    /// Whether the file as a whole failed, so that no game follows.
    pub fn is_io(&self) -> bool {
        self.fault.ends_file()
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            PgnFault::Text(error) if self.is_io() => error.fmt(formatter),
            PgnFault::Text(error) => write!(formatter, "game {}: {error}", self.game),
            fault => write!(formatter, "game {}, line {}: {fault}", self.game, self.line),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PgnFault {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("cannot read the tag {0}")]
    Tag(String),
    #[error("a comment opens with {{ and is never closed")]
    OpenComment,
    #[error("a variation opens with ( and is never closed")]
    OpenVariation,
    #[error("a {0} closes nothing")]
    Stray(char),
    #[error("the game is longer than the limit of {MAX_GAME_PLIES} plies")]
    TooManyPlies,
    #[error("the game is larger than the limit of {MAX_GAME_BYTES} bytes")]
    TooLarge,
    #[error("variations are nested deeper than the limit of {MAX_VARIATION_DEPTH}")]
    TooDeep,
    #[error("the game has more tags than the limit of {MAX_TAGS}")]
    TooManyTags,
    #[error("the game is larger than the limit of {MAX_GAME_BYTES} bytes and does not end, so the rest is not read")]
    Endless,
}

impl PgnFault {
    fn ends_file(&self) -> bool {
        matches!(self, Self::Endless) || matches!(self, Self::Text(error) if error.line().is_none())
    }
}
