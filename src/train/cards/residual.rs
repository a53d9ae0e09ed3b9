//! Fits the card network to what the linear terms miss.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::super::adam::{self, Pace, schedule};
use super::super::batch::sigmoid;
use super::super::block::{Partial, add_products, add_scaled};
use super::regression;
use super::samples::Sample;
use crate::cpu::{AnyTier, Portable, Row, Tier, WIDTH};
use crate::eval::nnue::HIDDEN_ONE;
use crate::search::cards::{CardNetwork, FACTS, HIDDEN, INPUTS, Outlook, READER_ONE, READERS, TERMS};
use crate::with_tier;

const EPOCHS: usize = 14;
const BATCH: usize = 512;
const HIGHEST_RATE: f32 = 0.003;
const UNIT_DECAY: f32 = 0.05;
/// A few thousand games are few for the readers' weights, so their decay is strong.
const READER_DECAY: f32 = 3.0;
const BIASES: usize = 2 * INPUTS;
const OUTPUTS: usize = BIASES + 1;
/// Only its first number is used.
const OUTPUT_BIAS: usize = OUTPUTS + 1;
/// Keeps a reader's quantised weight under 128.
const LARGEST_READER_WEIGHT: f32 = 127.0 / READER_ONE;

struct Weights {
    readers: [[f32; WIDTH]; READERS],
    units: [[f32; HIDDEN]; OUTPUT_BIAS + 1],
}

const ZERO: Weights = Weights { readers: [[0.0; WIDTH]; READERS], units: [[0.0; HIDDEN]; OUTPUT_BIAS + 1] };

/// Inputs are centred and scaled for learning. The finished weights have that folded in.
struct Scales {
    means: [f32; FACTS],
    factors: [f32; FACTS],
    activities: [f32; WIDTH],
}

#[inline(always)]
fn activity(clipped: u8) -> f32 {
    f32::from(clipped) * f32::from(clipped) * (1.0 / (HIDDEN_ONE * HIDDEN_ONE) as f32)
}

impl Scales {
    fn of(samples: &[Sample]) -> Self {
        let some: Vec<&Sample> = samples.iter().step_by(samples.len().div_ceil(10_000)).collect();
        let mean = |of: &dyn Fn(&Sample, usize) -> f32| {
            some.iter().map(|sample| of(sample, 0) + of(sample, 1)).sum::<f32>() / (2 * some.len()) as f32
        };
        let means: [f32; FACTS] = std::array::from_fn(|fact| mean(&|sample, side| sample.facts[side][fact].into()));
        let spread =
            |fact: usize| mean(&|sample, side| (f32::from(sample.facts[side][fact]) - means[fact]).powi(2)).sqrt();
        Self {
            means,
            factors: std::array::from_fn(|fact| 1.0 / spread(fact).max(0.5)),
            activities: std::array::from_fn(|unit| mean(&|sample, side| activity(sample.layers[side][unit]))),
        }
    }
}

pub fn fit(samples: &[Sample], linear: &[i32; TERMS]) -> CardNetwork {
    let (scales, mut random) = (Scales::of(samples), ChaCha8Rng::seed_from_u64(1));
    let (mut weights, mut means, mut squares) = (ZERO, ZERO, ZERO);
    weights.readers.as_flattened_mut().fill_with(|| random.random_range(-0.02..0.02));
    weights.units[..OUTPUT_BIAS].as_flattened_mut().fill_with(|| random.random_range(-0.1..0.1));
    let mut order: Vec<&Sample> = samples.iter().collect();
    let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
    for _ in 0..EPOCHS {
        order.shuffle(&mut random);
        for batch in order.chunks(BATCH) {
            let mut gradient = ZERO;
            let rate = HIGHEST_RATE * schedule(step as f32 / steps as f32);
            with_tier!(AnyTier::best(), |tier| tier.enter(
                #[inline(always)]
                || {
                    for sample in batch {
                        add_gradient(
                            &mut gradient,
                            &weights,
                            &scales,
                            sample,
                            regression::logit(&sample.terms, linear),
                        );
                    }
                }
            ));
            adam::step(
                [&mut weights.units, &mut means.units, &mut squares.units].map(|part| part.as_flattened_mut()),
                gradient.units.as_flattened(),
                Pace { rate, weight_decay: UNIT_DECAY, largest_weight: 8.0 },
            );
            adam::step(
                [&mut weights.readers, &mut means.readers, &mut squares.readers].map(|part| part.as_flattened_mut()),
                gradient.readers.as_flattened(),
                Pace { rate, weight_decay: READER_DECAY, largest_weight: LARGEST_READER_WEIGHT },
            );
            step += 1;
        }
    }
    finished(&weights, &scales)
}

