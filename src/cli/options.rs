//! Options that many commands share.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::Failure;
use super::page::Page;
use super::terminal::Paint;
use crate::adviser::known::Known;
use crate::cards::own::Definition;
use crate::cards::{CardId, CardSet, Kind, Level, OwnCards};
use crate::chess::Color;
use crate::game::Deck;
use crate::search::Limits;

#[derive(Args)]
pub struct FormatArgs {
    /// Print one JSON object per line, with moves in UCI form
    #[arg(long)]
    json: bool,
}

impl FormatArgs {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text(Paint::for_stdout()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Text(Paint),
}

impl Format {
    /// One answer, with its line end. Only the form that is asked for is worked out.
    pub(super) fn render<T: Serialize>(self, json: impl FnOnce() -> T, text: impl FnOnce(&mut Page)) -> String {
        match self {
            Self::Json => json_line(&json()),
            Self::Text(paint) => {
                let mut page = Page::new(paint);
                text(&mut page);
                page.finish()
            }
        }
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer has only strings as keys") + "\n"
}

#[derive(Args)]
pub struct DeckArgs {
    /// A deck file, which picks the cards, may give them names and phrases, and may define more
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
}

impl DeckArgs {
    pub fn is_given(&self) -> bool {
        self.deck.is_some()
    }

    pub fn path(&self) -> Option<&Path> {
        self.deck.as_deref()
    }

    pub fn load(&self) -> Result<Deck, Failure> {
        self.deck.as_deref().map_or_else(|| Ok(Deck::full()), |path| Deck::load(path).map_err(Failure::bad_input))
    }
}

#[derive(Args)]
pub(super) struct PatternArgs {
    /// Find only this pattern, written as in a deck file: "at least 2 my knights on rim"
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["deck", "level", "kind"])]
    pattern: Option<String>,
}

impl PatternArgs {
    pub fn is_given(&self) -> bool {
        self.pattern.is_some()
    }

    /// A deck with the pattern as its one card, or else the other.
    pub fn deck_or(&self, other: impl FnOnce() -> Result<Deck, Failure>) -> Result<Deck, Failure> {
        let Some(pattern) = &self.pattern else { return other() };
        let card = Definition {
            id: "pattern".to_owned(),
            name: Some("Pattern".to_owned()),
            level: Some(Level::Beginner),
            phrase: Some("I have the pattern.".to_owned()),
            definition: Some("The pattern that was given with --pattern.".to_owned()),
            pattern: Some(pattern.clone()),
            ..Definition::default()
        };
        let own = OwnCards::new(&[card]).map_err(|fault| Failure::BadInput(format!("--pattern: {}", fault.message)))?;
        Ok(Deck::of(own.cards()))
    }
}

#[derive(Args)]
pub(super) struct FilterArgs {
    /// Only cards of this level and below: beginner, intermediate or expert
    #[arg(long)]
    level: Option<Level>,
    /// Only cards of this kind: is, could or past
    #[arg(long)]
    kind: Option<Kind>,
}

impl FilterArgs {
    pub fn cards(&self, deck: &Deck) -> CardSet {
        let passes = |card: &CardId| {
            self.level.is_none_or(|level| card.level() <= level) && self.kind.is_none_or(|kind| card.kind() == kind)
        };
        deck.cards().iter().filter(passes).collect()
    }
}

#[derive(Args)]
pub(super) struct LimitArgs {
    /// How long to search each position, in milliseconds [default: 800]
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU64>,
    /// How many nodes to search in each position, which gives the same answer on every run
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
}

impl LimitArgs {
    /// Leaves room in a second for starting up and printing.
    const DEFAULT_TIME: Duration = Duration::from_millis(800);

    pub fn limits(&self) -> Limits {
        let movetime = self.movetime.map(|time| Duration::from_millis(time.get()));
        Limits {
            movetime: movetime.or(self.nodes.is_none().then_some(Self::DEFAULT_TIME)),
            nodes: self.nodes.map(NonZeroU64::get),
            ..Limits::default()
        }
    }
}

/// What a player knows who holds and has seen spent the cards of these lists.
pub(super) fn known(deck: &Deck, hand: &str, spent: Option<&str>) -> Result<Known, Failure> {
    let spent = cards_in(deck, spent.unwrap_or_default())?.into_iter().collect();
    let known = Known { hand: cards_in(deck, hand)?, spent, pool: deck.cards(), ..Known::default() };
    known.check().map_err(Failure::bad_input)?;
    Ok(known)
}

/// The card of this deck that a person means.
pub fn card_in(deck: &Deck, name: &str) -> Result<CardId, Failure> {
    held_by(deck, deck.find(name).map_err(Failure::bad_input)?)
}

pub fn held_by(deck: &Deck, card: CardId) -> Result<CardId, Failure> {
    if deck.cards().contains(card) {
        Ok(card)
    } else {
        Err(Failure::BadInput(format!("the card {card} is not in this deck")))
    }
}

/// The cards of a list with commas, in its order; `-` for none.
pub fn cards_in(deck: &Deck, list: &str) -> Result<Vec<CardId>, Failure> {
    deck.find_all(list).map_err(Failure::bad_input)?.into_iter().map(|card| held_by(deck, card)).collect()
}

/// Reads `white` or `black` for clap.
pub fn side(text: &str) -> Result<Color, &'static str> {
    Color::from_name(text.trim()).ok_or("the sides are white and black")
}
