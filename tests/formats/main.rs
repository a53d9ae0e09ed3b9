//! Files as they really arrive.

mod encodings;
mod pgn;
mod positions;
mod text;
mod time;
