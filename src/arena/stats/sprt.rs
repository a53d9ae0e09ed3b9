//! The generalised sequential probability ratio test on game pairs, in logistic or normalised Elo.

use std::f64::consts::{LN_10, SQRT_2};
use std::str::FromStr;

use super::score::share_of;
use crate::formats::text::excerpt;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// What stands in for a kind of pair that has not occurred, so that no result is impossible.
const UNSEEN_COUNT: f64 = 1e-3;
const PAIR_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const BISECTIONS: usize = 100;
/// The likeliest distribution for a normalised Elo is found by repeating, and has settled long before.
const REFITS: usize = 12;
/// The normalised Elo of a lead of one standard deviation in each game.
const NORMALISED_SCALE: f64 = 800.0 / LN_10;
const MAX_ELO: f64 = 1000.0;

/// H0: the first engine is `elo0` stronger. H1: it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub model: EloModel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// Stands for a share of the points.
    #[default]
    Logistic,
    /// Stands for the lead divided by its standard deviation, so a test's length does not depend on the draws.
    Normalized,
}

impl FromStr for EloModel {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "logistic" => Ok(Self::Logistic),
            "normalized" | "normalised" => Ok(Self::Normalized),
            _ => Err("the models are logistic and normalized"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0, for pairs counted by their half points.
    pub fn llr(self, pairs: [u64; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(UNSEEN_COUNT));
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => likeliest(counts, PAIR_SHARES.map(|share| share - share_of(elo))),
            EloModel::Normalized => likeliest_with_lead(counts, SQRT_2 * elo / NORMALISED_SCALE),
        });
        (0..counts.len()).map(|kind| counts[kind] * (h1[kind] / h0[kind]).ln()).sum()
    }

    pub fn accepted(self, pairs: [u64; 5]) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// The likeliest distribution under which `offsets` have a mean of zero.
///
/// It is the observed one divided by `1 + tilt * offset`, for the one tilt that gives that mean.
fn likeliest(counts: [f64; 5], offsets: [f64; 5]) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    let tilted = |tilt: f64| std::array::from_fn(|kind| counts[kind] / total / (1.0 + tilt * offsets[kind]));
    let [greatest, least] = [f64::max, f64::min].map(|pick| offsets.into_iter().fold(0.0, pick));
    let (mut low, mut high) = (-1.0 / greatest, -1.0 / least);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        if mean(tilted(tilt), offsets) > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    tilted(f64::midpoint(low, high))
}

/// The likeliest distribution whose mean is so many standard deviations above an even score.
fn likeliest_with_lead(counts: [f64; 5], lead: f64) -> [f64; 5] {
    (0..REFITS).fold([0.2; 5], |chances, _| {
        let middle = mean(chances, PAIR_SHARES);
        let variance = mean(chances, PAIR_SHARES.map(|share| (share - middle).powi(2)));
        let deviation = |share: f64| variance.sqrt() * f64::midpoint(1.0, (share - middle).powi(2) / variance);
        likeliest(counts, PAIR_SHARES.map(|share| share - 0.5 - lead * deviation(share)))
    })
}

fn mean(chances: [f64; 5], values: [f64; 5]) -> f64 {
    chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= MAX_ELO);
        match text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1, model: EloModel::default() }),
            _ => Err(format!(
                "\"{}\" is not two Elo differences within ±{MAX_ELO}, the lower first, as in 0,5",
                excerpt(text)
            )),
        }
    }
}
