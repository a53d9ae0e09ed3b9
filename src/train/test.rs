//! Measures a quantised network, through the engine's own code, on the labels that training did not see.

use std::path::Path;

use super::TrainError;
use super::batch::expectation;
use super::data::Data;
use super::files::read_network;
use crate::chess::{Position, Setup};
use crate::cpu::Portable;
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::eval::nnue::Accumulators;

/// How far a network is from the labels.
pub struct Accuracy {
    pub positions: usize,
    /// Of the expected result, as in training.
    pub mean_squared_error: f64,
    pub median_centipawns: i32,
}

pub fn test(data: &Path, network: &Path) -> Result<Accuracy, TrainError> {
    let network = read_network(network)?;
    let mut accumulators = Accumulators::new(&network, &Position::start(), 0);
    let (mut squares, mut distances) = (0.0, Vec::new());
    for family in Data::load(data)?.split()?.test {
        for member in family.members() {
            let setup = Setup { board: member.applied_to(family.board()), ..Setup::empty(member.turn) };
            let position = setup.validate().map_err(|defects| TrainError::content(data, defects))?;
            accumulators.reset(&position);
            let centipawns = accumulators.evaluate(Portable, &position) / UNITS_PER_CENTIPAWN;
            squares += f64::from(expectation(centipawns as f32) - expectation(member.score.into())).powi(2);
            distances.push((centipawns - i32::from(member.score)).abs());
        }
    }
    distances.sort_unstable();
    let median = distances.get(distances.len() / 2).ok_or_else(|| TrainError::content(data, "there are no labels"))?;
    Ok(Accuracy {
        positions: distances.len(),
        mean_squared_error: squares / distances.len() as f64,
        median_centipawns: *median,
    })
}
