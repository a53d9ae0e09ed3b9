//! Fits the weights epoch by epoch, and keeps a checkpoint after each.

use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::TrainError;
use super::adam::{Learner, schedule};
use super::batch::Batch;
use super::block::{Block, LANES, each};
use super::data::Data;
use super::family::Family;
use super::files::{read, read_network, write_whole};
use super::model::{Errors, LEARNERS, Model};
use crate::eval::nnue::Network;

/// Starts a checkpoint; then come the epochs done, and the weights with their two averages as `f32`.
const SIGNATURE: &[u8; 8] = b"CSFITTD2";
const FIRST_SIGNATURE: &[u8; 8] = b"CSFITTD1";
const HIGHEST_RATE: f32 = 0.003;
const FAMILIES_PER_BATCH: usize = 4096;

/// What to fit.
pub struct Job<'a> {
    pub data: &'a Path,
    pub checkpoint: &'a Path,
    /// The network to start from, in place of random weights.
    pub from: Option<&'a Path>,
    pub epochs: u32,
    pub seed: u64,
}

/// The mean squared errors after an epoch.
pub struct Progress {
    pub epoch: u32,
    pub learning_error: f64,
    pub test_error: f64,
}

/// Trains until the checkpoint has had all its epochs, going on from it if it exists.
pub fn fit(job: &Job, mut tell: impl FnMut(&Progress)) -> Result<(), TrainError> {
    let data = Data::load(job.data)?;
    let split = data.split()?;
    let (done, mut model) = match job.from {
        _ if job.checkpoint.exists() => load(job.checkpoint)?,
        Some(network) => (0, Model::of_network(&read_network(network)?)),
        None => (0, Model::random(&mut ChaCha8Rng::seed_from_u64(job.seed))),
    };
    for epoch in done + 1..=job.epochs {
        let mut families = split.learn.clone();
        let mut random = ChaCha8Rng::seed_from_u64(job.seed);
        random.set_stream(epoch.into());
        families.shuffle(&mut random);
        let rate = |part: f32| Some(HIGHEST_RATE * schedule(((epoch - 1) as f32 + part) / job.epochs as f32));
        let learning_error = pass(&mut model, &families, rate);
        write_whole(job.checkpoint, &to_bytes(epoch, &model))?;
        let test_error = pass(&mut model, &split.test, |_| None);
        tell(&Progress { epoch, learning_error, test_error });
    }
    Ok(())
}

/// The mean squared error. `rate` is told what part of the pass is done.
fn pass(model: &mut Model, families: &[Family], rate: impl Fn(f32) -> Option<f32> + Sync) -> f64 {
    let mut chunks = families.chunks(FAMILIES_PER_BATCH);
    let (count, mut all) = (chunks.len(), Errors::default());
    let (mut batch, mut next) = (Batch::default(), Batch::default());
    batch.fill(chunks.next().unwrap_or_default());
    for index in 0..count {
        let learn = || model.learn(&batch, rate((index as f32 + 0.5) / count as f32));
        let (errors, ()) = rayon::join(learn, || next.fill(chunks.next().unwrap_or_default()));
        all = Errors { examples: all.examples + errors.examples, squares: all.squares + errors.squares };
        std::mem::swap(&mut batch, &mut next);
    }
    all.squares / all.examples as f64
}

/// Writes the network file of a checkpoint.
pub fn quantise(checkpoint: &Path, network: &Path) -> Result<(), TrainError> {
    write_whole(network, &Network::file(load(checkpoint)?.1.quantised()))
}

fn to_bytes(epochs: u32, model: &Model) -> Vec<u8> {
    let mut bytes = [&SIGNATURE[..], &epochs.to_le_bytes()].concat();
    for block in model.learners().flat_map(|learner| [&learner.weights, &learner.means, &learner.squares]) {
        bytes.extend(block.0.map(f32::to_le_bytes).as_flattened());
    }
    bytes
}

/// The epochs done, and the model after them.
fn load(path: &Path) -> Result<(u32, Model), TrainError> {
    let bytes = read(path)?;
    if bytes.starts_with(FIRST_SIGNATURE) {
        let advice = "this checkpoint has no king buckets; `train fit --from` goes on from the network that it gave";
        return Err(TrainError::content(path, advice));
    }
    let words = bytes.strip_prefix(SIGNATURE).filter(|rest| rest.len() == 4 * (1 + 3 * LEARNERS * LANES));
    let words = words.ok_or_else(|| TrainError::content(path, "this is not a checkpoint of this network"))?;
    let (words, _) = words.as_chunks::<4>();
    let block = |block: usize| each!(lane => f32::from_le_bytes(words[1 + block * LANES + lane]));
    let learner = |at: usize| Learner { weights: block(3 * at), means: block(3 * at + 1), squares: block(3 * at + 2) };
    Ok((u32::from_le_bytes(words[0]), Model::new(&(0..LEARNERS).map(learner).collect::<Vec<_>>())))
}
