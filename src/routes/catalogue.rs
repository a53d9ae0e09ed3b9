//! The cards' texts, and the diagrams of their examples.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Answer, Fault, Request};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, CardSet, Level, Spoken};
use crate::chess::History;
use crate::formats::positions;
use crate::game::Deck;
use crate::table::Marks;

#[derive(Serialize)]
struct Catalogue {
    title: Option<String>,
    cards: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    card: CardId,
    name: String,
    family: &'static str,
    level: Level,
    phrase: String,
    plain: String,
    definition: String,
    why: String,
    aliases: Vec<String>,
    in_deck: bool,
    /// False where the players settle it.
    judged: bool,
    fen: Option<String>,
    /// Only of an own card; those of the built-in ones take a search, and are the same in every deck.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Marks>,
}

pub fn entries(cards: CardSet, deck: &Deck) -> Vec<Entry> {
    let mut referee = None;
    let entry = |card: CardId| {
        let text = card.text();
        Entry {
            card,
            name: deck.name(card).into_owned(),
            family: card.family(),
            level: text.level,
            phrase: deck.phrase(card).unwrap_or(&text.phrase).to_owned(),
            plain: text.plain.clone(),
            definition: text.definition.clone(),
            why: text.why.clone(),
            aliases: text.aliases.clone(),
            in_deck: deck.cards().contains(card),
            judged: card.is_judged(),
            fen: example(card).map(|history| history.position().to_string()),
            marks: card.is_own().then(|| marks(referee.get_or_insert_with(Referee::new), card)),
        }
    };
    cards.iter().map(entry).collect()
}

fn example(card: CardId) -> Option<History> {
    positions::parse_line(&card.text().example).ok().map(|line| line.history)
}

fn marks(referee: &mut Referee, card: CardId) -> Marks {
    let judgement = example(card).map(|history| referee.judge(&history, card, &Spoken::default()));
    judgement.and_then(|judgement| judgement.claims.first().map(Marks::of_claim)).unwrap_or_default()
}

/// Every built-in card, and the deck's own.
pub fn of_deck(deck: &Deck) -> Result<Answer, Fault> {
    Answer::json(&Catalogue {
        title: deck.title().map(str::to_owned),
        cards: entries(CardSet::ALL | deck.cards(), deck),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeckFile {
    deck: String,
}

/// Nothing is kept: whoever uses the deck sends it again.
pub fn of_file(request: &Request) -> Result<Answer, Fault> {
    of_deck(&Deck::parse(&request.read::<DeckFile>()?.deck).map_err(Fault::bad_input)?)
}

pub fn diagrams(deck: &Deck) -> Value {
    let (cards, mut referee) = (CardSet::ALL | deck.cards(), Referee::new());
    json!({"marks": cards.iter().map(|card| (card, marks(&mut referee, card))).collect::<BTreeMap<_, _>>()})
}
