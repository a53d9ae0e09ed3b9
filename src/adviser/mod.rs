//! Advice: verdicts with their proofs, the piles, and which move, card or return to choose.

pub mod appraisal;
pub mod drill;
pub mod exercises;
pub mod hints;
pub mod instinct;
pub mod known;
pub mod panel;
pub mod piles;
pub mod player;
pub mod referee;
pub mod report;
pub mod review;
pub mod summary;
pub mod threads;
