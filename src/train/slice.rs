//! Some of the hidden units with all their weights. A batch goes through one slice at a time, so that they fit the cache.

use super::adam::{Learner, Pace};
use super::batch::{Batch, Switch};
use super::block::{Block, Partial, add_products, each};
use crate::eval::nnue::{INPUTS, KING_BUCKETS, OUTPUT_ONE, PLACEMENTS, ROWS};

pub const BIASES: usize = INPUTS;
pub const OUTPUTS: usize = INPUTS + 1;
/// After the rows of the network's file come rows that all king buckets share, so that a rare bucket learns from the common ones.
pub const LEARNT_ROWS: usize = ROWS + PLACEMENTS;
/// Keeps a quantised output weight under 128.
const LARGEST_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;
const WEIGHT_DECAY: f32 = 0.02;
/// A bucket's own weights see few labels, so they learn more slowly and fade faster.
const BUCKET_RATE: f32 = 0.5;
const BUCKET_DECAY: f32 = 0.2;

pub struct Slice {
    pub learners: Vec<Learner>,
    /// Each bucket's own weights plus the shared ones.
    pub weights: Vec<Block>,
    gradient: Vec<Block>,
    /// The last batch's first layer for each group, and this slice's share of each example's logit.
    sums: Vec<Block>,
    pub logits: Vec<Partial>,
}

#[inline(always)]
fn summed(weights: &[Block], mut sums: Block, switches: &[Switch]) -> Block {
    for &(input, sign) in switches {
        sums.add(sign, &weights[input as usize]);
    }
    sums
}

#[inline(always)]
fn spread(gradient: &mut [Block], slopes: &Block, switches: &[Switch]) {
    for &(input, sign) in switches {
        gradient[input as usize].add(sign, slopes);
    }
}

impl Slice {
    pub fn new(learners: Vec<Learner>) -> Self {
        let mut weights: Vec<Block> = learners[..ROWS].iter().map(|learner| learner.weights).collect();
        for (input, block) in weights[..INPUTS].iter_mut().enumerate() {
            block.add(1.0, &learners[ROWS + input % PLACEMENTS].weights);
        }
        Self { learners, weights, gradient: vec![Block::ZERO; ROWS], sums: Vec::new(), logits: Vec::new() }
    }

    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch) {
        let Self { weights, sums, logits, .. } = self;
        sums.clear();
        logits.clear();
        logits.resize(batch.examples.len(), Partial::default());
        for shelf in &batch.shelves {
            for group in &shelf.groups {
                let shared = summed(weights, weights[BIASES], &shelf.switches[group.inputs.clone()]);
                for half in &shelf.halves[group.halves.clone()] {
                    let active = summed(weights, shared, &shelf.switches[half.differences.clone()]).clipped();
                    let outputs = &weights[OUTPUTS + half.output as usize];
                    add_products(&active.times(&active).0, &outputs.0, &mut logits[half.example as usize]);
                }
                sums.push(shared);
            }
        }
    }

    /// `slopes` are those of the error by each example's logit, in the batch that went forward last.
    #[inline(always)]
    pub fn backward(&mut self, batch: &Batch, slopes: &[f32]) {
        let Self { weights, gradient, sums, .. } = self;
        let mut sums = sums.iter();
        for shelf in &batch.shelves {
            for (group, &shared) in shelf.groups.iter().zip(&mut sums) {
                let mut shared_slopes = Block::ZERO;
                for half in &shelf.halves[group.halves.clone()] {
                    let (switches, row) = (&shelf.switches[half.differences.clone()], OUTPUTS + half.output as usize);
                    let (active, slope) = (summed(weights, shared, switches).clipped(), slopes[half.example as usize]);
                    gradient[row].add(slope, &active.times(&active));
                    let rising = each!(lane => if active.0[lane] < 1.0 { active.0[lane] } else { 0.0 });
                    let outputs = &weights[row];
                    let sum_slopes = each!(lane => 2.0 * slope * outputs.0[lane] * rising.0[lane]);
                    shared_slopes.add(1.0, &sum_slopes);
                    spread(gradient, &sum_slopes, switches);
                }
                spread(gradient, &shared_slopes, &shelf.switches[group.inputs.clone()]);
                gradient[BIASES].add(1.0, &shared_slopes);
            }
        }
    }

    /// Moves the weights against the gradient, and clears that.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        let Self { learners, weights, gradient, .. } = self;
        let common = Pace { rate, weight_decay: WEIGHT_DECAY, largest_weight: LARGEST_WEIGHT };
        let own = Pace { rate: rate * BUCKET_RATE, weight_decay: BUCKET_DECAY, ..common };
        for placement in 0..PLACEMENTS {
            let mut all = Block::ZERO;
            for bucket in 0..KING_BUCKETS {
                all.add(1.0, &gradient[bucket * PLACEMENTS + placement]);
            }
            learners[ROWS + placement].step(&all, common);
            for bucket in 0..KING_BUCKETS {
                let row = bucket * PLACEMENTS + placement;
                learners[row].step(&gradient[row], own);
                (weights[row], gradient[row]) = (learners[row].weights, Block::ZERO);
                weights[row].add(1.0, &learners[ROWS + placement].weights);
            }
        }
        for row in BIASES..ROWS {
            learners[row].step(&gradient[row], common);
            (weights[row], gradient[row]) = (learners[row].weights, Block::ZERO);
        }
    }
}
