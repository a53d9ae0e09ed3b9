//! Exact answers to narrow questions: short mates, series of checks, small pawn endings, and bishop and knight.
//!
//! None of them evaluates a position. `order` and `table` are their tools, which the count of material shares.

pub mod bishop_knight;
pub mod chase;
pub mod checks;
pub mod mate;
pub mod order;
pub mod pawn_ending;
pub mod table;
