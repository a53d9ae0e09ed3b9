//! How a [`CardId`](crate::cards::CardId) finds a card that is not built in.
//!
//! An id is `Copy`, so it cannot own its card. It carries the number of a shelf instead, which is looked up here.
//! Numbers are never used twice, so an id cannot come to mean another deck's card.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};

use crate::cards::catalogue::Card;
use crate::cards::names::Names;

/// A shelf that nothing holds is freed only after this many other decks have been read. So an answer may still name a
/// card when its game has just been dropped.
pub const LINGERING_DECKS: usize = 16;

/// The cards of one deck, in the order of their ids.
pub(super) struct Shelf {
    pub number: NonZeroU32,
    pub cards: Vec<Card>,
    pub names: OnceLock<Names>,
    pub rates: Vec<OnceLock<f32>>,
}

static BY_NUMBER: RwLock<BTreeMap<NonZeroU32, Weak<Shelf>>> = RwLock::new(BTreeMap::new());
/// The next number, and every shelf: the one that has been idle longest first.
static KEPT: Mutex<(NonZeroU32, VecDeque<Arc<Shelf>>)> = Mutex::new((NonZeroU32::MIN, VecDeque::new()));

/// The shelf with just these cards, which is new unless one is in memory.
pub(super) fn shelve(cards: Vec<Card>) -> Arc<Shelf> {
    let (next, kept) = &mut *KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let mut by_number = BY_NUMBER.write().unwrap_or_else(PoisonError::into_inner);
    let is_same =
        |shelf: &&Arc<Shelf>| shelf.cards.iter().map(|card| &card.text).eq(cards.iter().map(|card| &card.text));
    let shelf = kept.iter().find(is_same).cloned().unwrap_or_else(|| {
        let shelf =
            Arc::new(Shelf { number: *next, names: OnceLock::new(), rates: vec![OnceLock::new(); cards.len()], cards });
        *next = next.checked_add(1).expect("no process reads four billion different decks");
        by_number.insert(shelf.number, Arc::downgrade(&shelf));
        kept.push_back(Arc::clone(&shelf));
        shelf
    });
    let (mut idle, held): (VecDeque<_>, VecDeque<_>) = kept.drain(..).partition(|shelf| Arc::strong_count(shelf) == 1);
    for freed in idle.drain(..idle.len().saturating_sub(LINGERING_DECKS)) {
        by_number.remove(&freed.number);
    }
    kept.extend(idle.into_iter().chain(held));
    shelf
}

pub(super) fn shelf(number: NonZeroU32) -> Arc<Shelf> {
    let found = BY_NUMBER.read().unwrap_or_else(PoisonError::into_inner).get(&number).and_then(Weak::upgrade);
    found.expect("whatever keeps the id of an own card keeps its OwnCards")
}

/// How many decks' own cards are in memory.
pub fn decks_in_memory() -> usize {
    BY_NUMBER.read().unwrap_or_else(PoisonError::into_inner).len()
}
