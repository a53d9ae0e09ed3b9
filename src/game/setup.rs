//! What the players agree before the game.

use std::time::Duration;

use super::{DEFAULT_TIME_TROUBLE, Deck};
use crate::cards::{CardId, CardSet};
use crate::chess::{ByColor, History};
use crate::formats::text::excerpt;
use crate::formats::time::TimeControl;

/// The cards that each player draws per move in a game without a handicap.
pub const DEFAULT_DRAW: u8 = 2;

/// The default is untimed chess from the starting position.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The game starts from its last position and captured pieces; the steps that led there are not part of it.
    pub start: History,
    /// `None` for plain chess.
    pub cards: Option<CardRules>,
    pub time_control: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardRules {
    /// The whole deck in drawing order.
    pub deck: Vec<CardId>,
    pub draws: ByColor<u8>,
    pub time_trouble: Duration,
    pub paper: Option<PaperCards>,
}

/// The cards are dealt at a real board. The game knows no hand and no order, only which cards have been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PaperCards {
    /// Those played before the starting position.
    pub spent: CardSet,
}

impl CardRules {
    /// The usual rules, with the deck shuffled by the seed.
    pub fn shuffled(deck: &Deck, seed: u64) -> Self {
        Self {
            deck: deck.shuffled(seed),
            draws: ByColor::from_fn(|_| DEFAULT_DRAW),
            time_trouble: DEFAULT_TIME_TROUBLE,
            paper: None,
        }
    }

    pub fn on_paper(cards: CardSet, spent: CardSet, time_trouble: Duration) -> Self {
        Self {
            deck: cards.iter().collect(),
            draws: ByColor::default(),
            time_trouble,
            paper: Some(PaperCards { spent }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the card {0} is in the deck twice")]
    CardTwice(CardId),
    #[error("the position has a castling right that only Chess960 allows, and Chess960 is for plain chess only")]
    Chess960,
    #[error("\"{0}\" is not two numbers of cards from 0 to 255, such as 2,2")]
    Draws(String),
}

/// Reads the cards that two players draw per move, such as `1,3`.
pub fn parse_draws(text: &str) -> Result<[u8; 2], SetupError> {
    let read = |(first, second): (&str, &str)| Some([first.trim().parse().ok()?, second.trim().parse().ok()?]);
    text.split_once(',').and_then(read).ok_or_else(|| SetupError::Draws(excerpt(text)))
}
