//! The card texts of `tables/cards`, joined with their detectors on first use.

use std::sync::Arc;

use once_cell::sync::{Lazy, OnceCell};
use serde::Deserialize;

use super::families::{FAMILIES, Family};
use super::need::Need;
use super::{CardId, Context, Detector, Kind, Level, Pattern};
use crate::chess::{Position, san};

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
    /// Other wordings by which a sentence names the card. One with gaps is heard as a phrase, any other as a name.
    #[serde(default)]
    pub cues: Vec<String>,
    /// The phrase as printed on the card.
    pub phrase: String,
    /// The template that adapts the phrase to the board. Without one, an own card's phrase changes only its persons.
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
    /// The card in the pattern language. A built-in card without one has a detector in Rust.
    pub pattern: Option<String>,
    #[serde(default)]
    pub needs: StatedNeeds,
}

/// What the piles know of a card whose detector is in Rust. Not Anymore rests on all but `sign`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatedNeeds {
    /// Steps in the pattern language, which need no more than the card does.
    pub board: Option<String>,
    /// The card is decided once the game is so many plies old.
    pub plies: Option<usize>,
    /// The game's first move, in SAN.
    pub first_move: Option<String>,
    /// A card that is often on the board just before this one comes true.
    pub sign: Option<String>,
}

impl CardText {
    /// The plain sentence, the definition and why it matters, as far as the card has them.
    pub fn explanation(&self) -> impl Iterator<Item = &str> {
        let plain = if self.plain == self.definition { "" } else { &self.plain };
        [plain, &self.definition, &self.why].into_iter().filter(|text| !text.is_empty())
    }
}

#[derive(Clone)]
pub(super) struct Card {
    pub text: Arc<CardText>,
    pub family: &'static str,
    pub detect: Detector,
    /// A built-in card's is read when it is first needed, which keeps the program's start short.
    pub pattern: OnceCell<Pattern>,
}

impl Card {
    pub fn pattern(&self) -> Option<&Pattern> {
        self.text.pattern.as_ref().and_then(|_| self.steps())
    }

    /// Its pattern, or else the steps that state its needs.
    fn steps(&self) -> Option<&Pattern> {
        let (id, text) = (&self.text.id, self.text.pattern.as_ref().or(self.text.needs.board.as_ref())?);
        Some(self.pattern.get_or_init(|| Pattern::parse(text).unwrap_or_else(|error| panic!("{id}: {error}"))))
    }

    pub fn needs(&self) -> Vec<Need> {
        let StatedNeeds { plies, first_move, .. } = &self.text.needs;
        let first = first_move.as_ref().map(|text| san::parse(&Position::start(), text).expect("a legal first move"));
        let of_board = self.steps().into_iter().flat_map(Pattern::needs).copied();
        of_board.chain(first.map(Need::FirstMove)).chain(plies.map(Need::UndecidedUntil)).collect()
    }
}

/// The detector of every card that has a pattern.
pub(super) fn by_pattern(cx: &mut Context) {
    if let Some(pattern) = cx.card().pattern() {
        pattern.detect(cx);
    }
}

/// The ids of the tables in their order, and their number. They are read while compiling, so that ids can be constants.
#[allow(long_running_const_eval)]
pub(super) const IDS: ([&[u8]; 320], usize) = {
    let (mut ids, mut count, mut family) = ([b"".as_slice(); 320], 0, 0);
    while family < FAMILIES.len() {
        let mut text = FAMILIES[family].table.as_bytes();
        while let [_, rest @ ..] = text {
            if let [b'\n', b'i', b'd', b' ', b'=', b' ', b'"', id @ ..] = text {
                let mut length = 0;
                while id[length] != b'"' {
                    length += 1;
                }
                (ids[count], count) = (id.split_at(length).0, count + 1);
            }
            text = rest;
        }
        family += 1;
    }
    (ids, count)
};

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
    let texts = toml::from_str::<Table>(family.table).unwrap_or_else(|error| panic!("{file}: {error}")).card;
    let cards = texts.into_iter().map(|text| {
        let function = family.detectors.iter().find(|entry| entry.name.replace('_', "-") == text.id);
        assert!(function.is_some() != text.pattern.is_some(), "{file}: {} needs a pattern or a detector", text.id);
        let detect = function.map_or(by_pattern as Detector, |entry| entry.detect);
        Card { text: Arc::new(text), family: family.name, detect, pattern: OnceCell::new() }
    });
    cards.collect()
}
