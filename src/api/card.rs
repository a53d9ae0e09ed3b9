//! A card of the deck.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::Error;
use crate::cards::{CardId, CardText};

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
        &self.text().id
    }

    /// The name printed on the card.
    pub fn name(self) -> &'static str {
        &self.text().name
    }

    /// The pattern in one sentence that a child can follow.
    pub fn plain(self) -> &'static str {
        &self.text().plain
    }

    /// What makes the card valid.
    pub fn definition(self) -> &'static str {
        &self.text().definition
    }

    fn text(self) -> &'static CardText {
        static TEXTS: Lazy<Vec<Arc<CardText>>> = Lazy::new(|| CardId::all().map(CardId::text).collect());
        &TEXTS[self.0.index().expect("the card is built in")]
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
