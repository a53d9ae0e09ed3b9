//! The deck: what each card says, and the detectors that judge it.
//!
//! A card is one entry in `tables/cards/FAMILY.toml`, with a pattern or else with one function in `families/FAMILY.rs`.

#[macro_use]
mod macros;

mod card;
mod catalogue;
mod claim;
mod context;
mod families;
mod judge;
mod names;
pub mod need;
pub mod own;
pub mod pattern;
mod phrase;
pub mod proof;
pub mod quick;
mod set;
pub mod speech;
pub mod tactical;
pub mod words;

pub use card::{CardId, Kind, Level};
pub use catalogue::CardText;
pub use claim::{Claim, Judgement, Spoken, Variation, Verdict};
pub use context::{Context, Detector, Draft, Entry, Wording};
pub use judge::{claim_of_move, is_valid, judge, valid_among, valid_claims};
pub use names::NameError;
pub use own::{MAX_OWN_CARDS, OwnCards};
pub use pattern::{Pattern, PatternError};
pub use set::CardSet;
