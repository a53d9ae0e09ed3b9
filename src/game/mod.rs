//! The game as one state machine, which matches, the browser and the terminal all drive.

mod blocked;
mod deck;
mod deck_file;
mod ending;
mod machine;
mod paper;
mod record;
mod replay;
mod setup;
mod state;
mod turn;
mod view;

pub use blocked::{Blocked, DEFAULT_TIME_TROUBLE, blocked_by};
pub use deck::Deck;
pub use deck_file::{DECK_FORMAT, DeckError, MAX_DECK_BYTES};
pub use ending::{Cause, Ending};
pub use machine::Refusal;
pub use record::{CARD_FORMAT, RecordError, RecordFault, VARIANT, is_card_command};
pub use replay::Moment;
pub use setup::{CardRules, DEFAULT_DRAW, PaperCards, Setup, SetupError, parse_draws};
pub use state::{Game, Phase};
pub use turn::{CardPlay, CardResult, Turn};
pub use view::View;
