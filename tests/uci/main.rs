//! The UCI protocol, spoken with the binary.

mod cards;
mod engine;
mod input;
mod options;
mod search;