#[inline(always)]
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut parts = Partial::default();
    add_products(one, other, &mut parts);
    parts.iter().sum()
}

/// The slope of the cross-entropy by each weight.
#[inline(always)]
fn add_gradient(gradient: &mut Weights, weights: &Weights, scales: &Scales, sample: &Sample, linear: f32) {
    let (mut inputs, mut activities) = ([[0.0; INPUTS]; 2], [[0.0; WIDTH]; 2]);
    for (side, (inputs, activities)) in inputs.iter_mut().zip(&mut activities).enumerate() {
        for (fact, input) in inputs[..FACTS].iter_mut().enumerate() {
            *input = (f32::from(sample.facts[side][fact]) - scales.means[fact]) * scales.factors[fact];
        }
        for (unit, centred) in activities.iter_mut().enumerate() {
            *centred = activity(sample.layers[side][unit]) - scales.activities[unit];
        }
        for (input, reader) in inputs[FACTS..].iter_mut().zip(&weights.readers) {
            *input = dot(reader, activities);
        }
    }
    let mut hidden = weights.units[BIASES];
    for (&input, row) in inputs.as_flattened().iter().zip(&weights.units) {
        add_scaled(&mut hidden, input, row);
    }
    let mut slopes = weights.units[OUTPUTS];
    for unit in 0..HIDDEN {
        (hidden[unit], slopes[unit]) = if hidden[unit] > 0.0 { (hidden[unit], slopes[unit]) } else { (0.0, 0.0) };
    }
    let logit = linear + sample.say * (dot(&hidden, &weights.units[OUTPUTS]) + weights.units[OUTPUT_BIAS][0]);
    let slope = (sigmoid(logit) - sample.target) * sample.say;
    gradient.units[OUTPUT_BIAS][0] += slope;
    add_scaled(&mut gradient.units[OUTPUTS], slope, &hidden);
    add_scaled(&mut gradient.units[BIASES], slope, &slopes);
    for (&input, row) in inputs.as_flattened().iter().zip(&mut gradient.units) {
        add_scaled(row, slope * input, &slopes);
    }
    for (side, activities) in activities.iter().enumerate() {
        for (row, reader) in weights.units[side * INPUTS + FACTS..].iter().zip(&mut gradient.readers) {
            add_scaled(reader, slope * dot(row, &slopes), activities);
        }
    }
}

fn finished(weights: &Weights, scales: &Scales) -> CardNetwork {
    let readers = weights.readers.map(|row| Row(row.map(|weight| (weight * READER_ONE).round() as i16)));
    let mut units: [[f32; HIDDEN]; OUTPUT_BIAS] = std::array::from_fn(|row| weights.units[row]);
    for row in 0..BIASES {
        let (factor, mean) = match (row % INPUTS).checked_sub(FACTS) {
            Some(reader) => (1.0, dot(&readers[reader].0.map(f32::from), &scales.activities) / READER_ONE),
            None => (scales.factors[row % INPUTS], scales.means[row % INPUTS]),
        };
        units[row] = units[row].map(|weight| weight * factor);
        add_scaled(&mut units[BIASES], -mean * factor, &weights.units[row]);
    }
    CardNetwork::new(readers, &units, weights.units[OUTPUT_BIAS][0])
}

/// The mean squared error of the expected result, through the engine's own code.
pub fn error(samples: &[Sample], linear: &[i32; TERMS], network: Option<&CardNetwork>) -> f64 {
    let square = |&Sample { terms, facts, ref layers, say, target }: &Sample| {
        let rows = layers.map(|layer| Row(layer.map(i16::from)));
        let outlook = Outlook { terms, facts, layers: rows.each_ref(), say };
        let rest = network.map_or(0.0, |network| say * network.logit(Portable, &outlook));
        f64::from(sigmoid(regression::logit(&terms, linear) + rest) - target).powi(2)
    };
    samples.iter().map(square).sum::<f64>() / samples.len() as f64
}
