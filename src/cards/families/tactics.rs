//! The tactics family.

use crate::cards::Entry;

pub const DETECTORS: &[Entry] = detectors![];
