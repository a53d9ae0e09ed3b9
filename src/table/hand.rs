//! A hand in its four piles.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Table, TableError};
use crate::adviser::piles::{Pile, Sorter, Standing};
use crate::cards::CardId;
use crate::chess::Color;

/// How one player keeps their piles.
#[derive(Clone, Debug)]
pub(super) struct Sorting {
    pub automatic: bool,
    /// A card that the player has put somewhere stays there.
    pub placed: BTreeMap<CardId, Pile>,
}

impl Default for Sorting {
    fn default() -> Self {
        Self { automatic: true, placed: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Hand {
    pub side: Color,
    pub auto_sort: bool,
    /// In drawing order.
    pub cards: Vec<HeldCard>,
}

#[derive(Clone, Debug, Serialize)]
pub struct HeldCard {
    pub card: CardId,
    #[serde(serialize_with = "as_id")]
    pub pile: Pile,
    /// Drawn after the holder's last move.
    pub fresh: bool,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn as_id<S: serde::Serializer>(pile: &Pile, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(pile.id())
}

pub(super) fn read_pile(text: &str) -> Result<Pile, TableError> {
    Pile::ALL.into_iter().find(|pile| pile.id() == text).ok_or_else(|| {
        TableError::BadInput(format!("{text:?} is no pile; the piles are {}", Pile::ALL.map(Pile::id).join(", ")))
    })
}

impl Table {
    /// The hand that may be shown, if one may.
    pub(super) fn visible_hand(&self) -> Option<Hand> {
        let side = self.viewer()?;
        let (sorting, history) = (&self.sorting[side], self.game.history());
        let last_turn = self.game.turns().iter().rfind(|turn| turn.mover == side);
        let sorter = Sorter::new(history);
        let pile_of = |card: CardId| match sorting.placed.get(&card) {
            Some(&pile) => pile,
            None if !sorting.automatic => Pile::Now,
            // Proofs would keep the player waiting, so the cards are sorted by the look of the board.
            None => sorter.sort(card, Standing::NotValid).pile,
        };
        let held = |&card: &CardId| HeldCard {
            card,
            pile: pile_of(card),
            fresh: last_turn.is_some_and(|turn| turn.drawn.contains(&card)),
        };
        Some(Hand { side, auto_sort: sorting.automatic, cards: self.game.hand(side).iter().map(held).collect() })
    }

    pub(super) fn sort(&mut self, card: CardId, pile: &str) -> Result<(), TableError> {
        let side = self.viewer().ok_or_else(covered)?;
        if !self.game.hand(side).contains(&card) {
            return Err(TableError::Illegal(format!("you do not hold the card {card}")));
        }
        self.sorting[side].placed.insert(card, read_pile(pile)?);
        Ok(())
    }

    /// Switching it on sorts every card afresh; switching it off leaves them where they are.
    pub(super) fn sort_automatically(&mut self, automatic: bool) -> Result<(), TableError> {
        let hand = self.visible_hand().ok_or_else(covered)?;
        let placed = hand.cards.iter().filter(|_| !automatic).map(|held| (held.card, held.pile)).collect();
        self.sorting[hand.side] = Sorting { automatic, placed };
        Ok(())
    }
}

pub(super) fn covered() -> TableError {
    TableError::illegal("the hand is face down; reveal it first")
}
