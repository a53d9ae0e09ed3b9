//! Finds the card that a person means.

use std::collections::HashMap;

use once_cell::sync::{Lazy, OnceCell};
use thiserror::Error;

use super::{CardId, CardSet};

const MOST_SUGGESTIONS: usize = 3;
/// So many of the cards that a word fits are named.
const MOST_FITTING: usize = 12;
/// Suggestions this much less alike than the best one are left out.
const SUGGESTION_SPREAD: f64 = 0.15;
/// How alike a name counts that contains what was typed, on a scale from 0 to 1.
const LIKENESS_OF_A_PART: f64 = 0.7;
/// A name that is less alike than this is too far-fetched to suggest.
const LEAST_LIKENESS: f64 = 0.68;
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
/// Words that people put into a name or leave out of it.
const FILLERS: [&str; 7] = ["a", "an", "the", "of", "on", "in", "s"];
const ENDINGS: [&str; 4] = ["ing", "al", "ed", "e"];
const SHORTEST_STEM: usize = 3;

/// A word that names no card, level or kind.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NameError {
    #[error("there is no card named {name:?}; {}", offer(suggestions))]
    Unknown { name: String, suggestions: Vec<CardId> },
    #[error("{name:?} fits several cards; {}", offer(&cards[..cards.len().min(MOST_FITTING)]))]
    Ambiguous { name: String, cards: Vec<CardId> },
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
    if suggestions.is_empty() {
        return "\"cardsharp cards\" lists the deck".to_owned();
    }
    format!("did you mean {}?", super::words::join(suggestions, "or"))
}

static BUILT_IN: Lazy<Names> = Lazy::new(|| Names::of(CardSet::ALL));

/// The ids, names and aliases of some cards.
pub(super) struct Names {
    cards: CardSet,
    by_name: HashMap<String, CardId>,
    by_stems: OnceCell<Vec<(Vec<String>, CardId)>>,
}

fn names(card: CardId) -> impl Iterator<Item = String> {
    let text = card.text();
    [text.id.clone(), text.name.clone()].into_iter().chain(text.aliases.clone())
}

fn spellings(card: CardId) -> impl Iterator<Item = String> {
    names(card).map(|name| normalise(&name))
}

/// The words that matter, without their endings: "removal of the guard" has those of "removing the guard".
fn stems(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).map(normalise);
    words.filter(|word| !word.is_empty() && !FILLERS.contains(&word.as_str())).map(|word| stem(&word)).collect()
}

pub(super) fn stem(word: &str) -> String {
    fn without<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
        word.strip_suffix(ending).filter(|rest| rest.len() >= SHORTEST_STEM)
    }
    let singular = without(word, "s").unwrap_or(word);
    let mut letters: Vec<char> =
        ENDINGS.iter().find_map(|ending| without(singular, ending)).unwrap_or(singular).chars().collect();
    // "Pinned" is "pin".
    letters.dedup();
    letters.into_iter().collect()
}

/// Keeps letters and digits only, in lower case, without accents and in the deck's spelling.
pub(super) fn normalise(name: &str) -> String {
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
    BUILT_IN.look_up(text)
}

impl Names {
    pub fn of(cards: CardSet) -> Self {
        let spelt = cards.iter().flat_map(|card| spellings(card).map(move |name| (name, card)));
        Self { cards, by_name: spelt.filter(|(name, _)| !name.is_empty()).collect(), by_stems: OnceCell::new() }
    }

    pub fn look_up(&self, text: &str) -> Result<CardId, NameError> {
        if text.trim().is_empty() {
            return Err(NameError::Empty);
        }
        let name = normalise(text);
        let find = |name: &str| self.by_name.get(name).copied();
        let other_number = || name.strip_suffix('s').and_then(find).or_else(|| find(&format!("{name}s")));
        if let Some(card) = find(&name).or_else(other_number) {
            return Ok(card);
        }
        let quoted: String = text.trim().chars().take(LONGEST_NAME).collect();
        let wanted = stems(&quoted).concat();
        if let [card] = self.with_stems(|stems| stems.concat() == wanted)[..] {
            return Ok(card);
        }
        let is_part = |stems: &[String]| {
            (1..=stems.len()).any(|length| stems.windows(length).any(|words| words.concat() == wanted))
        };
        match self.with_stems(is_part) {
            cards if cards.len() > 1 => Err(NameError::Ambiguous { name: quoted, cards }),
            cards if cards.is_empty() => {
                Err(NameError::Unknown { suggestions: self.nearest(&name, &quoted), name: quoted })
            }
            suggestions => Err(NameError::Unknown { name: quoted, suggestions }),
        }
    }

    fn nearest(&self, name: &str, text: &str) -> Vec<CardId> {
        let likeness = |known: String| {
            let longer = name.chars().count().max(known.chars().count());
            let edits = 1.0 - strsim::osa_distance(name, &known) as f64 / longer as f64;
            if !name.is_empty() && known.contains(name) {
                LIKENESS_OF_A_PART + edits * (1.0 - LIKENESS_OF_A_PART)
            } else {
                edits
            }
        };
        let mut ranked: Vec<_> =
            self.cards.iter().map(|card| (spellings(card).map(likeness).fold(0.0, f64::max), card)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = ranked.first().map_or(0.0, |best| best.0 - SUGGESTION_SPREAD).max(LEAST_LIKENESS);
        let mut cards: Vec<CardId> = ranked.iter().filter(|near| near.0 >= least).map(|near| near.1).collect();
        if cards.is_empty() {
            // A name with words added, such as "absolute skewer".
            let words = stems(text);
            cards = self.with_stems(|stems| stems.iter().all(|stem| words.contains(stem)));
        }
        cards.truncate(MOST_SUGGESTIONS);
        cards
    }

    fn with_stems(&self, fits: impl Fn(&[String]) -> bool) -> Vec<CardId> {
        let all = self.by_stems.get_or_init(|| {
            let stemmed = self.cards.iter().flat_map(|card| names(card).map(move |name| (stems(&name), card)));
            stemmed.filter(|(stems, _)| !stems.is_empty()).collect()
        });
        let mut cards: Vec<CardId> = all.iter().filter(|(stems, _)| fits(stems)).map(|&(_, card)| card).collect();
        cards.dedup();
        cards
    }
}
