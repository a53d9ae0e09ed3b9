//! What the `could` cards share: whose turn it is, what "safe" and "wins" mean, and the words for a proof.

mod checks;
mod finding;
mod shot;
mod threat;
mod turn;

pub use checks::{Checks, mate_in_one};
pub use finding::{Finding, line_text};
pub use shot::{Shot, gains, safe, wins};
pub use threat::{Threat, balance, loot, prey, threat};
pub use turn::{Turn, in_order, moves_of, positions_along};
