//! The squares family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
