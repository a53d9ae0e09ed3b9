//! The card texts of `tables/cards`, joined with their detectors on first use.

use std::sync::Arc;

use once_cell::sync::Lazy;
use serde::Deserialize;

use super::families::{FAMILIES, Family};
use super::{CardId, Detector, Kind, Level};

/// A card's entry in its family's table.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardText {
    pub id: String,
    pub name: String,
    pub level: Level,
    pub kind: Kind,
    /// The pattern belongs to neither side.
    #[serde(default)]
    pub neutral: bool,
    #[serde(default)]
    pub aliases: Vec<String>,
    /// The phrase as printed on the card.
    pub phrase: String,
    /// The template that adapts the phrase to the board.
    pub say: String,
    /// The template for a tactic that already stands on the board.
    pub say_standing: Option<String>,
    /// One sentence that a child of eight can follow.
    pub plain: String,
    /// What the detector requires, with every threshold.
    pub definition: String,
    /// Why the pattern matters.
    pub why: String,
    /// A position line in which the card is valid.
    pub example: String,
    /// A position line in which it only just is not.
    pub near_miss: String,
}

pub(super) struct Card {
    pub text: Arc<CardText>,
    pub family: &'static str,
    pub detect: Detector,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    #[serde(default)]
    card: Vec<CardText>,
}

static CARDS: Lazy<Vec<Card>> = Lazy::new(|| FAMILIES.iter().flat_map(cards_of).collect());

pub(super) fn card(id: CardId) -> &'static Card {
    &CARDS[id.index().expect("the card is built in")]
}

/// The tables are compiled in, so a fault here is the build's, and every test shows it.
fn cards_of(family: &Family) -> Vec<Card> {
    let file = format!("tables/cards/{}.toml", family.name);
    let mut texts = toml::from_str::<Table>(family.table).unwrap_or_else(|error| panic!("{file}: {error}")).card;
    let cards = family.detectors.iter().map(|entry| {
        let id = entry.name.replace('_', "-");
        let place = texts.iter().position(|text| text.id == id).unwrap_or_else(|| panic!("{file} lacks {id}"));
        Card { text: Arc::new(texts.swap_remove(place)), family: family.name, detect: entry.detect }
    });
    cards.collect()
}
