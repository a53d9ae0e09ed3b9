//! What the `could` cards share: whose turn it is, what "safe" and "wins" mean, and the words for a proof.

mod alignment;
mod checks;
mod combination;
mod finding;
mod shot;
mod targets;
mod threat;
mod turn;

pub use alignment::{Alignment, alignments};
pub use checks::{Checks, mate_in_one};
pub use combination::{Idea, combine};
pub use finding::{Finding, line_text};
pub use shot::{Shot, gains, safe, wins};
pub use targets::{NOT_FROM_THAT, is_target, takes_one_of, wins_through, worth};
pub use threat::{Threat, balance, loot, prey, threat};
pub use turn::{Turn, each_move, each_shot, in_order, moves_of, positions_along};
