//! A table as the text of its saved file.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::access::Access;
use super::hand::{Sorting, read_pile};
use super::offers::Offer;
use super::settings::checked_seats;
use super::{Ruling, Seat, Shown, Table, TableError};
use crate::cards::{CardId, OwnCards};
use crate::chess::{ByColor, Color};
use crate::game::{Deck, Game};
use crate::platform;

/// The highest version of saved games that is read. A game is written in the lowest that can hold it.
const SAVED_FORMAT: u32 = 3;
const FORMAT_OF_OWN_CARDS: u32 = 2;
/// An earlier version would overlook the keys, and open the game to anybody.
const FORMAT_OF_KEYS_AND_PAPER: u32 = 3;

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
    /// The verdict on a contested card that is not yet settled. Those of the others are in the record.
    #[serde(skip_serializing_if = "Option::is_none")]
    ruling: Option<Shown>,
    draw_offer: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take_back_offer: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    access: Option<Access>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<bool>,
    /// The text of a deck file, if the deck has its own names or phrases for built-in cards.
    deck: Option<String>,
    /// PGN, which defines any cards of the deck's own.
    record: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    running_clock: Option<RunningClock>,
    #[serde(default)]
    seed: u64,
}

/// The record has a clock only as it stood at the end of a turn.
#[derive(Serialize, Deserialize)]
struct RunningClock {
    left: Duration,
    at: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct SavedSide {
    seat: Seat,
    auto_sort: bool,
    /// The pile of each card that the player has placed.
    piles: BTreeMap<String, String>,
}

pub(super) fn card_of(own: &OwnCards, id: &str) -> Result<CardId, TableError> {
    own.by_id(id).map_or_else(|| CardId::parse(id), Ok).map_err(TableError::bad_input)
}

impl SavedSide {
    fn sorting(&self, own: &OwnCards) -> Result<Sorting, TableError> {
        let read = |(card, pile): (&String, &String)| Ok::<_, TableError>((card_of(own, card)?, read_pile(pile)?));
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
        let built_in = self.deck.clone().with_own(OwnCards::default());
        let has_own_texts =
            built_in.cards().iter().any(|card| built_in.name(card) != card.name() || built_in.phrase(card).is_some());
        let saved = Saved {
            format: self.saved_format(),
            revision: self.revision,
            seed: self.seed,
            white: side(Color::White),
            black: side(Color::Black),
            contested: self.contested,
            ruling: self.ruling.as_ref().filter(|_| self.contested).map(Ruling::shown),
            draw_offer: self.draw_offer(),
            take_back_offer: self.take_back_offer(),
            access: self.access.clone(),
            hints: self.hints,
            deck: has_own_texts.then(|| built_in.to_toml()),
            record: self.game.to_pgn().to_string(),
            running_clock: self
                .running_time()
                .map(|left| RunningClock { left, at: platform::now() - self.clocks_read.elapsed() }),
        };
        serde_json::to_string_pretty(&saved).expect("strings and numbers are JSON") + "\n"
    }

    fn saved_format(&self) -> u32 {
        if self.access.is_some() || self.game.is_on_paper() {
            FORMAT_OF_KEYS_AND_PAPER
        } else if self.game.own_cards().is_empty() {
            1
        } else {
            FORMAT_OF_OWN_CARDS
        }
    }

    /// The table, and when its running clock was read. The open card, if there is one, is not yet judged.
    pub(super) fn from_saved(text: &str) -> Result<(Self, Option<SystemTime>), TableError> {
        let Version { format } = serde_json::from_str(text).map_err(TableError::bad_input)?;
        if !(1..=SAVED_FORMAT).contains(&format) {
            return Err(TableError::BadInput(format!(
                "it has format {format}, and this version reads up to format {SAVED_FORMAT}"
            )));
        }
        let saved: Saved = serde_json::from_str(text).map_err(TableError::bad_input)?;
        let game = Game::from_text(&saved.record).map_err(TableError::bad_input)?;
        let deck = saved.deck.as_deref().map(Deck::parse).transpose().map_err(TableError::bad_input)?;
        let deck = deck.unwrap_or_else(|| if game.has_cards() { Deck::of(game.pool()) } else { Deck::full() });
        let sorting = ByColor::new(saved.white.sorting(game.own_cards())?, saved.black.sorting(game.own_cards())?);
        let seats = checked_seats(ByColor::new(saved.white.seat, saved.black.seat))?;
        let mut table = Self {
            revision: saved.revision,
            seed: saved.seed,
            sorting,
            contested: saved.contested,
            shown: saved.ruling,
            offer: saved.draw_offer.map(Offer::Draw).or(saved.take_back_offer.map(Offer::TakeBack)),
            access: saved.access,
            hints: saved.hints,
            ..Self::seated(game, seats, &deck)
        };
        if let Some((recorded, clock)) = table.running_time().zip(saved.running_clock.as_ref()) {
            table.charge(recorded.saturating_sub(clock.left));
        }
        Ok((table, saved.running_clock.map(|clock| clock.at)))
    }
}
