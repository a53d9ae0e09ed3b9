//! Exercises as a coach hands them out: on paper, or as a study.

mod diagram;
pub mod study;
pub mod worksheet;

use crate::adviser::exercises::Exercise;
use crate::cards::{CardId, words};
use crate::game::Deck;

/// With more cards than these, a title counts them.
const MOST_NAMED: usize = 4;

/// The cards of a series, in the order in which they first come.
fn cards_of(series: &[Exercise]) -> Vec<CardId> {
    let mut cards = Vec::new();
    for exercise in series {
        if !cards.contains(&exercise.card) {
            cards.push(exercise.card);
        }
    }
    cards
}

fn title(series: &[Exercise], deck: &Deck) -> String {
    let names: Vec<_> = cards_of(series).into_iter().map(|card| deck.name(card)).collect();
    if names.len() > MOST_NAMED { format!("{} chess patterns", names.len()) } else { words::join(&names, "and") }
}
