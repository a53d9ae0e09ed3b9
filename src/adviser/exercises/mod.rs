//! Exercises: positions in which a card clearly holds, and positions in which it only seems to.

mod built_in;
mod exercise;
mod series;

pub use built_in::{Entry, built_in, entries};
pub use exercise::{Exercise, Task};
pub use series::{from_built_in, vary_tasks};
