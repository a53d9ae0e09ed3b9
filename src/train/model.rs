//! The network in floating point, and the gradient of its error on a batch.
//!
//! The hidden units are cut into slices whose weights and gradients fit the processor's second cache, and a whole batch
//! goes through one slice before the next.

use rand::prelude::*;

use super::batch::{Batch, Example, Switch, expectation};
use crate::eval::nnue::{BUCKETS, CENTIPAWNS_PER_LOGIT, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_ONE};

const BIASES: usize = INPUTS;
const OUTPUTS: usize = INPUTS + 1;
/// The output biases lie at the start of a row of their own.
const OUTPUT_BIASES: usize = OUTPUTS + 2 * BUCKETS;
const ROWS: usize = OUTPUT_BIASES + 1;
pub const LANES: usize = 32;
pub const BLOCKS: usize = ROWS * HIDDEN / LANES;
/// Keeps a quantised output weight under 128.
pub const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;
const FIRST_SPREAD: f32 = 0.06;
const FIRST_BIAS: f32 = 0.1;

/// One slice's part of a row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; LANES]);

impl Block {
    const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn each(value: impl Fn(usize) -> f32) -> Self {
        let mut block = Self::ZERO;
        for (lane, number) in block.0.iter_mut().enumerate() {
            *number = value(lane);
        }
        block
    }

    #[inline(always)]
    fn plus(self, factor: f32, other: Self) -> Self {
        Self::each(|lane| self.0[lane] + factor * other.0[lane])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self::each(|lane| self.0[lane] * other.0[lane])
    }

    #[inline(always)]
    fn clipped(self) -> Self {
        let positive = Self::each(|lane| if self.0[lane] > 0.0 { self.0[lane] } else { 0.0 });
        Self::each(|lane| if positive.0[lane] < 1.0 { positive.0[lane] } else { 1.0 })
    }
}

/// One number for each weight, slice after slice: weights, or gradients, or their averages.
#[derive(Clone)]
pub struct Numbers(pub Vec<Block>);

impl Numbers {
    pub fn zero() -> Self {
        Self(vec![Block::ZERO; BLOCKS])
    }

    pub fn random(random: &mut impl Rng) -> Self {
        let mut weights = Self::zero();
        for slice in weights.0.chunks_mut(ROWS) {
            for block in &mut slice[..OUTPUT_BIASES] {
                block.0.fill_with(|| random.random_range(-FIRST_SPREAD..FIRST_SPREAD));
            }
            slice[BIASES].0.fill(FIRST_BIAS);
        }
        weights
    }

    /// The weights as the integers of the network's file.
    pub fn quantised(&self) -> impl Iterator<Item = i16> {
        (0..ROWS).flat_map(move |row| {
            let (one, length) = match row {
                ..OUTPUTS => (HIDDEN_ONE, HIDDEN),
                OUTPUTS..OUTPUT_BIASES => (OUTPUT_ONE, HIDDEN),
                _ => (HIDDEN_ONE * OUTPUT_ONE, BUCKETS),
            };
            (0..length).map(move |unit| (self.0[unit / LANES * ROWS + row].0[unit % LANES] * one as f32).round() as i16)
        })
    }

    /// Adds the gradient of the batch's squared errors to `gradient`, and returns their mean.
    #[inline(always)]
    pub fn learn(&self, batch: &Batch, gradient: &mut Self) -> f64 {
        let mut logits = vec![[0.0; 8]; batch.examples.len()];
        let mut shared = vec![[Block::ZERO; 2]; batch.groups.len() * HIDDEN / LANES];
        for (slice, shared) in self.0.chunks(ROWS).zip(shared.chunks_mut(batch.groups.len())) {
            forward(slice, batch, shared, &mut logits);
        }
        let (mut loss, mut slopes) = (0.0, Vec::with_capacity(logits.len()));
        for (example, parts) in batch.examples.iter().zip(logits) {
            let logit = self.0[OUTPUT_BIASES].0[example.bucket] + parts.iter().sum::<f32>();
            let predicted = expectation(logit * CENTIPAWNS_PER_LOGIT as f32);
            let error = predicted - example.expectation;
            let slope = error * predicted * (1.0 - predicted);
            gradient.0[OUTPUT_BIASES].0[example.bucket] += slope;
            loss += f64::from(error * error);
            slopes.push(slope);
        }
        for ((slice, gradient), shared) in
            self.0.chunks(ROWS).zip(gradient.0.chunks_mut(ROWS)).zip(shared.chunks(batch.groups.len()))
        {
            backward(slice, batch, shared, &slopes, gradient);
        }
        loss / slopes.len().max(1) as f64
    }
}

#[inline(always)]
fn output_row(example: &Example, side: usize) -> usize {
    OUTPUTS + 2 * example.bucket + (side ^ example.turn.index())
}

#[inline(always)]
fn summed(weights: &[Block], mut sums: Block, switches: &[Switch]) -> Block {
    for &(input, sign) in switches {
        sums = sums.plus(sign, weights[input as usize]);
    }
    sums
}

#[inline(always)]
fn spread(gradient: &mut [Block], slopes: Block, switches: &[Switch]) {
    for &(input, sign) in switches {
        gradient[input as usize] = gradient[input as usize].plus(sign, slopes);
    }
}

/// Adds one slice's share to the logits, and keeps the sums that each family shares.
#[inline(always)]
fn forward(weights: &[Block], batch: &Batch, shared: &mut [[Block; 2]], logits: &mut [[f32; 8]]) {
    for (group, shared) in batch.groups.iter().zip(shared) {
        for (side, shared) in shared.iter_mut().enumerate() {
            *shared = summed(weights, weights[BIASES], &batch.switches[group.inputs[side].clone()]);
            for index in group.examples.clone() {
                let example = &batch.examples[index];
                let active = summed(weights, *shared, &batch.switches[example.differences[side].clone()]).clipped();
                let shares = active.times(active).times(weights[output_row(example, side)]).0;
                for (lane, part) in logits[index].iter_mut().enumerate() {
                    *part += (shares[lane] + shares[lane + 8]) + (shares[lane + 16] + shares[lane + 24]);
                }
            }
        }
    }
}

#[inline(always)]
fn backward(weights: &[Block], batch: &Batch, shared: &[[Block; 2]], slopes: &[f32], gradient: &mut [Block]) {
    for (group, shared) in batch.groups.iter().zip(shared) {
        for (side, &shared) in shared.iter().enumerate() {
            let mut shared_slopes = Block::ZERO;
            for index in group.examples.clone() {
                let (example, slope) = (&batch.examples[index], slopes[index]);
                let (switches, row) = (&batch.switches[example.differences[side].clone()], output_row(example, side));
                let (active, outputs) = (summed(weights, shared, switches).clipped(), weights[row]);
                gradient[row] = gradient[row].plus(slope, active.times(active));
                let rising = Block::each(|lane| if active.0[lane] < 1.0 { active.0[lane] } else { 0.0 });
                let sum_slopes = Block::each(|lane| 2.0 * slope * outputs.0[lane] * rising.0[lane]);
                shared_slopes = shared_slopes.plus(1.0, sum_slopes);
                spread(gradient, sum_slopes, switches);
            }
            spread(gradient, shared_slopes, &batch.switches[group.inputs[side].clone()]);
            gradient[BIASES] = gradient[BIASES].plus(1.0, shared_slopes);
        }
    }
}
