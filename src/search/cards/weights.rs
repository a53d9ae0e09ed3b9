//! What self-play has taught about the card game: `tables/card_play.toml`.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;

use crate::cards::{CardId, CardSet, own};

pub const TERMS: usize = 14;
/// A card with this rate is as likely as not to get its chance.
const EVEN_CHANCE_RATE: f32 = 0.1;
/// What is assumed of a card in Rust that self-play has not yet counted.
const UNKNOWN_RATE: f32 = 0.01;
pub const NETWORK_TERM: usize = 0;
pub const PLAIN_TERM: usize = 8;

/// The terms of the evaluation, in the order of [`Outlook::terms`](super::Outlook::terms). The table explains each.
pub const TERM_NAMES: [&str; TERMS] = [
    "network",
    "card",
    "first_ready",
    "ready",
    "pawn",
    "piece_point",
    "waiting_piece",
    "captive",
    "network_without_cards",
    "blow_at_king",
    "king_attacker",
    "line_to_king",
    "shelter_pawn",
    "piece_at_home",
];

/// The weights of the evaluation, and how often each card is valid.
#[derive(Clone, Debug)]
pub struct Learnt {
    /// In centipawns for one whole unit of each term; the network's unit is a pawn.
    pub weights: [i32; TERMS],
    rates: Vec<f32>,
}

#[derive(serde::Deserialize)]
struct File {
    weights: BTreeMap<String, i32>,
    rates: BTreeMap<String, f32>,
}

impl Learnt {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: Lazy<Learnt> = Lazy::new(|| {
            let file: File =
                toml::from_str(include_str!("../../../tables/card_play.toml")).expect("the table is valid");
            let rate = |card: CardId| file.rates.get(&*card.id()).copied().unwrap_or_else(|| guessed_rate(card));
            let rates = (0..).map_while(CardId::from_index).map(rate).collect();
            Learnt { weights: TERM_NAMES.map(|name| file.weights[name]), rates }
        });
        &BUILT_IN
    }

    /// The share of a card game's positions in which a card is valid. That of a deck's own card is estimated.
    pub fn rate(&self, card: CardId) -> f32 {
        card.index().map_or_else(|| own::rate(card), |index| self.rates[index])
    }

    /// How many of these cards will be valid at some time. Most mates and rare tactics never are.
    pub fn expected_useful(&self, cards: CardSet) -> f32 {
        cards.iter().map(|card| self.rate(card) / (self.rate(card) + EVEN_CHANCE_RATE)).sum()
    }

    /// How many of these cards are valid in an average position.
    pub fn expected_valid(&self, cards: CardSet) -> f32 {
        cards.iter().map(|card| self.rate(card)).sum()
    }
}

fn guessed_rate(card: CardId) -> f32 {
    card.pattern().map_or(UNKNOWN_RATE, |pattern| own::estimated_rate(&pattern))
}
