//! A table as the text of its saved file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hand::{Sorting, read_pile};
use super::settings::checked_seats;
use super::{Seat, Table, TableError};
use crate::cards::CardId;
use crate::chess::{ByColor, Color};
use crate::game::{Deck, Game};

/// The version of saved games that is written, and the highest that is read.
const SAVED_FORMAT: u32 = 1;

/// Read first and alone, since a later format may differ in everything else.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    revision: u64,
    white: SavedSide,
    black: SavedSide,
    contested: bool,
    draw_offer: Option<Color>,
    /// The text of a deck file, if the deck has its own names or phrases.
    deck: Option<String>,
    /// PGN.
    record: String,
}

#[derive(Serialize, Deserialize)]
struct SavedSide {
    seat: Seat,
    auto_sort: bool,
    /// The pile of each card that the player has placed.
    piles: BTreeMap<String, String>,
}

impl SavedSide {
    fn sorting(&self) -> Result<Sorting, TableError> {
        let read = |(card, pile): (&String, &String)| {
            Ok::<_, TableError>((CardId::parse(card).map_err(TableError::bad_input)?, read_pile(pile)?))
        };
        Ok(Sorting { automatic: self.auto_sort, placed: self.piles.iter().map(read).collect::<Result<_, _>>()? })
    }
}

impl Table {
    pub(super) fn to_saved(&self) -> String {
        let side = |side: Color| SavedSide {
            seat: self.seats[side].clone(),
            auto_sort: self.sorting[side].automatic,
            piles: self.sorting[side]
                .placed
                .iter()
                .map(|(card, pile)| (card.to_string(), pile.id().to_owned()))
                .collect(),
        };
        let has_own_texts =
            CardId::all().any(|card| self.deck.name(card) != card.name() || self.deck.phrase(card).is_some());
        let saved = Saved {
            format: SAVED_FORMAT,
            revision: self.revision,
            white: side(Color::White),
            black: side(Color::Black),
            contested: self.contested,
            draw_offer: self.draw_offer,
            deck: has_own_texts.then(|| self.deck.to_toml()),
            record: self.game.to_pgn().to_string(),
        };
        serde_json::to_string_pretty(&saved).expect("strings and numbers are JSON") + "\n"
    }

    /// The open card, if there is one, is not yet judged.
    pub(super) fn from_saved(text: &str) -> Result<Self, TableError> {
        let Version { format } = serde_json::from_str(text).map_err(TableError::bad_input)?;
        if !(1..=SAVED_FORMAT).contains(&format) {
            return Err(TableError::BadInput(format!(
                "it has format {format}, and this version reads format {SAVED_FORMAT}"
            )));
        }
        let saved: Saved = serde_json::from_str(text).map_err(TableError::bad_input)?;
        let game = Game::from_text(&saved.record).map_err(TableError::bad_input)?;
        let deck = saved.deck.as_deref().map(Deck::parse).transpose().map_err(TableError::bad_input)?;
        let sorting = ByColor::new(saved.white.sorting()?, saved.black.sorting()?);
        let seats = checked_seats(ByColor::new(saved.white.seat, saved.black.seat))?;
        Ok(Self {
            revision: saved.revision,
            sorting,
            contested: saved.contested,
            draw_offer: saved.draw_offer,
            ..Self::seated(game, seats, deck.unwrap_or_default())
        })
    }
}
