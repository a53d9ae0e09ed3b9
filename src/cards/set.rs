//! A set of cards.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{CardId, MAX_OWN_CARDS};

const WORD_BITS: usize = u64::BITS as usize;

/// Built-in cards and the own cards of one deck, one bit each.
///
/// Where a set comes from constants, as in the search, the part for own cards is known to be empty and costs nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CardSet {
    built_in: BuiltInSet,
    own: OwnSet,
    /// Whose the own cards are; none while there are none, so that equal sets compare equal.
    shelf: Option<NonZeroU32>,
}

type BuiltInSet = Bits<{ CardId::COUNT.div_ceil(WORD_BITS) }>;

type OwnSet = Bits<{ MAX_OWN_CARDS.div_ceil(WORD_BITS) }>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bits<const WORDS: usize>([u64; WORDS]);

/// Constant functions can neither take closures nor iterate.
macro_rules! wordwise {
    ($name:ident, |$one:ident, $other:ident| $word:expr) => {
        #[inline(always)]
        const fn $name(mut self, other: Self) -> Self {
            let mut at = 0;
            while at < WORDS {
                let ($one, $other) = (self.0[at], other.0[at]);
                self.0[at] = $word;
                at += 1;
            }
            self
        }
    };
}

impl<const WORDS: usize> Bits<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    wordwise!(union, |one, other| one | other);
    wordwise!(intersection, |one, other| one & other);
    wordwise!(difference, |one, other| one & !other);

    #[inline(always)]
    const fn add(&mut self, place: u16) {
        self.0[place as usize / WORD_BITS] |= 1 << (place as usize % WORD_BITS);
    }

    #[inline(always)]
    const fn contains(&self, place: u16) -> bool {
        self.0[place as usize / WORD_BITS] >> (place as usize % WORD_BITS) & 1 != 0
    }

    #[inline(always)]
    const fn is_empty(&self) -> bool {
        let (mut any, mut at) = (0, 0);
        while at < WORDS {
            any |= self.0[at];
            at += 1;
        }
        any == 0
    }

    #[inline(always)]
    const fn len(&self) -> usize {
        let (mut count, mut at) = (0, 0);
        while at < WORDS {
            count += self.0[at].count_ones() as usize;
            at += 1;
        }
        count
    }

    #[inline(always)]
    fn take_first(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let place = at * WORD_BITS + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(place)
    }
}

impl Default for CardSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[inline(always)]
const fn same_shelf(one: Option<NonZeroU32>, other: Option<NonZeroU32>) -> bool {
    matches!((one, other), (Some(one), Some(other)) if one.get() == other.get())
}

impl CardSet {
    pub const EMPTY: Self = Self { built_in: Bits::EMPTY, own: Bits::EMPTY, shelf: None };

    /// Every built-in card.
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
    pub const fn with(mut self, card: CardId) -> Self {
        if card.is_own() {
            self.own.add(card.place);
            self.adopt(card.shelf);
        } else {
            self.built_in.add(card.place);
        }
        self
    }

    #[inline(always)]
    pub const fn without(self, card: CardId) -> Self {
        self.difference(Self::EMPTY.with(card))
    }

    #[inline(always)]
    pub const fn contains(self, card: CardId) -> bool {
        if card.is_own() {
            same_shelf(self.shelf, card.shelf) && self.own.contains(card.place)
        } else {
            self.built_in.contains(card.place)
        }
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
    const fn adopt(&mut self, shelf: Option<NonZeroU32>) {
        assert!(self.shelf.is_none() || same_shelf(self.shelf, shelf), "two decks' own cards never share a set");
        self.shelf = shelf;
    }

    #[inline(always)]
    const fn with_own(self, own: OwnSet) -> Self {
        Self { own, shelf: if own.is_empty() { None } else { self.shelf }, ..self }
    }

    #[inline(always)]
    pub const fn union(mut self, other: Self) -> Self {
        self.built_in = self.built_in.union(other.built_in);
        if other.shelf.is_some() {
            self.own = self.own.union(other.own);
            self.adopt(other.shelf);
        }
        self
    }

    #[inline(always)]
    pub const fn intersection(mut self, other: Self) -> Self {
        self.built_in = self.built_in.intersection(other.built_in);
        self.with_own(if same_shelf(self.shelf, other.shelf) { self.own.intersection(other.own) } else { Bits::EMPTY })
    }

    #[inline(always)]
    pub const fn difference(mut self, other: Self) -> Self {
        self.built_in = self.built_in.difference(other.built_in);
        if same_shelf(self.shelf, other.shelf) { self.with_own(self.own.difference(other.own)) } else { self }
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.built_in.is_empty() && self.shelf.is_none()
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.built_in.len() + if self.shelf.is_some() { self.own.len() } else { 0 }
    }

    pub const fn built_in(self) -> Self {
        Self { built_in: self.built_in, ..Self::EMPTY }
    }

    /// The cards that a deck file or a record defines.
    pub const fn own(self) -> Self {
        Self { built_in: Bits::EMPTY, ..self }
    }

    pub(super) const fn shelf(self) -> Option<NonZeroU32> {
        self.shelf
    }

    /// The first card in deck order.
    #[inline(always)]
    pub fn first(self) -> Option<CardId> {
        self.iter().next()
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
        let set = &mut self.0;
        match set.built_in.take_first() {
            Some(index) => CardId::from_index(index),
            None => Some(CardId::own(set.shelf?, set.own.take_first()?)),
        }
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
