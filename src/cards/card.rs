//! A card's identity, level and kind.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::catalogue::{self, CardText};
use super::families::FAMILIES;
use super::names::{self, NameError};

/// One card of the deck. Cards are ordered by family, and within it as its detectors are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(u8);

impl CardId {
    /// How many cards the deck has.
    pub const COUNT: usize = {
        let (mut count, mut family) = (0, 0);
        while family < FAMILIES.len() {
            count += FAMILIES[family].detectors.len();
            family += 1;
        }
        assert!(count <= 1 << u8::BITS, "the deck has outgrown CardId and CardSet");
        count
    };

    /// Every card, in deck order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT).map(|index| Self(index as u8))
    }

    /// The card with exactly this id.
    pub const fn from_id(id: &str) -> Option<Self> {
        let (mut index, mut family) = (0, 0);
        while family < FAMILIES.len() {
            let detectors = FAMILIES[family].detectors;
            let mut place = 0;
            while place < detectors.len() {
                if is_named_after(detectors[place].name, id) {
                    return Some(Self((index + place) as u8));
                }
                place += 1;
            }
            index += detectors.len();
            family += 1;
        }
        None
    }

    /// The card with an id written in the source. In a constant, a wrong id fails the build.
    pub const fn of(id: &str) -> Self {
        Self::from_id(id).expect("no card has this id")
    }

    /// Reads an id, name or alias as a person would write it.
    pub fn parse(text: &str) -> Result<Self, NameError> {
        names::look_up(text)
    }

    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn text(self) -> &'static CardText {
        &catalogue::card(self).text
    }

    pub fn id(self) -> &'static str {
        &self.text().id
    }

    pub fn name(self) -> &'static str {
        &self.text().name
    }

    pub fn family(self) -> &'static str {
        catalogue::card(self).family
    }

    pub fn level(self) -> Level {
        self.text().level
    }

    pub fn kind(self) -> Kind {
        self.text().kind
    }

    /// Whether the pattern belongs to neither side, like an open file.
    pub fn is_neutral(self) -> bool {
        self.text().neutral
    }
}

const fn is_named_after(function: &str, id: &str) -> bool {
    let (function, id) = (function.as_bytes(), id.as_bytes());
    if function.len() != id.len() {
        return false;
    }
    let mut at = 0;
    while at < id.len() {
        let letter = if function[at] == b'_' { b'-' } else { function[at] };
        if letter != id[at] {
            return false;
        }
        at += 1;
    }
    true
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Debug for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl FromStr for CardId {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::parse(text)
    }
}

impl Serialize for CardId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// Who is expected to know a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Beginner,
    Intermediate,
    Expert,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Intermediate => "intermediate",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = NameError;

    /// Reads a level's name or its first letter, in any case.
    fn from_str(text: &str) -> Result<Self, NameError> {
        let word = text.trim().to_lowercase();
        let found = Self::ALL.into_iter().find(|level| word == level.name() || word == level.name()[..1]);
        found.ok_or_else(|| NameError::Level(text.to_owned()))
    }
}

/// What sort of claim a card makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Something stands on the board.
    Is,
    /// A side has a move that does something.
    Could,
    /// Something happened in this game.
    Past,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Is, Self::Could, Self::Past];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Is => "is",
            Self::Could => "could",
            Self::Past => "past",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let found = Self::ALL.into_iter().find(|kind| text.trim().eq_ignore_ascii_case(kind.name()));
        found.ok_or_else(|| NameError::Kind(text.to_owned()))
    }
}
