//! For systems whose C `char` is unsigned, such as ARM Linux: pyrrhic-rs does not compile there.

use crate::chess::{Move, Position};

/// There is none, so nothing can be asked of one.
pub(super) enum Prober {}

impl Prober {
    pub fn open(_: &str) -> Result<Self, String> {
        Err("the build for this system reads no tablebases".to_owned())
    }

    pub fn result(&self, _: &Position) -> Option<i32> {
        match *self {}
    }

    pub fn results_of(&self, _: &Position, _: &[Move]) -> Option<Vec<(i32, u32)>> {
        match *self {}
    }
}
