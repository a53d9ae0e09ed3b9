//! Evaluation: the network and the endgame knowledge that the search plays by, and the patterns that explain a score.

pub mod endgame;
pub mod nnue;
pub mod patterns;

/// Evaluation and search count in half centipawns.
pub const UNITS_PER_CENTIPAWN: i32 = 2;
