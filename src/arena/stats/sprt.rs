//! The generalised sequential probability ratio test on game pairs, in logistic Elo.

use std::str::FromStr;

use super::score::share_of;
use crate::formats::text::excerpt;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// What stands in for a kind of pair that has not occurred, so that no result is impossible.
const UNSEEN_COUNT: f64 = 1e-3;
const PAIR_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const BISECTIONS: usize = 100;
const MAX_ELO: f64 = 1000.0;

/// H0: the first engine is `elo0` stronger. H1: it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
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
        best_log_likelihood(counts, share_of(self.elo1)) - best_log_likelihood(counts, share_of(self.elo0))
    }

    pub fn accepted(self, pairs: [u64; 5]) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// The log-likelihood of the counts under the likeliest distribution with this mean, less a constant.
///
/// That distribution is the observed one divided by `1 + tilt * (share - mean)`, for the one tilt that gives the mean.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().zip(PAIR_SHARES).map(|(count, share)| count * term(share - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        if sum(&|offset| offset / (1.0 + tilt * offset)) > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    -sum(&|offset| (f64::midpoint(low, high) * offset).ln_1p())
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= MAX_ELO);
        match text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!(
                "\"{}\" is not two Elo differences within ±{MAX_ELO}, the lower first, as in 0,5",
                excerpt(text)
            )),
        }
    }
}
