//! Stands in for the prober in a build without the feature `tablebases`.

use crate::chess::{Move, Position};

/// There is none, so nothing can be asked of one.
pub(super) enum Syzygy {}

impl Syzygy {
    pub fn open(_: &str) -> (Option<Self>, Vec<String>) {
        (None, vec!["this build reads no tablebases: it lacks the Cargo feature \"tablebases\"".to_owned()])
    }

    pub fn most_men(&self) -> u32 {
        match *self {}
    }

    pub fn wdl(&self, _: &Position) -> Option<i32> {
        match *self {}
    }

    pub fn dtz_of_move(&self, _: &Position, _: Move) -> Option<i32> {
        match *self {}
    }
}
