//! The network in floating point, and how it learns from one batch.

use rand::prelude::*;
use rayon::prelude::*;

use super::adam::{Learner, Pace};
use super::batch::{Batch, expectation};
use super::block::{Block, LANES, each};
use super::slice::{BIASES, LEARNT_ROWS, OUTPUTS, Slice};
use crate::cpu::{AnyTier, Tier};
use crate::eval::nnue::{
    CENTIPAWNS_PER_LOGIT, HIDDEN, HIDDEN_ONE, INPUTS, KING_BUCKETS, Network, OUTPUT_BUCKETS, OUTPUT_ONE, PLACEMENTS,
    ROWS,
};
use crate::with_tier;

const SLICES: usize = HIDDEN / LANES;
/// Those of the slices, and one for the output biases.
pub const LEARNERS: usize = SLICES * LEARNT_ROWS + 1;
const FIRST_SPREAD: f32 = 0.06;
const FIRST_BIAS: f32 = 0.1;
const BIAS_ONE: f32 = (HIDDEN_ONE * OUTPUT_ONE) as f32;
/// So much of the error that a family shares is forgiven. A search chooses among neighbours, and the shared error would
/// otherwise count once for each member.
const FORGIVEN: f32 = 0.6;

pub struct Model {
    slices: Vec<Slice>,
    output_biases: Learner,
}

/// Sums over examples.
#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub examples: usize,
    pub squares: f64,
}

/// What 1.0 is in a row of the network's file.
fn one(row: usize) -> f32 {
    (if row < OUTPUTS { HIDDEN_ONE } else { OUTPUT_ONE }) as f32
}

impl Model {
    /// From [`LEARNERS`] learners, in the order of [`learners`](Self::learners).
    pub fn new(learners: &[Learner]) -> Self {
        let slices = learners.chunks_exact(LEARNT_ROWS).map(|rows| Slice::new(rows.to_vec())).collect();
        Self { slices, output_biases: learners[LEARNERS - 1] }
    }

    pub fn learners(&self) -> impl Iterator<Item = &Learner> {
        self.slices.iter().flat_map(|slice| &slice.learners).chain([&self.output_biases])
    }

    /// From the weights of each slice's rows.
    fn of_weights(mut weights: impl FnMut(usize, usize) -> Block, output_biases: &Block) -> Self {
        let blocks = (0..LEARNERS - 1).map(|index| weights(index / LEARNT_ROWS, index % LEARNT_ROWS));
        Self::new(&blocks.chain([*output_biases]).map(|block| Learner::new(&block)).collect::<Vec<_>>())
    }

    pub fn random(random: &mut impl Rng) -> Self {
        let weights = |_, row| match row {
            ..INPUTS => Block::ZERO,
            BIASES => Block([FIRST_BIAS; LANES]),
            _ => each!(lane => random.random_range(-FIRST_SPREAD..FIRST_SPREAD)),
        };
        Self::of_weights(weights, &Block::ZERO)
    }

    /// The shared weights start as the mean of the king buckets'.
    pub fn of_network(network: &Network) -> Self {
        let numbers: Vec<f32> = network.numbers().map(f32::from).collect();
        let whole = |slice: usize, row: usize| each!(lane => numbers[row * HIDDEN + slice * LANES + lane] / one(row));
        let shared = |slice, placement: usize| {
            let mut mean = Block::ZERO;
            for row in (placement..INPUTS).step_by(PLACEMENTS) {
                mean.add(1.0 / KING_BUCKETS as f32, &whole(slice, row));
            }
            mean
        };
        let weights = |slice, row| match row {
            ..INPUTS => {
                let mut own = whole(slice, row);
                own.add(-1.0, &shared(slice, row % PLACEMENTS));
                own
            }
            BIASES..ROWS => whole(slice, row),
            _ => shared(slice, row - ROWS),
        };
        Self::of_weights(weights, &each!(lane => numbers.get(ROWS * HIDDEN + lane).map_or(0.0, |bias| bias / BIAS_ONE)))
    }

    /// The weights as the integers of the network's file.
    pub fn quantised(&self) -> impl Iterator<Item = i16> {
        let row = move |row: usize| {
            self.slices.iter().flat_map(move |slice| slice.weights[row].0.map(|weight| weight * one(row)))
        };
        let biases = self.output_biases.weights.0[..OUTPUT_BUCKETS].iter().map(|bias| bias * BIAS_ONE);
        (0..ROWS).flat_map(row).chain(biases).map(|number| number.round() as i16)
    }

    /// Measures the batch, and with a `rate` takes a step that lessens its errors.
    pub fn learn(&mut self, batch: &Batch, rate: Option<f32>) -> Errors {
        self.slices.par_iter_mut().for_each(|slice| {
            with_tier!(AnyTier::best(), |tier| tier.enter(
                #[inline(always)]
                || slice.forward(batch)
            ));
        });
        let (errors, slopes) = self.compare(batch);
        let Some(rate) = rate else { return errors };
        self.slices.par_iter_mut().for_each(|slice| {
            with_tier!(AnyTier::best(), |tier| tier.enter(
                #[inline(always)]
                || {
                    slice.backward(batch, &slopes);
                    slice.step(rate);
                }
            ));
        });
        let mut gradient = Block::ZERO;
        for (example, slope) in batch.examples.iter().zip(slopes) {
            gradient.0[example.output_bucket] += slope;
        }
        self.output_biases
            .step(&gradient, Pace { rate, weight_decay: 0.0, largest_weight: f32::from(i16::MAX) / BIAS_ONE });
        errors
    }

    /// The errors, and the slope of the loss by each example's logit.
    fn compare(&self, batch: &Batch) -> (Errors, Vec<f32>) {
        let predict = |index: usize| {
            let mut parts = self.slices[0].logits[index];
            for slice in &self.slices[1..] {
                parts.iter_mut().zip(slice.logits[index]).for_each(|(sum, part)| *sum += part);
            }
            let logit = self.output_biases.weights.0[batch.examples[index].output_bucket] + parts.iter().sum::<f32>();
            expectation(logit * CENTIPAWNS_PER_LOGIT as f32)
        };
        let mut slopes: Vec<f32> = (0..batch.examples.len()).map(predict).collect();
        let mut errors = Errors { examples: slopes.len(), ..Errors::default() };
        for family in &batch.families {
            let for_white = |index: usize| batch.examples[index].turn.pick(1.0, -1.0);
            let error = |index: usize, predicted: f32| predicted - batch.examples[index].expectation;
            let total: f32 = family.clone().map(|index| for_white(index) * error(index, slopes[index])).sum();
            for index in family.clone() {
                let (predicted, common) = (slopes[index], for_white(index) * total / family.len() as f32);
                errors.squares += f64::from(error(index, predicted).powi(2));
                slopes[index] = (error(index, predicted) - FORGIVEN * common) * predicted * (1.0 - predicted);
            }
        }
        (errors, slopes)
    }
}
