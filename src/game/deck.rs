//! The cards in use, and the words that a printed deck gives them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cards::{CardId, CardSet, Level, NameError, OwnCards};

/// The default is the full deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    pub(super) title: Option<String>,
    pub(super) cards: CardSet,
    pub(super) own: OwnCards,
    pub(super) names: BTreeMap<CardId, String>,
    pub(super) phrases: BTreeMap<CardId, String>,
}

impl Default for Deck {
    fn default() -> Self {
        Self::full()
    }
}

impl Deck {
    pub fn full() -> Self {
        Self::of(CardSet::ALL)
    }

    pub fn of(cards: CardSet) -> Self {
        Self { title: None, cards, own: OwnCards::behind(cards), names: BTreeMap::new(), phrases: BTreeMap::new() }
    }

    /// This deck's cards of this level and below.
    pub fn limited_to(mut self, level: Level) -> Self {
        self.cards = self.cards.iter().filter(|card| card.level() <= level).collect();
        self
    }

    pub fn cards(&self) -> CardSet {
        self.cards
    }

    /// What a deck file calls itself.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The deck's own name for the card, or else the usual one.
    pub fn name(&self, card: CardId) -> Cow<'_, str> {
        self.names.get(&card).map_or_else(|| card.name(), Cow::from)
    }

    /// The deck's own phrase for the card, if it has one.
    pub fn phrase(&self, card: CardId) -> Option<&str> {
        self.phrases.get(&card).map(String::as_str)
    }

    /// The card that the text names, by this deck's own names first. It need not be in the deck.
    pub fn find(&self, text: &str) -> Result<CardId, NameError> {
        let wanted = letters(text);
        let own = self.names.iter().find(|(_, name)| !wanted.is_empty() && letters(name) == wanted);
        own.map_or_else(|| CardId::parse(text), |(&card, _)| Ok(card))
    }

    /// The cards in drawing order. A seed gives the same order on every machine.
    pub fn shuffled(&self, seed: u64) -> Vec<CardId> {
        // Sorting by the generator's raw output does not depend on how a library shuffles.
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut keyed: Vec<_> = self.cards.iter().map(|card| (random.next_u64(), card)).collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, card)| card).collect()
    }
}

/// A name without its case, spaces and punctuation.
pub(super) fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
