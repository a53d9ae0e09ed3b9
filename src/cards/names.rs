//! Finds the card that a person means.

use std::collections::HashMap;

use once_cell::sync::Lazy;
use thiserror::Error;

use super::{CardId, CardSet};

const MOST_SUGGESTIONS: usize = 3;
/// Suggestions this much less alike than the best one are left out.
const SUGGESTION_SPREAD: f64 = 0.15;
/// How alike a name counts that contains what was typed, on a scale from 0 to 1.
const LIKENESS_OF_A_PART: f64 = 0.7;
/// The letters of a name that are compared and quoted. The longest card name has under half as many.
const LONGEST_NAME: usize = 80;

/// American and other common spellings, and the deck's own.
const SPELLINGS: [(&str, &str); 6] = [
    ("color", "colour"),
    ("center", "centre"),
    ("defense", "defence"),
    ("ized", "ised"),
    ("checkmate", "mate"),
    ("7th", "seventh"),
];

/// A word that names no card, level or kind.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NameError {
    #[error("there is no card named {name:?}; {}", offer(suggestions))]
    Unknown { name: String, suggestions: Vec<CardId> },
    #[error("a card's name is missing")]
    Empty,
    #[error("the card {0} is listed twice")]
    Twice(CardId),
    #[error("there is no level {0:?}; the levels are beginner, intermediate and expert")]
    Level(String),
    #[error("there is no kind {0:?}; the kinds are is, could and past")]
    Kind(String),
}

fn offer(suggestions: &[CardId]) -> String {
    format!("did you mean {}?", super::words::join(suggestions, "or"))
}

static BY_NAME: Lazy<HashMap<String, CardId>> =
    Lazy::new(|| CardId::all().flat_map(|card| spellings(card).map(move |name| (name, card))).collect());

fn spellings(card: CardId) -> impl Iterator<Item = String> {
    let text = card.text();
    [&text.id, &text.name].into_iter().chain(&text.aliases).map(|name| normalise(name)).collect::<Vec<_>>().into_iter()
}

/// Keeps letters and digits only, in lower case, without accents and in the deck's spelling.
fn normalise(name: &str) -> String {
    let letters = name.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).map(without_accent);
    SPELLINGS.iter().fold(letters.take(LONGEST_NAME).collect(), |name: String, (from, to)| name.replace(from, to))
}

fn without_accent(letter: char) -> char {
    match letter {
        'á' | 'à' | 'â' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'ó' | 'ò' | 'ô' => 'o',
        'ć' | 'č' => 'c',
        other => other,
    }
}

pub(super) fn look_up(text: &str) -> Result<CardId, NameError> {
    if text.trim().is_empty() {
        return Err(NameError::Empty);
    }
    let name = normalise(text);
    let find = |name: &str| BY_NAME.get(name).copied();
    let other_number = || name.strip_suffix('s').and_then(find).or_else(|| find(&format!("{name}s")));
    find(&name).or_else(other_number).ok_or_else(|| NameError::Unknown {
        name: text.trim().chars().take(LONGEST_NAME).collect(),
        suggestions: nearest(&name),
    })
}

fn nearest(name: &str) -> Vec<CardId> {
    let likeness = |known: String| {
        let longer = name.chars().count().max(known.chars().count());
        let edits = 1.0 - strsim::osa_distance(name, &known) as f64 / longer as f64;
        if known.contains(name) { LIKENESS_OF_A_PART + edits * (1.0 - LIKENESS_OF_A_PART) } else { edits }
    };
    let mut ranked: Vec<_> =
        CardId::all().map(|card| (spellings(card).map(likeness).fold(0.0, f64::max), card)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = ranked.first().map_or(0.0, |best| best.0 - SUGGESTION_SPREAD);
    ranked.iter().take(MOST_SUGGESTIONS).filter(|near| near.0 >= least).map(|near| near.1).collect()
}

/// Reads cards separated by commas, in their order. `-` or nothing is the empty list; a card twice is an error.
pub fn parse_list(text: &str) -> Result<Vec<CardId>, NameError> {
    if text.trim() == "-" {
        return Ok(Vec::new());
    }
    let mut seen = CardSet::EMPTY;
    let cards = text.split(',').filter(|name| !name.trim().is_empty()).map(|name| {
        let card = look_up(name)?;
        if seen.insert(card) { Ok(card) } else { Err(NameError::Twice(card)) }
    });
    cards.collect()
}
