//! The cards' texts, and the diagrams of their examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::games::Named;
use super::{ApiError, App, off_thread};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, CardSet, Level, Spoken};
use crate::chess::History;
use crate::formats::positions;
use crate::game::Deck;
use crate::table::Marks;

#[derive(Serialize)]
pub struct Catalogue {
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

impl Catalogue {
    /// Every built-in card, and the deck's own.
    fn of(deck: &Deck) -> Self {
        Self { title: deck.title().map(str::to_owned), cards: entries(CardSet::ALL | deck.cards(), deck) }
    }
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

pub async fn cards(State(app): State<Arc<App>>) -> Result<Json<Catalogue>, ApiError> {
    Ok(Json(off_thread(move || Catalogue::of(&app.deck)).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeckFile {
    deck: String,
}

/// Nothing is kept: whoever uses the deck sends it again.
pub async fn cards_of_file(
    State(app): State<Arc<App>>,
    body: Result<Json<DeckFile>, JsonRejection>,
) -> Result<Json<Catalogue>, ApiError> {
    let file = body?.0;
    let read = move || Deck::parse(&file.deck).map(|deck| Catalogue::of(&deck));
    Ok(Json(app.analyse(move |_| read()).await?.map_err(ApiError::bad_input)?))
}

pub async fn cards_of_game(Named(room): Named) -> Result<Json<Catalogue>, ApiError> {
    let deck = room.with(|sitting| Ok(sitting.table()?.deck().clone())).await?;
    Ok(Json(off_thread(move || Catalogue::of(&deck)).await?))
}

pub async fn diagrams(State(app): State<Arc<App>>) -> Result<Json<Value>, ApiError> {
    let cards = CardSet::ALL | app.deck.cards();
    Ok(Json(app.diagrams.get_or_try_init(|| app.analyse(move |_| mark_examples(cards))).await?.clone()))
}

fn mark_examples(cards: CardSet) -> Value {
    let mut referee = Referee::new();
    json!({"marks": cards.iter().map(|card| (card, marks(&mut referee, card))).collect::<BTreeMap<_, _>>()})
}
