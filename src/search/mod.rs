//! Alpha-beta search: its table, move ordering, time and threads.

mod bench;
pub mod cards;
mod engine;
mod hash;
mod history;
mod limits;
mod moves;
mod node;
mod params;
mod picker;
pub mod proof;
mod pruning;
mod quiescence;
mod report;
mod root;
mod rules;
mod score;
mod skill;
mod tablebase;
mod time;
mod tt;
mod worker;

pub use bench::{BENCH_DEPTH, Bench, bench, bench_on};
pub use engine::{DEFAULT_HASH, DEFAULT_MOVE_OVERHEAD, Engine, HashError, MAX_HASH, MAX_THREADS};
pub use limits::{Clock, Limits, Signals};
pub use params::{PARAMETERS, Parameter};
pub use report::{Line, Report};
pub use score::{Bound, Score};
pub use skill::Handicap;

/// The longest line that the search follows.
const MAX_PLY: usize = 128;
/// The deepest iteration. A greater depth limit means this one.
pub const MAX_DEPTH: u32 = MAX_PLY as u32 - 1;
