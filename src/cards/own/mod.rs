//! Cards that a deck file or a record defines.

mod definition;
pub(super) mod persons;
mod rate;
mod register;

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

pub use self::definition::{Definition, DefinitionError, MAX_NAME_CHARS, MAX_PHRASE_CHARS, tidy};
pub use self::rate::estimated_rate;
use self::register::Shelf;
pub use self::register::{LINGERING_DECKS, decks_in_memory};
use super::catalogue::{self, Card};
use super::names::Names;
use super::{CardId, CardSet, Context, NameError};

/// The most cards that one deck may define.
pub const MAX_OWN_CARDS: usize = 500;
/// The family of every such card.
const FAMILY: &str = "own";

/// The cards that one deck defines. Whatever keeps their ids for long must keep this too. The default has none.
#[derive(Clone, Default)]
pub struct OwnCards(Option<Arc<Shelf>>);

impl OwnCards {
    /// The same definitions, in any order, give the same ids for as long as anything holds them.
    pub fn new(definitions: &[Definition]) -> Result<Self, DefinitionError> {
        if let Some(excess) = definitions.get(MAX_OWN_CARDS) {
            return Err(excess.fault("id", format_args!("a deck is limited to {MAX_OWN_CARDS} cards of its own")));
        }
        let mut cards: Vec<Card> = Vec::new();
        for definition in definitions {
            let (text, pattern) = definition.read()?;
            let Err(place) = cards.binary_search_by(|card| card.text.id.cmp(&text.id)) else {
                return Err(definition.fault("id", "it is defined twice"));
            };
            let detect = if pattern.is_some() { catalogue::by_pattern } else { left_to_the_players };
            let pattern = pattern.map(Into::into).unwrap_or_default();
            cards.insert(place, Card { text: Arc::new(text), family: FAMILY, detect, pattern });
        }
        Ok(Self::shelved(cards))
    }

    fn shelved(cards: Vec<Card>) -> Self {
        Self((!cards.is_empty()).then(|| register::shelve(cards)))
    }

    /// The definitions behind the own cards of a set.
    pub fn behind(cards: CardSet) -> Self {
        Self(cards.shelf().map(register::shelf))
    }

    /// Those that are in the set, as a deck's own cards that has no others.
    pub fn among(&self, cards: CardSet) -> Self {
        Self::shelved((self.cards() & cards).iter().map(|card| card.with_entry(Card::clone)).collect())
    }

    pub fn cards(&self) -> CardSet {
        let ids = |shelf: &Shelf| (0..shelf.cards.len()).map(|place| CardId::own(shelf.number, place)).collect();
        self.0.as_deref().map_or(CardSet::EMPTY, ids)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The one of these that a person means by an id, name or alias; none if there are none.
    pub fn look_up(&self, text: &str) -> Option<Result<CardId, NameError>> {
        Some(self.0.as_ref()?.names.get_or_init(|| Names::of(self.cards())).look_up(text))
    }

    /// The card with exactly this id. These come before the built-in ones, which a later version may add to.
    pub fn by_id(&self, id: &str) -> Option<CardId> {
        let own = |shelf: &Shelf| {
            Some(CardId::own(shelf.number, shelf.cards.binary_search_by_key(&id, |card| &card.text.id).ok()?))
        };
        self.0.as_deref().and_then(own).or_else(|| CardId::from_id(id))
    }
}

impl PartialEq for OwnCards {
    fn eq(&self, other: &Self) -> bool {
        self.cards() == other.cards()
    }
}

impl Eq for OwnCards {}

impl fmt::Debug for OwnCards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}

pub(super) fn with_entry<T>(number: NonZeroU32, place: usize, read: impl FnOnce(&Card) -> T) -> T {
    read(&register::shelf(number).cards[place])
}

/// The share of positions in which an own card is thought to be valid; none without a pattern.
pub fn rate(card: CardId) -> f32 {
    let Some((shelf, pattern)) = card.shelf.map(register::shelf).zip(card.pattern()) else { return 0.0 };
    *shelf.rates[usize::from(card.place)].get_or_init(|| estimated_rate(&pattern))
}

fn left_to_the_players(cx: &mut Context) {
    let text = cx.card().text();
    // The plain sentence is shown beside every verdict, and is the definition unless the card has both.
    let terms = if text.plain == text.definition { String::new() } else { format!(" {}", text.definition) };
    cx.undecided(why!("This card has no pattern, so the players settle it.{terms}"));
}
