//! The heavy-pieces family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
