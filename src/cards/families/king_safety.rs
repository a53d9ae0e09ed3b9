//! The king-safety family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
