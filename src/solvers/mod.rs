//! Exact answers to narrow questions: short mates, series of checks, and small endings.
//!
//! None of them evaluates a position. `order` and `table` are their tools, which the count of material shares.

pub mod bishop_knight;
pub mod chase;
pub mod checks;
pub mod duel;
pub mod mate;
pub mod order;
pub mod pawn_ending;
pub mod table;
