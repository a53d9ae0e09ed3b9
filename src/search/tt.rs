//! The transposition table, shared by all threads without locks.
//!
//! A race can pair a key with another position's entry. That is as harmless as a key collision, since the stored move
//! is tested for legality before it is played.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::Bound;
use super::score::{Value, is_decisive};
use crate::chess::Move;
use crate::cpu::{Tier, prefer_large_pages};

const WAYS: usize = 3;
const AGES: u8 = 32;
/// An entry's worth falls by so many plies for each search that it has not been written in.
const PLIES_PER_AGE: i32 = 4;
/// A new bound replaces the same position's deeper one unless that is deeper by so much.
const DEEPER_ENTRY_MARGIN: i32 = 4;

#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    entries: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
}

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct TtEntry {
    pub mv: Move,
    pub value: Value,
    pub eval: Value,
    pub depth: i32,
    /// None if only the evaluation is known.
    pub bound: Option<Bound>,
    pub tt_pv: bool,
}

impl TtEntry {
    #[inline(always)]
    pub fn settles(&self, limit: Value) -> bool {
        self.bound.is_some_and(|bound| bound.settles(self.value, limit))
    }

    /// A stored depth of 0 marks an empty slot, and 1 an entry with no bound.
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let depth = self.bound.map_or(1, |_| self.depth.clamp(0, 250) as u8 + 2);
        let flags = self.bound.map_or(0, |bound| bound as u8) | u8::from(self.tt_pv) << 2 | age << 3;
        u64::from(self.mv.to_bits())
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(depth) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        Self {
            mv: Move::from_bits(bits as u16),
            value: ((bits >> 16) as i16).into(),
            eval: ((bits >> 32) as i16).into(),
            depth: i32::from((bits >> 48) as u8) - 2,
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)][(bits >> 56 & 3) as usize],
            tt_pv: bits >> 58 & 1 == 1,
        }
    }
}

#[inline(always)]
fn age_of(bits: u64) -> u8 {
    (bits >> 59) as u8
}

/// Proved results count their plies from the root in the search, and from their own position in the table.
#[inline(always)]
fn shifted(value: Value, plies: i32) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

#[derive(Default)]
pub(super) struct TranspositionTable {
    clusters: Vec<Cluster>,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<Self, TryReserveError> {
        let length = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Cluster>());
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(length)?;
        prefer_large_pages(clusters.spare_capacity_mut());
        clusters.resize_with(length, Cluster::default);
        Ok(Self { clusters, age: 0 })
    }

    pub fn is_allocated(&self) -> bool {
        !self.clusters.is_empty()
    }

    pub fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.age = 0;
    }

    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, tier: impl Tier, key: u64) {
        tier.prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let cluster = self.cluster(key);
        let way = cluster.checks.iter().position(|check| check.load(Relaxed) == key as u16)?;
        let bits = cluster.entries[way].load(Relaxed);
        let entry = TtEntry::unpack(bits);
        (bits != 0).then(|| TtEntry { value: shifted(entry.value, -(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let cluster = self.cluster(key);
        let (mut chosen, mut least_worth) = (0, i32::MAX);
        for way in 0..WAYS {
            let bits = cluster.entries[way].load(Relaxed);
            let (old, staleness) = (TtEntry::unpack(bits), self.age.wrapping_sub(age_of(bits)) % AGES);
            if cluster.checks[way].load(Relaxed) == key as u16 {
                let depth = entry.depth + 2 * i32::from(entry.tt_pv);
                if staleness == 0 && entry.bound != Some(Bound::Exact) && old.depth >= depth + DEEPER_ENTRY_MARGIN {
                    return;
                }
                entry.mv = if entry.mv == Move::NULL { old.mv } else { entry.mv };
                chosen = way;
                break;
            }
            let worth = old.depth - PLIES_PER_AGE * i32::from(staleness);
            if worth < least_worth {
                (chosen, least_worth) = (way, worth);
            }
        }
        entry.value = shifted(entry.value, ply as i32);
        cluster.checks[chosen].store(key as u16, Relaxed);
        cluster.entries[chosen].store(entry.pack(self.age), Relaxed);
    }

    /// The thousandths of the table that this search has written.
    pub fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000);
        sample.map(|entry| entry.load(Relaxed)).filter(|&bits| bits != 0 && age_of(bits) == self.age).count() as u32
    }
}
