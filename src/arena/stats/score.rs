//! Wins, draws and losses, by game and by pair, and the Elo difference that they show.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

const ELO_SCALE: f64 = 400.0;
/// Standard deviations on either side of the mean that hold 95%.
const Z_95: f64 = 1.959_963_984_540_054;

/// A game's result for the first engine. Its number is the half points scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

/// The score from the first engine's side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchScore {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Complete pairs by the half points scored in them, from 0 to 4.
    pub pairs: [u64; 5],
    /// Games whose partner is still missing, by pair.
    unpaired: BTreeMap<u32, Points>,
}

/// An Elo difference, and half its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub difference: f64,
    pub error: f64,
}

impl MatchScore {
    pub fn add(&mut self, pair: u32, points: Points) {
        *match points {
            Points::Loss => &mut self.losses,
            Points::Draw => &mut self.draws,
            Points::Win => &mut self.wins,
        } += 1;
        match self.unpaired.remove(&pair) {
            Some(partner) => self.pairs[partner as usize + points as usize] += 1,
            None => drop(self.unpaired.insert(pair, points)),
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. `None` before the first game.
    pub fn share(&self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    /// `None` at 0% and 100%, where the difference has no bound.
    pub fn elo(&self) -> Option<Elo> {
        let share = self.share().filter(|&share| share > 0.0 && share < 1.0)?;
        let margin = Z_95 * self.standard_error(share);
        let error = if margin < share.min(1.0 - share) {
            (elo_of(share + margin) - elo_of(share - margin)) / 2.0
        } else {
            // The interval runs off the scale, so its width is taken at the slope in its middle.
            margin * ELO_SCALE / (LN_10 * share * (1.0 - share))
        };
        Some(Elo { difference: elo_of(share), error })
    }

    /// The games of a pair share an opening and a shuffle, so a pair is one sample, and so is a lone game.
    fn standard_error(&self, share: f64) -> f64 {
        let deviation = |half_points: usize, games: f64| (half_points as f64 / 2.0 - games * share).powi(2);
        let pairs =
            self.pairs.iter().enumerate().map(|(half_points, &count)| count as f64 * deviation(half_points, 2.0));
        let lone = self.unpaired.values().map(|&points| deviation(points as usize, 1.0));
        pairs.chain(lone).sum::<f64>().sqrt() / self.games() as f64
    }
}

fn elo_of(share: f64) -> f64 {
    ELO_SCALE * (share / (1.0 - share)).log10()
}

/// The share of the points that an Elo difference promises.
pub(super) fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / ELO_SCALE))
}
