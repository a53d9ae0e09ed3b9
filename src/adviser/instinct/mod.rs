//! What people of each rating play at first sight: a small network over a move's features.
//!
//! `cardsharp train moves` has learnt `tables/human-moves.bin` from games of the Lichess database (CC0).

mod features;

use once_cell::sync::Lazy;

pub use features::{Features, Situation};

use crate::chess::Move;

pub const HIDDEN: usize = 32;
/// A table holds each weight as a signed byte, in these parts of one.
const PARTS: f32 = 64.0;
pub const LARGEST_WEIGHT: f32 = i8::MAX as f32 / PARTS;

pub type Layer = [f32; HIDDEN];

/// The weights: a row for each feature, and last that of the output.
pub struct Instinct {
    pub inputs: Vec<Layer>,
    pub output: Layer,
}

impl Instinct {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: Lazy<Instinct> = Lazy::new(|| {
            Instinct::from_bytes(include_bytes!("../../../tables/human-moves.bin"))
                .expect("tables/human-moves.bin was learnt for these features")
        });
        &BUILT_IN
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let row = |bytes: &[u8]| std::array::from_fn(|unit| f32::from(bytes[unit] as i8) / PARTS);
        let mut inputs: Vec<Layer> = bytes.chunks_exact(HIDDEN).map(row).collect();
        let output = inputs.pop()?;
        (inputs.len() == Features::kinds()).then_some(Self { inputs, output })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.inputs.iter().chain([&self.output]).flatten().map(|weight| (weight * PARTS).round() as i8 as u8).collect()
    }

    /// `start` plus the rows of the features.
    pub fn sum(&self, mut start: Layer, features: &[u16]) -> Layer {
        for &feature in features {
            for (total, weight) in start.iter_mut().zip(&self.inputs[usize::from(feature)]) {
                *total += weight;
            }
        }
        start
    }

    pub fn appeal(&self, hidden: &Layer) -> f32 {
        hidden.iter().zip(&self.output).map(|(unit, weight)| unit.max(0.0) * weight).sum()
    }

    /// For each of these legal moves, the logarithm of how often it would be played, up to a constant.
    pub fn appeals(&self, situation: &Situation, moves: &[Move]) -> Vec<f32> {
        let shared = self.sum([0.0; HIDDEN], situation.features());
        moves.iter().map(|&mv| self.appeal(&self.sum(shared, situation.features_of(mv).list()))).collect()
    }
}
