//! A hand in its four piles.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Table, TableError, Viewer};
use crate::adviser::piles::{Pile, Sorter, Standing};
use crate::cards::CardId;
use crate::chess::Color;
use crate::game::Phase;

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
    /// Which of two people has the one screen to themselves. While a card or an offer lies open, both need it.
    pub(super) fn alone_at_screen(&self) -> Option<Color> {
        let is_shared = self.offer.is_some() || matches!(self.game.phase(), Phase::Contest(_) | Phase::Over);
        (!is_shared && !self.game.is_on_paper()).then(|| self.game.actor())
    }

    pub(super) fn reveal(&mut self, viewer: Viewer) -> Result<(), TableError> {
        if self.addressed(viewer).is_none() {
            let shared = || TableError::illegal("no hand is shown while both players need the screen");
            self.revealed = Some(self.alone_at_screen().ok_or_else(shared)?);
        }
        Ok(())
    }

    /// Whose hand the viewer may see.
    pub(super) fn holder(&self, viewer: Viewer) -> Option<Color> {
        self.addressed(viewer).or(self.revealed.filter(|_| viewer == Viewer::Screen))
    }

    pub(super) fn visible_hand(&self, viewer: Viewer) -> Option<Hand> {
        let side = self.holder(viewer)?;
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

    pub(super) fn sort(&mut self, viewer: Viewer, card: CardId, pile: &str) -> Result<(), TableError> {
        let side = self.holder(viewer).ok_or_else(covered)?;
        if !self.game.hand(side).contains(&card) {
            return Err(TableError::Illegal(format!("you do not hold the card {card}")));
        }
        self.sorting[side].placed.insert(card, read_pile(pile)?);
        Ok(())
    }

    /// Switching it on sorts every card afresh; switching it off leaves them where they are.
    pub(super) fn sort_automatically(&mut self, viewer: Viewer, automatic: bool) -> Result<(), TableError> {
        let hand = self.visible_hand(viewer).ok_or_else(covered)?;
        let placed = hand.cards.iter().filter(|_| !automatic).map(|held| (held.card, held.pile)).collect();
        self.sorting[hand.side] = Sorting { automatic, placed };
        Ok(())
    }
}

pub(super) fn covered() -> TableError {
    TableError::illegal("the hand is face down; reveal it first")
}
