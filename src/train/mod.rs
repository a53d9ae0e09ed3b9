//! The network's pipeline: positions, labels, fitting, quantising and testing.

mod adam;
mod batch;
mod block;
pub mod cards;
mod chunks;
mod data;
pub mod family;
mod files;
pub mod fit;
pub mod label;
mod model;
pub mod moves;
mod playout;
pub mod positions;
mod slice;
mod teacher;
pub mod test;

pub use files::TrainError;
