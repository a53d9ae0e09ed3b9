//! Exercises: positions in which a card clearly holds, and positions in which it only seems to.

mod built_in;
mod exercise;
mod mining;
mod series;

pub use built_in::{Entry, built_in, entries, from_built_in};
pub use exercise::{Exercise, Task};
pub use mining::{Find, Miner, Prospector, Wanted};
