//! The public library. Its types wrap the inner ones, so that those stay free to change.

mod card;
mod deck;
mod engine;
mod error;
mod position;
mod referee;

pub use card::Card;
pub use deck::Deck;
pub use engine::{Choice, Engine, Limit, Score};
pub use error::Error;
pub use position::{Position, Side};
pub use referee::{Claim, Heard, Referee, Ruling, Verdict};
