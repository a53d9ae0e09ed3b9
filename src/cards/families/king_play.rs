//! The king-play family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
