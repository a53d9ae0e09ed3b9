//! The network's pipeline: positions, labels, fitting, quantising and testing.

pub mod family;
mod files;
pub mod label;
pub mod positions;
mod teacher;

pub use files::TrainError;
