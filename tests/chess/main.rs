//! The board, its moves and their notation.

mod against_shakmaty;
mod notation;
mod rules;
