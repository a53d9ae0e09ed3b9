//! The weights of the linear terms, by logistic regression.

use super::samples::Sample;
use crate::eval::nnue::CENTIPAWNS_PER_LOGIT;
use crate::search::cards::{NETWORK_TERM, ONE_CARD, PLAIN_TERM, TERMS};

const NEWTON_STEPS: usize = 10;
/// Keeps a term that the games say little about near zero.
const RIDGE: f64 = 5.0;
const PAWN: i32 = 100;

/// The logit that the terms give.
pub fn logit(terms: &[i32; TERMS], weights: &[i32; TERMS]) -> f32 {
    terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<i32>() as f32
        / (ONE_CARD * CENTIPAWNS_PER_LOGIT) as f32
}

/// In centipawns. The plain network's two weights add up to a pawn, so that once the cards have run out the score is
/// that of plain chess.
pub fn weights(samples: &[Sample]) -> [i32; TERMS] {
    let mut logits = [0.0; TERMS];
    for _ in 0..NEWTON_STEPS {
        let mut slope = logits.map(|weight| RIDGE * weight);
        let mut curvature: [[f64; TERMS]; TERMS] =
            std::array::from_fn(|i| std::array::from_fn(|j| RIDGE * f64::from(i == j)));
        for sample in samples {
            let mut terms = sample.terms.map(|term| f64::from(term) / f64::from(ONE_CARD));
            let plain = std::mem::take(&mut terms[PLAIN_TERM]);
            terms[NETWORK_TERM] -= plain;
            let fitted: f64 = terms.iter().zip(logits).map(|(term, weight)| term * weight).sum();
            let predicted = 1.0 / (1.0 + (-fitted - plain * f64::from(PAWN) / f64::from(CENTIPAWNS_PER_LOGIT)).exp());
            for i in 0..TERMS {
                slope[i] += (predicted - f64::from(sample.target)) * terms[i];
                for j in 0..TERMS {
                    curvature[i][j] += predicted * (1.0 - predicted) * terms[i] * terms[j];
                }
            }
        }
        for (weight, step) in logits.iter_mut().zip(solve(curvature, slope)) {
            *weight -= step;
        }
    }
    let mut weights = logits.map(|weight| (weight * f64::from(CENTIPAWNS_PER_LOGIT)).round() as i32);
    weights[PLAIN_TERM] = PAWN - weights[NETWORK_TERM];
    weights
}

/// Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn solve(mut matrix: [[f64; TERMS]; TERMS], mut right: [f64; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|row| right[row] / matrix[row][row])
}
