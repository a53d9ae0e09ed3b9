//! Fits the weights by Adam with weight decay, and keeps a checkpoint after each epoch.

use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::TrainError;
use super::data::Data;
use super::family::Family;
use super::files::{read, write_whole};
use super::model::{LARGEST_WEIGHT, Numbers, ROWS, Row};
use crate::cpu::{AnyTier, Tier};
use crate::eval::nnue::{HIDDEN, Network};
use crate::with_tier;

/// Starts a checkpoint; then come the epochs done, and the weights and their two averages as `f32`.
const SIGNATURE: &[u8; 8] = b"CSFITTD1";
const FAMILIES_PER_BATCH: usize = 1024;
/// A batch is always cut into so many parts, so that the result does not depend on the number of threads.
const PARTS: usize = 2;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_02;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.01;
const SMALLEST_SPREAD: f32 = 1e-6;
/// Keeps the averages of unused weights from becoming denormal, which is slow.
const GRADIENT_FLOOR: f32 = 1e-12;

/// The mean squared errors after an epoch.
pub struct Progress {
    pub epoch: u32,
    pub learning_error: f64,
    pub test_error: f64,
}

struct Checkpoint {
    epochs: u32,
    weights: Numbers,
    means: Numbers,
    squares: Numbers,
}

/// Trains until `checkpoint` has had `epochs` epochs, going on from it if it exists.
pub fn fit(
    data: &Path,
    checkpoint: &Path,
    epochs: u32,
    seed: u64,
    mut tell: impl FnMut(&Progress),
) -> Result<(), TrainError> {
    let data = Data::load(data)?;
    let split = data.split()?;
    let mut state = if checkpoint.exists() { Checkpoint::load(checkpoint)? } else { Checkpoint::new(seed) };
    let mut gradients = vec![Numbers::zero(); PARTS];
    while state.epochs < epochs {
        let mut families = split.learn.clone();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(u64::from(state.epochs) + 1);
        families.shuffle(&mut random);
        let (batches, mut loss) = (families.chunks(FAMILIES_PER_BATCH), 0.0);
        let count = batches.len() as f32;
        for (index, batch) in batches.enumerate() {
            let parts = batch.par_chunks(batch.len().div_ceil(PARTS)).zip(&mut gradients);
            loss += parts.map(|(part, gradient)| learn(&state.weights, part, gradient)).sum::<f64>();
            let done = (state.epochs as f32 + index as f32 / count) / epochs as f32;
            let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done;
            with_tier!(AnyTier::best(), |tier| tier.enter(
                #[inline(always)]
                || state.step(&mut gradients, rate)
            ));
        }
        state.epochs += 1;
        write_whole(checkpoint, &state.to_bytes())?;
        let test_error = learn(&state.weights, &split.test, &mut Numbers::zero()) / members(&split.test);
        tell(&Progress { epoch: state.epochs, learning_error: loss / members(&families), test_error });
    }
    Ok(())
}

/// Writes the network file of a checkpoint.
pub fn quantise(checkpoint: &Path, network: &Path) -> Result<(), TrainError> {
    write_whole(network, &Network::file(Checkpoint::load(checkpoint)?.weights.quantised()))
}

fn members(families: &[Family]) -> f64 {
    families.iter().map(|family| family.members().len()).sum::<usize>() as f64
}

fn learn(weights: &Numbers, families: &[Family], gradient: &mut Numbers) -> f64 {
    with_tier!(AnyTier::best(), |tier| tier.enter(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for &family in families {
                loss += f64::from(weights.learn(family, gradient));
            }
            loss
        }
    ))
}

impl Checkpoint {
    fn new(seed: u64) -> Self {
        let weights = Numbers::random(&mut ChaCha8Rng::seed_from_u64(seed));
        Self { epochs: 0, weights, means: Numbers::zero(), squares: Numbers::zero() }
    }

    /// Moves the weights against the sum of the gradients, and clears those.
    #[inline(always)]
    fn step(&mut self, gradients: &mut [Numbers], rate: f32) {
        for row in 0..ROWS {
            let mut sum = [GRADIENT_FLOOR; HIDDEN];
            for part in gradients.iter_mut() {
                for (sum, gradient) in sum.iter_mut().zip(&mut part.0[row].0) {
                    *sum += std::mem::take(gradient);
                }
            }
            let (weights, means, squares) =
                (&mut self.weights.0[row].0, &mut self.means.0[row].0, &mut self.squares.0[row].0);
            for unit in 0..HIDDEN {
                means[unit] += (1.0 - MEAN_DECAY) * (sum[unit] - means[unit]);
                squares[unit] += (1.0 - SQUARE_DECAY) * (sum[unit] * sum[unit] - squares[unit]);
                let push = means[unit] / (squares[unit].sqrt() + SMALLEST_SPREAD) + WEIGHT_DECAY * weights[unit];
                weights[unit] = (weights[unit] - rate * push).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            [&self.weights, &self.means, &self.squares].into_iter().flat_map(|all| &all.0).flat_map(|row| row.0);
        SIGNATURE.iter().copied().chain(self.epochs.to_le_bytes()).chain(numbers.flat_map(f32::to_le_bytes)).collect()
    }

    fn load(path: &Path) -> Result<Self, TrainError> {
        let bytes = read(path)?;
        let words = bytes.strip_prefix(SIGNATURE).filter(|rest| rest.len() == 4 * (1 + 3 * ROWS * HIDDEN));
        let words = words.ok_or_else(|| TrainError::content(path, "this is not a checkpoint of this network"))?;
        let word = |index: usize| std::array::from_fn(|byte| words[4 * index + byte]);
        let row = |row: usize| Row(std::array::from_fn(|unit| f32::from_le_bytes(word(1 + row * HIDDEN + unit))));
        let [weights, means, squares] =
            [0, 1, 2].map(|part| Numbers((part * ROWS..(part + 1) * ROWS).map(row).collect()));
        Ok(Self { epochs: u32::from_le_bytes(word(0)), weights, means, squares })
    }
}
