//! A player's view of a game, filled in from the little that they tell.

use std::time::Duration;

use crate::cards::{CardId, CardSet};
use crate::chess::{ByColor, Color, History};
use crate::game::{DEFAULT_DRAW, DEFAULT_TIME_TROUBLE, View};

/// What a player says about the cards. The default is an empty hand under the usual rules.
#[derive(Clone, Debug)]
pub struct Known {
    pub hand: Vec<CardId>,
    pub spent: CardSet,
    pub pool: CardSet,
    pub opponent_cards: Option<usize>,
    pub deck_cards: Option<usize>,
    pub draws: ByColor<u8>,
    pub time_trouble: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Contradiction {
    #[error("the card {0} is both held and spent")]
    HeldAndSpent(CardId),
    #[error("the card {0} is not in the pool")]
    NotInPool(CardId),
}

impl Default for Known {
    fn default() -> Self {
        Self {
            hand: Vec::new(),
            spent: CardSet::EMPTY,
            pool: CardSet::ALL,
            opponent_cards: None,
            deck_cards: None,
            draws: ByColor::new(DEFAULT_DRAW, DEFAULT_DRAW),
            time_trouble: DEFAULT_TIME_TROUBLE,
        }
    }
}

impl Known {
    pub fn check(&self) -> Result<(), Contradiction> {
        let held: CardSet = self.hand.iter().copied().collect();
        let twice = held.intersection(self.spent).first().map(Contradiction::HeldAndSpent);
        let foreign = held.union(self.spent).difference(self.pool).first().map(Contradiction::NotInPool);
        twice.or(foreign).map_or(Ok(()), Err)
    }

    /// An untimed view. Without a count, the other hand is taken to have grown as this one has.
    pub fn view(&self, me: Color, history: History) -> View {
        let mut view = View {
            me,
            hand: self.hand.clone(),
            spent: self.spent,
            pool: self.pool,
            draws: self.draws,
            time_trouble: self.time_trouble,
            ..View::plain(history)
        };
        let unseen = view.unseen().len();
        let like_mine = self.hand.len() * usize::from(self.draws[!me]) / usize::from(self.draws[me].max(1));
        let not_in_deck = self.deck_cards.map(|deck| unseen.saturating_sub(deck));
        view.opponent_cards = self.opponent_cards.or(not_in_deck).unwrap_or(like_mine).min(unseen);
        view.deck_cards = self.deck_cards.unwrap_or(unseen).min(unseen - view.opponent_cards);
        view
    }
}
