//! A card of the deck.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::cards::CardId;

/// A card, parsed from its id, name or alias. It is displayed as its id.
///
/// ```
/// let card: cardsharp::Card = "Backward Pawn".parse()?;
/// assert_eq!(card.id(), "backward-pawn");
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(pub(super) CardId);

impl Card {
    /// The whole deck.
    pub fn all() -> impl Iterator<Item = Self> {
        CardId::all().map(Self)
    }

    /// The id that records and JSON use, such as `backward-pawn`.
    pub fn id(self) -> &'static str {
        self.0.id()
    }

    /// The name printed on the card.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// What makes the card valid.
    pub fn definition(self) -> &'static str {
        &self.0.text().definition
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        CardId::parse(text).map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
