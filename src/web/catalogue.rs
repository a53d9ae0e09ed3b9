//! The cards' texts, and the diagrams of their examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::{ApiError, App};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, Spoken};
use crate::chess::History;
use crate::formats::positions;
use crate::table::Marks;

fn example(card: CardId) -> History {
    positions::parse_line(&card.text().example).expect("every card's example is a position").history
}

pub async fn cards(State(app): State<Arc<App>>) -> Json<Value> {
    let entry = |card: CardId| {
        let text = card.text();
        json!({
            "card": card,
            "name": app.deck.name(card),
            "family": card.family(),
            "level": card.level(),
            "phrase": app.deck.phrase(card).unwrap_or(&text.phrase),
            "plain": text.plain,
            "definition": text.definition,
            "why": text.why,
            "aliases": text.aliases,
            "in_deck": app.deck.cards().contains(card),
            "fen": example(card).position().to_string(),
        })
    };
    Json(json!({"cards": CardId::all().map(entry).collect::<Vec<_>>()}))
}

pub async fn diagrams(State(app): State<Arc<App>>) -> Result<Json<Value>, ApiError> {
    Ok(Json(app.diagrams.get_or_try_init(|| app.analyse(mark_examples)).await?.clone()))
}

fn mark_examples() -> Value {
    let mut referee = Referee::new();
    let marked = |card| {
        let judgement = referee.judge(&example(card), card, &Spoken::default());
        (card, judgement.claims.first().map(Marks::of_claim).unwrap_or_default())
    };
    json!({"marks": CardId::all().map(marked).collect::<BTreeMap<_, _>>()})
}
