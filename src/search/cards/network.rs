//! The network that has learnt from card games: `tables/card_network.bin`.
//!
//! The file keeps the hidden layer as it was learnt. The search reads it in wrapping integers, which are the same on every tier.

use std::sync::Arc;

use once_cell::sync::Lazy;

use super::outlook::{FACTS, Outlook};
use crate::cpu::{PairWeights, Row, Tier, UNITS, WIDTH};
use crate::eval::nnue::{HIDDEN_ONE, Network};

/// Learnt sums of the plain network's first layer, through which this one sees the whole board.
pub const READERS: usize = 4;
/// For each side: its facts, then its readers.
pub const INPUTS: usize = FACTS + READERS;
pub const HIDDEN: usize = UNITS;
/// What 1.0 is in a reader's weights.
pub const READER_ONE: f32 = 256.0;
/// Then come the plain network's fingerprint as `u32`, the readers as `i16`, and the other fields as `f32`.
const SIGNATURE: &[u8; 8] = b"CSCARDN1";
const UNIT_ROWS: usize = 2 * INPUTS + 2;
/// A reader's sum is cut by so many bits to be an input.
const READING_BITS: u32 = 14;
/// What 1.0 is in a hidden unit's sum, in what is kept of that, and in an output weight.
const SUM_ONE: i32 = 1 << 20;
const UNIT_ONE: i32 = 1 << 10;
const OUTPUT_ONE: i32 = 1 << 12;

#[derive(Debug, thiserror::Error)]
pub enum CardNetworkError {
    #[error("this is not a card network; `train cards --network` writes one")]
    Shape,
    #[error("this card network was fitted to another plain network")]
    Stranger,
}

#[derive(Clone, Debug)]
pub struct CardNetwork {
    readers: [Row; READERS],
    /// A row for each input of the side to move and of the other side, the hidden biases, and the output weights.
    units: [[f32; HIDDEN]; UNIT_ROWS],
    output_bias: f32,
    integers: Integers,
}

/// The hidden layer and the output, quantised.
#[derive(Clone, Debug)]
struct Integers {
    /// An input that counts whole men has weights a thousand times those of a score. So it is multiplied by this factor,
    /// and its weights are divided by it until they fit.
    factors: [[i16; INPUTS]; 2],
    weights: [PairWeights; INPUTS],
    biases: [i32; HIDDEN],
    outputs: [i32; HIDDEN],
}

impl Integers {
    fn new(units: &[[f32; HIDDEN]; UNIT_ROWS]) -> Self {
        let reading = (1 << READING_BITS) as f32 / ((HIDDEN_ONE * HIDDEN_ONE) as f32 * READER_ONE);
        let row = |input: usize| {
            units[input].map(|weight| weight * SUM_ONE as f32 * if input % INPUTS < FACTS { 1.0 } else { reading })
        };
        let factor = |input: usize| {
            let largest = row(input).into_iter().map(f32::abs).fold(1.0, f32::max);
            (largest / f32::from(i16::MAX)).ceil() as i16
        };
        let quantised = |input: usize| {
            let factor = f32::from(factor(input));
            row(input).map(|weight| (weight / factor).round() as i16)
        };
        Self {
            factors: [0, INPUTS].map(|first| std::array::from_fn(|input| factor(first + input))),
            weights: std::array::from_fn(|pair| {
                let (first, second) = (quantised(2 * pair), quantised(2 * pair + 1));
                PairWeights(std::array::from_fn(|unit| [first[unit], second[unit]]))
            }),
            biases: units[2 * INPUTS].map(|bias| (bias * SUM_ONE as f32).round() as i32),
            outputs: units[2 * INPUTS + 1].map(|weight| (weight * OUTPUT_ONE as f32).round() as i32),
        }
    }
}

impl CardNetwork {
    pub fn new(readers: [Row; READERS], units: &[[f32; HIDDEN]; UNIT_ROWS], output_bias: f32) -> Self {
        Self { readers, units: *units, output_bias, integers: Integers::new(units) }
    }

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
        Ok(Self::new(
            std::array::from_fn(|row| Row(std::array::from_fn(|at| i16::from_le_bytes(readers[row * WIDTH + at])))),
            &std::array::from_fn(|row| std::array::from_fn(|at| f32::from_le_bytes(floats[row * HIDDEN + at]))),
            f32::from_le_bytes(floats[UNIT_ROWS * HIDDEN]),
        ))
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
        let Integers { factors, weights, biases, outputs } = &self.integers;
        let mut inputs = [[0_i16; INPUTS]; 2];
        for side in 0..2 {
            for (input, reader) in (FACTS..).zip(&self.readers) {
                let reading = tier.squared_dot(outlook.layers[side], HIDDEN_ONE as i16, reader) >> READING_BITS;
                inputs[side][input] = (reading as i16).wrapping_mul(factors[side][input]);
            }
        }
        for side in 0..2 {
            for input in 0..FACTS {
                inputs[side][input] = outlook.facts[side][input].wrapping_mul(factors[side][input]);
            }
        }
        let pairs = inputs.as_flattened().as_chunks().0.try_into().expect("two sides make whole pairs");
        let (sums, mut output) = (tier.weigh_pairs(pairs, weights), 0_i32);
        for unit in 0..HIDDEN {
            let activity = sums[unit].wrapping_add(biases[unit]).max(0) / (SUM_ONE / UNIT_ONE);
            output = output.wrapping_add(activity.wrapping_mul(outputs[unit]));
        }
        output as f32 / (UNIT_ONE * OUTPUT_ONE) as f32 + self.output_bias
    }
}
