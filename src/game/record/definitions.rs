//! The tag that defines a game's own cards, so that its record opens without the deck file.

use crate::cards::own::Definition;
use crate::cards::{CardSet, OwnCards};
use crate::formats::text::TextError;
use crate::game::MAX_DECK_BYTES;

pub(super) const TAG: &str = "CardDefinitions";
/// Whatever a deck file can define fits, though JSON needs more quotes and escapes.
const MAX_BYTES: usize = 2 * MAX_DECK_BYTES;

/// A JSON array, whose objects have the keys of a deck file's `[[card]]`.
pub(super) fn write(cards: CardSet) -> String {
    let definitions: Vec<Definition> = cards.iter().map(Definition::of).collect();
    serde_json::to_string(&definitions).expect("a definition has only strings as keys")
}

pub(super) fn read(text: &str) -> Result<OwnCards, String> {
    if text.len() > MAX_BYTES {
        return Err(TextError::TooLarge(MAX_BYTES).to_string());
    }
    let definitions: Vec<Definition> = serde_json::from_str(text).map_err(|error| error.to_string())?;
    OwnCards::new(&definitions).map_err(|error| error.to_string())
}
