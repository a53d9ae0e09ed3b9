//! A card's identity, level and kind.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::catalogue::{self, Card, CardText, IDS};
use super::names::{self, NameError};
use super::need::Need;
use super::{Pattern, own};

/// One card. Built-in cards come first, by family and then as they are listed; a deck's own follow, as it defines them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId {
    /// The number of the [`OwnCards`](super::OwnCards) that define it; none for a built-in card.
    pub(super) shelf: Option<NonZeroU32>,
    pub(super) place: u16,
}

impl CardId {
    /// How many cards are built in.
    pub const COUNT: usize = IDS.1;

    /// Every built-in card, in deck order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..Self::COUNT).map(Self::built_in)
    }

    const fn built_in(index: usize) -> Self {
        Self { shelf: None, place: index as u16 }
    }

    pub(super) const fn own(shelf: NonZeroU32, place: usize) -> Self {
        Self { shelf: Some(shelf), place: place as u16 }
    }

    /// The built-in card with exactly this id.
    pub const fn from_id(id: &str) -> Option<Self> {
        let (ids, mut index) = (&IDS.0, 0);
        while index < Self::COUNT {
            if is_same(ids[index], id.as_bytes()) {
                return Some(Self::built_in(index));
            }
            index += 1;
        }
        None
    }

    /// The card with an id written in the source. In a constant, a wrong id fails the build.
    pub const fn of(id: &str) -> Self {
        Self::from_id(id).expect("no card has this id")
    }

    /// Reads a built-in card's id, name or alias as a person would write it.
    pub fn parse(text: &str) -> Result<Self, NameError> {
        names::look_up(text)
    }

    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self::built_in(index)) } else { None }
    }

    /// Its place among the built-in cards; none for a deck's own.
    pub const fn index(self) -> Option<usize> {
        if self.is_own() { None } else { Some(self.place as usize) }
    }

    /// Whether a deck file or a record defines it.
    pub const fn is_own(self) -> bool {
        self.shelf.is_some()
    }

    #[inline]
    pub(super) fn with_entry<T>(self, read: impl FnOnce(&Card) -> T) -> T {
        match self.shelf {
            None => read(catalogue::card(self)),
            Some(shelf) => own::with_entry(shelf, self.place.into(), read),
        }
    }

    pub fn text(self) -> Arc<CardText> {
        self.with_entry(|card| Arc::clone(&card.text))
    }

    fn words(self, pick: fn(&CardText) -> &str) -> Cow<'static, str> {
        if self.is_own() { pick(&self.text()).to_owned().into() } else { pick(&catalogue::card(self).text).into() }
    }

    pub fn id(self) -> Cow<'static, str> {
        self.words(|text| &text.id)
    }

    pub fn name(self) -> Cow<'static, str> {
        self.words(|text| &text.name)
    }

    pub fn family(self) -> &'static str {
        self.with_entry(|card| card.family)
    }

    pub fn level(self) -> Level {
        self.with_entry(|card| card.text.level)
    }

    pub fn kind(self) -> Kind {
        self.with_entry(|card| card.text.kind)
    }

    /// Whether the pattern belongs to neither side, like an open file.
    pub fn is_neutral(self) -> bool {
        self.with_entry(|card| card.text.neutral)
    }

    /// Its steps, if it is stated in the pattern language.
    pub fn pattern(self) -> Option<Pattern> {
        self.with_entry(|card| card.pattern().cloned())
    }

    /// What it cannot do without. A card with none needs nothing that a game can run out of.
    pub fn needs(self) -> Vec<Need> {
        self.with_entry(Card::needs)
    }

    /// Whether the referee can judge it. An own card without a pattern is settled by the players.
    pub fn is_judged(self) -> bool {
        !self.is_own() || self.with_entry(|card| card.text.pattern.is_some())
    }
}

const fn is_same(one: &[u8], other: &[u8]) -> bool {
    let mut at = 0;
    while one.len() == other.len() && at < one.len() && one[at] == other[at] {
        at += 1;
    }
    at == one.len() && at == other.len()
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.id())
    }
}

impl fmt::Debug for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.id())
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
        serializer.serialize_str(&self.id())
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
