//! Spreading numbers over the slots of a table.

/// Odd multipliers with well-mixed bits: 2^64 over the golden ratio, and one of `SplitMix64`'s.
pub(super) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
pub(super) const SPLIT_MIX: u64 = 0xbf58_476d_1ce4_e5b9;
