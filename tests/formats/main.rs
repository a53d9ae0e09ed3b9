//! Files as they really arrive.

mod encodings;
mod pgn;
mod players;
mod positions;
mod text;
mod time;
