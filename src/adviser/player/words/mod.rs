//! The player's reasons, in sentences that can be checked on the board.

mod cards;
mod moves;
mod returns;

pub(super) use cards::{Occasion, for_blocked, for_card, for_no_card, for_waiting};
pub use moves::{danger, shown_gain, why_move};
pub use returns::{cheapest_first, compared, risk_of_attack, why_return};
