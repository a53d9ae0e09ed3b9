//! A card of the deck.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use super::Error;
use crate::cards::{CardId, CardSet, CardText, OwnCards};

/// A card, parsed from its id, name or alias. It is displayed as its id. A [`Deck`](crate::Deck) may have more.
///
/// ```
/// let card: cardsharp::Card = "Backward Pawn".parse()?;
/// assert_eq!(card.id(), "backward-pawn");
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(pub(super) CardId);

impl Card {
    /// Every built-in card.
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

    /// Whether the referee can judge it. A deck's own card without a pattern is settled by the players.
    pub fn is_judged(self) -> bool {
        self.0.is_judged()
    }

    /// A card that outlives its deck.
    pub(super) fn lasting(card: CardId) -> Self {
        Self(card).text();
        Self(card)
    }

    fn text(self) -> &'static CardText {
        static KEPT: Mutex<BTreeMap<CardId, (&CardText, OwnCards)>> = Mutex::new(BTreeMap::new());
        let keep = || (&**Box::leak(Box::new(self.0.text())), OwnCards::behind(CardSet::EMPTY.with(self.0)));
        KEPT.lock().unwrap_or_else(PoisonError::into_inner).entry(self.0).or_insert_with(keep).0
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
