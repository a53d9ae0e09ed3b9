//! The passed-pawns family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
