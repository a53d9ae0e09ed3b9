//! A set of cards.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::CardId;

const WORDS: usize = 4;
const WORD_BITS: usize = u64::BITS as usize;

/// A set of cards, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet([u64; WORDS]);

impl CardSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The whole deck.
    pub const ALL: Self = {
        let (mut set, mut index) = (Self::EMPTY, 0);
        while let Some(card) = CardId::from_index(index) {
            set = set.with(card);
            index += 1;
        }
        set
    };

    /// The cards with ids written in the source. In a constant, a wrong id fails the build.
    pub const fn of(ids: &[&str]) -> Self {
        let (mut set, mut index) = (Self::EMPTY, 0);
        while index < ids.len() {
            set = set.with(CardId::of(ids[index]));
            index += 1;
        }
        set
    }

    #[inline(always)]
    pub const fn with(self, card: CardId) -> Self {
        self.with_if(card, true)
    }

    /// Adds the card if `condition` holds, without a branch.
    #[inline(always)]
    pub const fn with_if(mut self, card: CardId, condition: bool) -> Self {
        self.0[card.index() / WORD_BITS] |= (condition as u64) << (card.index() % WORD_BITS);
        self
    }

    #[inline(always)]
    pub const fn without(self, card: CardId) -> Self {
        self.difference(Self::EMPTY.with(card))
    }

    #[inline(always)]
    pub const fn contains(self, card: CardId) -> bool {
        self.0[card.index() / WORD_BITS] >> (card.index() % WORD_BITS) & 1 != 0
    }

    /// Adds a card, and tells whether it is new.
    #[inline(always)]
    pub const fn insert(&mut self, card: CardId) -> bool {
        let new = !self.contains(card);
        *self = self.with(card);
        new
    }

    /// Takes a card out, and tells whether it was there.
    #[inline(always)]
    pub const fn remove(&mut self, card: CardId) -> bool {
        let held = self.contains(card);
        *self = self.without(card);
        held
    }

    #[inline(always)]
    pub const fn union(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    #[inline(always)]
    pub const fn intersection(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }

    #[inline(always)]
    pub const fn difference(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]])
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        let words = self.0;
        (words[0].count_ones() + words[1].count_ones() + words[2].count_ones() + words[3].count_ones()) as usize
    }

    /// The first card in deck order.
    #[inline(always)]
    pub fn first(self) -> Option<CardId> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        CardId::from_index(word * WORD_BITS + self.0[word].trailing_zeros() as usize)
    }

    /// The cards in deck order.
    #[inline(always)]
    pub const fn iter(self) -> Cards {
        Cards(self)
    }
}

/// The cards of a set, in deck order.
#[derive(Clone, Debug)]
pub struct Cards(CardSet);

impl Iterator for Cards {
    type Item = CardId;

    #[inline(always)]
    fn next(&mut self) -> Option<CardId> {
        let card = self.0.first()?;
        self.0.remove(card);
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Cards {}

impl IntoIterator for CardSet {
    type Item = CardId;
    type IntoIter = Cards;

    #[inline(always)]
    fn into_iter(self) -> Cards {
        self.iter()
    }
}

impl FromIterator<CardId> for CardSet {
    fn from_iter<I: IntoIterator<Item = CardId>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Extend<CardId> for CardSet {
    fn extend<I: IntoIterator<Item = CardId>>(&mut self, cards: I) {
        *self = cards.into_iter().fold(*self, Self::with);
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $assign:ident, $assign_method:ident, $meaning:ident) => {
        impl $operator for CardSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$meaning(other)
            }
        }

        impl $assign for CardSet {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$meaning(other);
            }
        }
    };
}

operator!(BitOr, bitor, BitOrAssign, bitor_assign, union);
operator!(BitAnd, bitand, BitAndAssign, bitand_assign, intersection);
operator!(Sub, sub, SubAssign, sub_assign, difference);

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
