//! Matches between engines: playing them, keeping their games safe, and their statistics.

mod adjudication;
mod book;
mod bout;
mod contestant;
pub mod decisions;
mod error;
pub mod export;
mod journal;
mod label;
pub mod merge;
mod opening;
mod outside;
mod own;
mod round;
mod runner;
mod settings;
pub mod stats;
mod stop;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use book::Book;
pub use bout::Scene;
pub use error::ArenaError;
pub use label::eval_command;
pub use outside::Readable;
pub use round::{Round, Shard};
pub use runner::{Event, Match, RecordFile};
pub use settings::{EngineOption, EngineSpec, EngineText, HouseRules, MatchLimit, MatchSettings};
pub use stop::Stop;
