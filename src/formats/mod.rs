//! Files as people bring them: text in any common encoding, PGN, lists of positions or puzzles, and times.

pub mod pgn;
pub mod players;
pub mod positions;
pub mod puzzles;
pub mod text;
pub mod time;
mod unpack;
