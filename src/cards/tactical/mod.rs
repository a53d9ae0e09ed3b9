//! What the `could` cards share: whose turn it is, what "safe" and "wins" mean, and the words for a proof.

mod alignment;
mod combination;
mod finding;
mod later;
mod lesson;
mod line;
mod safety;
mod shot;
mod tactic;
mod telling;
mod threat;
mod turn;
mod works;

pub use alignment::{Alignment, alignments};
pub use combination::{Idea, combine};
pub use finding::Finding;
pub use later::later;
pub use line::{
    end_of, first_gain, first_to_fall, gain_along, line_text, positions_along, until_quiet, with_recaptures,
    without_spite,
};
pub use safety::{safe, safety};
pub use shot::Shot;
pub use tactic::{Tactic, wins_by};
pub use telling::{defence_told, refutation_told, spoils};
pub use threat::{Threat, balance, is_target, loot, new_prey, prey, threat, worth};
pub use turn::{Turn, each_move, each_shot, in_order, moves_of};
pub use works::{ADVANTAGE, wins};

pub use crate::solvers::checks::mate_in_one;
