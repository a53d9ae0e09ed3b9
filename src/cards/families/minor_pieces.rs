//! The minor-pieces family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
