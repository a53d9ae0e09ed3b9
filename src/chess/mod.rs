//! The board, its moves and returns, and their notation.
//!
//! A method whose name ends in `_on` takes a processor [`Tier`](crate::cpu::Tier) and is meant to be inlined into a
//! search. Its plain twin runs anywhere.

pub mod attacks;
mod bitboard;
mod captured;
mod castling;
mod exchange;
pub mod fen;
mod history;
mod make;
pub mod movegen;
mod moves;
pub mod movetext;
mod outcome;
pub mod perft;
mod piece;
mod position;
mod returns;
pub mod san;
mod setup;
mod square;
mod zobrist;

pub use bitboard::Bitboard;
pub use captured::{Captive, Captured, CapturedError};
pub use castling::{Castling, CastlingRights, Wing};
pub use history::{History, Step, StepError};
pub use moves::{MAX_MOVES, Move, MoveList};
pub use outcome::Outcome;
pub use piece::{ByColor, Color, Piece, Role};
pub use position::Position;
pub use returns::{Return, ReturnList};
pub use setup::{Defects, Setup};
pub use square::{Square, SquareError};
