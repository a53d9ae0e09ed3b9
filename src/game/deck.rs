//! The cards in use: built-in ones, with the words that a printed deck gives them, and the deck's own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cards::speech::{self, Face, Unheard, Utterance};
use crate::cards::{CardId, CardSet, Level, NameError, OwnCards, words};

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
    pub fn limited_to(self, level: Level) -> Self {
        self.keeping(|card| card.level() <= level)
    }

    /// Those of `cards` that this deck has, under another title.
    pub fn part(self, title: &str, cards: CardSet) -> Self {
        Self { title: Some(title.to_owned()), ..self.keeping(|card| cards.contains(card)) }
    }

    /// This deck without the cards that only players can settle, and a notice if it had any.
    pub fn for_an_engine(self) -> (Self, Option<String>) {
        let notice = self.unjudged_notice(self.cards);
        (self.keeping(CardId::is_judged), notice)
    }

    /// Says which of these cards an engine leaves out, if any.
    pub fn unjudged_notice(&self, cards: CardSet) -> Option<String> {
        let unjudged = cards.own().iter().filter(|card| !card.is_judged());
        self.left_out(unjudged, "only players can judge a card that has no pattern")
    }

    /// Says which of its own cards a level leaves out, if any. Whoever brings them expects to meet them.
    pub fn level_notice(&self, level: Level) -> Option<String> {
        let harder = self.cards.own().iter().filter(|card| card.level() > level);
        self.left_out(harder, &format!("the game's level is {level}"))
    }

    fn left_out(&self, cards: impl Iterator<Item = CardId>, why: &str) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let mut names: Vec<String> = cards.map(|card| format!("\"{}\" ({card})", self.name(card))).collect();
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED - 1.., [format!("{} more", names.len() + 1 - MOST_NAMED)]);
        }
        let verb = if names.len() == 1 { "is" } else { "are" };
        (!names.is_empty()).then(|| format!("{} {verb} left out, since {why}", words::join(&names, "and")))
    }

    /// Own cards get the ids that a record of just these cards gives them.
    fn keeping(self, keeps: impl Fn(CardId) -> bool) -> Self {
        let cards: CardSet = self.cards.iter().filter(|&card| keeps(card)).collect();
        let own = self.own.among(cards);
        Self { cards, ..self }.with_own(own)
    }

    /// This deck's built-in cards and its words for them, with other cards of its own.
    pub fn with_own(self, own: OwnCards) -> Self {
        Self { cards: self.cards.built_in() | own.cards(), own, ..self }
    }

    pub fn own_cards(&self) -> &OwnCards {
        &self.own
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
        let is_meant = |name: &str| if wanted.is_empty() { name == text.trim() } else { letters(name) == wanted };
        let by_id = self.own.by_id(text.trim()).filter(|card| card.is_own());
        let renamed = || self.names.iter().find(|(_, name)| is_meant(name)).map(|(&card, _)| card);
        let own = |words: fn(CardId) -> Cow<'static, str>| self.cards.own().iter().find(|&card| is_meant(&words(card)));
        if let Some(card) = by_id.or_else(renamed).or_else(|| own(CardId::name)).or_else(|| own(CardId::id)) {
            return Ok(card);
        }
        match (CardId::parse(text), self.own.look_up(text)) {
            (Ok(card), _) if self.cards.contains(card) => Ok(card),
            (_, Some(Ok(card))) | (Ok(card), _) => Ok(card),
            (built_in, Some(Err(NameError::Unknown { suggestions, .. }))) if suggestions.is_empty() => built_in,
            (built_in, own) => own.unwrap_or(built_in),
        }
    }

    /// The cards of a list with commas, in its order. `-` or nothing is the empty list; a card twice is an error.
    pub fn find_all(&self, list: &str) -> Result<Vec<CardId>, NameError> {
        let mut seen = CardSet::EMPTY;
        let cards = list.split(',').filter(|name| !matches!(name.trim(), "" | "-")).map(|name| {
            let card = self.find(name)?;
            if seen.insert(card) { Ok(card) } else { Err(NameError::Twice(card)) }
        });
        cards.collect()
    }

    /// What the attacker means by a card's name or by a sentence. The card need not be in the deck.
    pub fn hear(&self, text: &str) -> Result<Utterance, Unheard> {
        let face = |card| Face { card, name: self.names.get(&card).map(String::as_str), phrase: self.phrase(card) };
        let faces = (CardSet::ALL | self.cards).iter().map(face);
        let heard = self.find(text).map(Utterance::from).or_else(|not_a_name| speech::hear(text, faces, not_a_name))?;
        Ok(heard.among(self.cards))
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
