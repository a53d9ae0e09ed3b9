//! Fits the weights by Adam with weight decay, and keeps a checkpoint after each epoch.

use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::TrainError;
use super::batch::Batch;
use super::data::Data;
use super::family::Family;
use super::files::{read, write_whole};
use super::model::{BLOCKS, Block, LANES, LARGEST_WEIGHT, Numbers};
use crate::cpu::{AnyTier, Tier};
use crate::eval::nnue::Network;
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
        let test_error = learn(&state.weights, &split.test, &mut Numbers::zero()) / split.test.len() as f64;
        tell(&Progress { epoch: state.epochs, learning_error: loss / families.len() as f64, test_error });
    }
    Ok(())
}

/// Writes the network file of a checkpoint.
pub fn quantise(checkpoint: &Path, network: &Path) -> Result<(), TrainError> {
    write_whole(network, &Network::file(Checkpoint::load(checkpoint)?.weights.quantised()))
}

/// The mean squared error, times the number of families.
fn learn(weights: &Numbers, families: &[Family], gradient: &mut Numbers) -> f64 {
    let mut learn_batch = |batch: Batch| {
        with_tier!(AnyTier::best(), |tier| tier.enter(
            #[inline(always)]
            || weights.learn(&batch, gradient)
        ))
    };
    families.chunks(FAMILIES_PER_BATCH).map(|some| learn_batch(Batch::of(some)) * some.len() as f64).sum()
}

impl Checkpoint {
    fn new(seed: u64) -> Self {
        let weights = Numbers::random(&mut ChaCha8Rng::seed_from_u64(seed));
        Self { epochs: 0, weights, means: Numbers::zero(), squares: Numbers::zero() }
    }

    /// Moves the weights against the sum of the gradients, and clears those.
    #[inline(always)]
    fn step(&mut self, gradients: &mut [Numbers], rate: f32) {
        for index in 0..BLOCKS {
            let mut sum = Block([GRADIENT_FLOOR; LANES]);
            for part in gradients.iter_mut() {
                let gradient = std::mem::replace(&mut part.0[index], Block([0.0; LANES]));
                sum = Block::each(|lane| sum.0[lane] + gradient.0[lane]);
            }
            let (weights, means, squares) = (self.weights.0[index].0, self.means.0[index].0, self.squares.0[index].0);
            let means = Block::each(|lane| means[lane] + (1.0 - MEAN_DECAY) * (sum.0[lane] - means[lane]));
            let squares =
                Block::each(|lane| squares[lane] + (1.0 - SQUARE_DECAY) * (sum.0[lane] * sum.0[lane] - squares[lane]));
            let pushes = Block::each(|lane| {
                means.0[lane] / (squares.0[lane].sqrt() + SMALLEST_SPREAD) + WEIGHT_DECAY * weights[lane]
            });
            self.weights.0[index] =
                Block::each(|lane| (weights[lane] - rate * pushes.0[lane]).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT));
            (self.means.0[index], self.squares.0[index]) = (means, squares);
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            [&self.weights, &self.means, &self.squares].into_iter().flat_map(|all| &all.0).flat_map(|block| block.0);
        SIGNATURE.iter().copied().chain(self.epochs.to_le_bytes()).chain(numbers.flat_map(f32::to_le_bytes)).collect()
    }

    fn load(path: &Path) -> Result<Self, TrainError> {
        let bytes = read(path)?;
        let words = bytes.strip_prefix(SIGNATURE).filter(|rest| rest.len() == 4 * (1 + 3 * BLOCKS * LANES));
        let words = words.ok_or_else(|| TrainError::content(path, "this is not a checkpoint of this network"))?;
        let word = |index: usize| std::array::from_fn(|byte| words[4 * index + byte]);
        let block = |block: usize| Block::each(|lane| f32::from_le_bytes(word(1 + block * LANES + lane)));
        let [weights, means, squares] =
            [0, 1, 2].map(|part| Numbers((part * BLOCKS..(part + 1) * BLOCKS).map(block).collect()));
        Ok(Self { epochs: u32::from_le_bytes(word(0)), weights, means, squares })
    }
}
