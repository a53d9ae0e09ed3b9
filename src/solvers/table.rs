//! A small transposition table that is emptied in no time.

use crate::chess::Move;

const SLOTS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ProofEntry {
    pub mv: Move,
    pub value: i16,
    pub depth: i8,
    pub bound: Bound,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// The slot is empty unless this is the table's own.
    generation: u16,
    entry: ProofEntry,
}

#[derive(Default)]
pub struct ProofTable {
    slots: Vec<Slot>,
    generation: u16,
}

impl ProofTable {
    /// Forgets everything. The memory is taken on first use.
    pub fn emptied(&mut self) -> &mut Self {
        if self.slots.is_empty() || self.generation == u16::MAX {
            (self.slots, self.generation) = (vec![Slot::default(); SLOTS], 0);
        }
        self.generation += 1;
        self
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<ProofEntry> {
        let slot = &self.slots[key as usize % SLOTS];
        (slot.key == key && slot.generation == self.generation).then_some(slot.entry)
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: ProofEntry) {
        /// A result gives way to one of another position that is at most this much shallower.
        const DEPTH_TOLERANCE: i8 = 3;
        let slot = &mut self.slots[key as usize % SLOTS];
        if slot.generation != self.generation || slot.key == key || entry.depth + DEPTH_TOLERANCE >= slot.entry.depth {
            *slot = Slot { key, generation: self.generation, entry };
        }
    }
}
