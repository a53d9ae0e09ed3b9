//! What one player may know.

use std::time::Duration;

use super::{Blocked, DEFAULT_TIME_TROUBLE, blocked_by};
use crate::cards::{CardId, CardSet};
use crate::chess::{ByColor, Color, History};

/// The game as one player sees it: neither the other hand nor the order of the deck is in it.
#[derive(Clone, Debug)]
pub struct View {
    pub me: Color,
    pub history: History,
    /// In drawing order.
    pub hand: Vec<CardId>,
    pub spent: CardSet,
    /// Every card in this game, wherever it is.
    pub pool: CardSet,
    pub opponent_cards: usize,
    pub deck_cards: usize,
    pub draws: ByColor<u8>,
    pub time_trouble: Duration,
    pub clocks: Option<ByColor<Duration>>,
}

impl View {
    /// Untimed chess without cards, for the side to move.
    pub fn plain(history: History) -> Self {
        Self {
            me: history.position().turn(),
            history,
            hand: Vec::new(),
            spent: CardSet::EMPTY,
            pool: CardSet::EMPTY,
            opponent_cards: 0,
            deck_cards: 0,
            draws: ByColor::default(),
            time_trouble: DEFAULT_TIME_TROUBLE,
            clocks: None,
        }
    }

    /// The cards that are in the other hand or in the deck.
    pub fn unseen(&self) -> CardSet {
        self.pool.difference(self.spent).difference(self.hand.iter().copied().collect())
    }

    /// What keeps the side that has just moved from attacking.
    pub fn blocked(&self) -> Blocked {
        let defender = self.history.position().turn();
        blocked_by(&self.history, self.clocks.map(|clocks| clocks[defender]), self.time_trouble)
    }
}
