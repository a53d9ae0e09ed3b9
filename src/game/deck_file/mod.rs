//! Deck files: TOML that picks built-in cards, may give each its own name and phrase, and may define new ones.

mod read;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};

use super::Deck;
use crate::formats::text;

/// The highest version of deck files that is read.
pub const DECK_FORMAT: u32 = 2;
/// A deck without cards of its own is still written as version 1.
const FORMAT_OF_OWN_CARDS: u32 = 2;
pub const MAX_DECK_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DeckError {
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for DeckError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(formatter, "deck file {}", path.display())?,
            None => formatter.write_str("deck file")?,
        }
        if let Some(line) = self.line {
            write!(formatter, ", line {line}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}

impl Deck {
    pub fn load(path: &Path) -> Result<Self, DeckError> {
        let unreadable = |message: String| DeckError { path: None, line: None, message };
        text::open(path)
            .map_err(|error| unreadable(error.cause.to_string()))
            .and_then(|file| text::read_to_string(file, MAX_DECK_BYTES).map_err(|error| unreadable(error.to_string())))
            .and_then(|text| Self::parse(&text))
            .map_err(|error| DeckError { path: Some(path.to_owned()), ..error })
    }
}
