//! Cards that a deck file or a record defines, and how a [`CardId`] finds them.
//!
//! An id is `Copy`, so it cannot own its card. It carries the number of its [`OwnCards`] instead, and looks that up in
//! a register. Numbers are never used twice, so an id cannot come to mean another deck's card.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use once_cell::sync::OnceCell;

use super::catalogue::{Card, by_pattern};
use super::{CardId, CardSet, CardText, Context};

/// The most cards that one deck may define.
pub const MAX_OWN_CARDS: usize = 500;
/// The family of every such card.
pub const OWN_FAMILY: &str = "own";
/// Cards that nothing holds are freed only after this many other decks have been read. So an answer or an error may
/// still name a card when its game has just been dropped.
const LINGERING_DECKS: usize = 32;

/// The cards that one deck defines. Whatever keeps their ids for long must keep this too. The default has none.
#[derive(Clone, Default)]
pub struct OwnCards(Option<Arc<Shelf>>);

struct Shelf {
    number: NonZeroU32,
    cards: Vec<Card>,
}

static REGISTER: RwLock<BTreeMap<NonZeroU32, Weak<Shelf>>> = RwLock::new(BTreeMap::new());
static KEEPER: Mutex<Keeper> = Mutex::new(Keeper { next: NonZeroU32::MIN, shelves: VecDeque::new() });

/// Holds every shelf, the one that has been idle longest first.
struct Keeper {
    next: NonZeroU32,
    shelves: VecDeque<Arc<Shelf>>,
}

impl Keeper {
    fn find(&mut self, texts: &[CardText]) -> Option<Arc<Shelf>> {
        let place = self.shelves.iter().position(|shelf| shelf.cards.iter().map(|card| &*card.text).eq(texts))?;
        self.shelves.make_contiguous()[place..].rotate_left(1);
        self.shelves.back().cloned()
    }

    fn add(&mut self, cards: Vec<Card>) -> Arc<Shelf> {
        let shelf = Arc::new(Shelf { number: self.next, cards });
        self.next = self.next.checked_add(1).expect("no process reads four billion different decks");
        let mut register = REGISTER.write().unwrap_or_else(PoisonError::into_inner);
        let (mut idle, held): (VecDeque<_>, _) = self.shelves.drain(..).partition(|kept| Arc::strong_count(kept) == 1);
        for freed in idle.drain(..idle.len().saturating_sub(LINGERING_DECKS)) {
            register.remove(&freed.number);
        }
        register.insert(shelf.number, Arc::downgrade(&shelf));
        self.shelves = idle.into_iter().chain(held).chain([Arc::clone(&shelf)]).collect();
        shelf
    }
}

impl OwnCards {
    /// The same texts in the same order give the same ids, for as long as anything holds them.
    pub fn new(texts: Vec<CardText>) -> Self {
        assert!(texts.len() <= MAX_OWN_CARDS, "a deck's reader checks the limit");
        if texts.is_empty() {
            return Self::default();
        }
        let mut keeper = KEEPER.lock().unwrap_or_else(PoisonError::into_inner);
        let card = |text: CardText| {
            let detect = if text.pattern.is_some() { by_pattern } else { left_to_the_players };
            Card { text: Arc::new(text), family: OWN_FAMILY, detect, pattern: OnceCell::new() }
        };
        Self(Some(keeper.find(&texts).unwrap_or_else(|| keeper.add(texts.into_iter().map(card).collect()))))
    }

    /// The definitions behind the own cards of a set.
    pub fn behind(cards: CardSet) -> Self {
        Self(cards.shelf().map(shelf))
    }

    /// In the order of their definitions.
    pub fn cards(&self) -> CardSet {
        let ids = |shelf: &Shelf| (0..shelf.cards.len()).map(|place| CardId::own(shelf.number, place)).collect();
        self.0.as_deref().map_or(CardSet::EMPTY, ids)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The card with exactly this id, among these and the built-in ones.
    pub fn by_id(&self, id: &str) -> Option<CardId> {
        let own =
            |shelf: &Shelf| Some(CardId::own(shelf.number, shelf.cards.iter().position(|card| card.text.id == id)?));
        self.0.as_deref().and_then(own).or_else(|| CardId::from_id(id))
    }

    /// How many decks' cards are in memory.
    pub fn decks_in_memory() -> usize {
        REGISTER.read().unwrap_or_else(PoisonError::into_inner).len()
    }
}

impl PartialEq for OwnCards {
    fn eq(&self, other: &Self) -> bool {
        self.cards() == other.cards()
    }
}

impl Eq for OwnCards {}

impl fmt::Debug for OwnCards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}

fn shelf(number: NonZeroU32) -> Arc<Shelf> {
    let found = REGISTER.read().unwrap_or_else(PoisonError::into_inner).get(&number).and_then(Weak::upgrade);
    found.expect("whatever keeps the id of an own card keeps its OwnCards")
}

pub(super) fn with_entry<T>(number: NonZeroU32, place: usize, read: impl FnOnce(&Card) -> T) -> T {
    read(&shelf(number).cards[place])
}

fn left_to_the_players(cx: &mut Context) {
    let text = cx.card().text();
    cx.undecided(why!("This card has no pattern, so the players settle it. {}", text.definition));
}
