//! The network that has learnt from card games: `tables/card_network.bin`.
//!
//! Each lane adds in a fixed order and nothing is fused, so every tier gets the same floating-point result.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::outlook::{FACTS, Outlook};
use crate::cpu::{Row, Tier, WIDTH, add_scaled};
use crate::eval::nnue::{HIDDEN_ONE, Network};

/// Learnt sums of the plain network's first layer, through which this one sees the whole board.
pub const READERS: usize = 4;
/// For each side: its facts, then its readers.
pub const INPUTS: usize = FACTS + READERS;
pub const HIDDEN: usize = 32;
/// What 1.0 is in a reader's weights.
pub const READER_ONE: f32 = 256.0;
/// Then come the plain network's fingerprint as `u32`, the readers as `i16`, and the other fields as `f32`.
const SIGNATURE: &[u8; 8] = b"CSCARDN1";
const UNIT_ROWS: usize = 2 * INPUTS + 2;

#[derive(Debug, thiserror::Error)]
pub enum CardNetworkError {
    #[error("this is not a card network; `train cards --network` writes one")]
    Shape,
    #[error("this card network was fitted to another plain network")]
    Stranger,
}

#[derive(Clone, Debug)]
pub struct CardNetwork {
    pub readers: [Row; READERS],
    /// A row for each input of the side to move and of the other side, the hidden biases, and the output weights.
    pub units: [[f32; HIDDEN]; UNIT_ROWS],
    pub output_bias: f32,
}

impl CardNetwork {
    /// None in a build with another plain network, which then plays by the linear terms alone.
    pub fn built_in() -> Option<Arc<Self>> {
        static BUILT_IN: Lazy<Option<Arc<CardNetwork>>> = Lazy::new(|| {
            CardNetwork::from_bytes(include_bytes!("../../../tables/card_network.bin")).ok().map(Arc::new)
        });
        BUILT_IN.clone()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, CardNetworkError> {
        let parts = bytes.strip_prefix(SIGNATURE).and_then(<[u8]>::split_first_chunk::<4>);
        let (fingerprint, rest) = parts.ok_or(CardNetworkError::Shape)?;
        if rest.len() != 2 * READERS * WIDTH + 4 * (UNIT_ROWS * HIDDEN + 1) {
            return Err(CardNetworkError::Shape);
        }
        if u32::from_le_bytes(*fingerprint) != Network::built_in().fingerprint() {
            return Err(CardNetworkError::Stranger);
        }
        let (readers, floats) = rest.split_at(2 * READERS * WIDTH);
        let (readers, floats) = (readers.as_chunks().0, floats.as_chunks().0);
        if !floats.iter().all(|&float| f32::from_le_bytes(float).abs() < 1000.0) {
            return Err(CardNetworkError::Shape);
        }
        Ok(Self {
            readers: std::array::from_fn(|row| {
                Row(std::array::from_fn(|at| i16::from_le_bytes(readers[row * WIDTH + at])))
            }),
            units: std::array::from_fn(|row| std::array::from_fn(|at| f32::from_le_bytes(floats[row * HIDDEN + at]))),
            output_bias: f32::from_le_bytes(floats[UNIT_ROWS * HIDDEN]),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&SIGNATURE[..], &Network::built_in().fingerprint().to_le_bytes()].concat();
        bytes.extend(self.readers.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(self.units.as_flattened().iter().chain([&self.output_bias]).flat_map(|float| float.to_le_bytes()));
        bytes
    }

    /// What it adds to the logit of the expected result, for the side to move.
    #[inline(always)]
    pub fn logit(&self, tier: impl Tier, outlook: &Outlook) -> f32 {
        // One sum for each side, so that neither waits for the other's additions.
        let (mut ours, mut theirs) = (self.units[2 * INPUTS], [0.0; HIDDEN]);
        for input in 0..FACTS {
            add_scaled(&mut ours, outlook.facts[0][input], &self.units[input]);
            add_scaled(&mut theirs, outlook.facts[1][input], &self.units[INPUTS + input]);
        }
        let scale = 1.0 / ((HIDDEN_ONE * HIDDEN_ONE) as f32 * READER_ONE);
        for (input, reader) in (FACTS..).zip(&self.readers) {
            let our_reading = tier.squared_dot(outlook.layers[0], HIDDEN_ONE as i16, reader);
            let their_reading = tier.squared_dot(outlook.layers[1], HIDDEN_ONE as i16, reader);
            add_scaled(&mut ours, our_reading as f32 * scale, &self.units[input]);
            add_scaled(&mut theirs, their_reading as f32 * scale, &self.units[INPUTS + input]);
        }
        for unit in 0..HIDDEN {
            let sum = ours[unit] + theirs[unit];
            ours[unit] = if sum > 0.0 { sum } else { 0.0 } * self.units[2 * INPUTS + 1][unit];
        }
        let mut width = HIDDEN / 2;
        while width > 0 {
            for unit in 0..width {
                ours[unit] += ours[unit + width];
            }
            width /= 2;
        }
        ours[0] + self.output_bias
    }
}
