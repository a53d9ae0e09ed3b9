//! Learns from the records of card games what the card game's evaluation needs: `tables/card_play.toml`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::TrainError;
use crate::adviser::referee::Referee;
use crate::cards::CardSet;
use crate::chess::History;
use crate::eval::nnue::CENTIPAWNS_PER_LOGIT;
use crate::formats::pgn;
use crate::game::{Game, Moment};
use crate::search::cards::{Insight, Prospects, TERM_NAMES, TERMS, terms};

const NEWTON_STEPS: usize = 25;
/// Keeps a term that the games say little about near zero.
const RIDGE: f64 = 5.0;

/// A position's terms, and the result for its side to move.
type Sample = ([f64; TERMS], f64);

/// The text of the table, with weights scaled so that the network's is 100. Judging the whole deck is slow, so the
/// rates come from `judged` positions, evenly spread; with 0 they are left out.
pub fn learn(records: &[PathBuf], judged: usize) -> Result<String, TrainError> {
    let games = records.iter().map(|path| load(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let samples: Vec<Sample> = games.par_iter().flat_map_iter(samples).collect();
    let weights = regress(&samples);
    let pawn = 100.0 / f64::from(CENTIPAWNS_PER_LOGIT);
    let mut text = format!(
        "# From {} games. The network counts {:.2} of what it does in plain chess.\n",
        games.len(),
        weights[0] / pawn
    );
    text += "[weights]\n";
    for (name, weight) in TERM_NAMES.iter().zip(weights) {
        let _ = writeln!(text, "{name} = {:.0}", 100.0 * weight / weights[0]);
    }
    if judged == 0 {
        return Ok(text);
    }
    text += "\n[rates]\n";
    let valid = valid_cards(&games, judged);
    for card in CardSet::ALL {
        let share = valid.iter().filter(|cards| cards.contains(card)).count() as f64 / valid.len() as f64;
        let _ = writeln!(text, "{} = {share:.3}", card.id());
    }
    Ok(text)
}

fn load(path: &Path) -> Result<Vec<Game>, TrainError> {
    let mut games = Vec::new();
    for record in pgn::Reader::new(std::fs::File::open(path).map_err(TrainError::at(path))?) {
        let record = record.map_err(|fault| TrainError::content(path, fault))?;
        games.push(Game::from_pgn(&record).map_err(|fault| TrainError::content(path, fault))?);
    }
    games.retain(|game| game.has_cards() && game.ending().is_some() && !game.turns().is_empty());
    if games.is_empty() { Err(TrainError::content(path, "there is no finished card game here")) } else { Ok(games) }
}

/// The positions from which a quiet move was played, each as its player saw it.
fn samples(game: &Game) -> Vec<Sample> {
    let winner = game.ending().and_then(|ending| ending.winner);
    let (mut samples, mut waiting) = (Vec::new(), None);
    game.walk(|now, moment| match moment {
        Moment::TurnOver(_) if !now.position().is_check() => {
            let mover = now.position().turn();
            let result = winner.map_or(0.5, |winner| f64::from(winner == mover));
            waiting =
                terms(&Prospects::new(&now.view(mover), Insight::all()), now.history()).map(|terms| (terms, result));
        }
        Moment::Moved(_) => {
            let is_quiet = now.history().moves().next_back().is_some_and(|(before, mv)| !before.is_capture(mv));
            samples.extend(waiting.take().filter(|_| is_quiet));
        }
        _ => {}
    });
    samples
}

/// Logistic regression by Newton's method.
fn regress(samples: &[Sample]) -> [f64; TERMS] {
    let mut weights = [0.0; TERMS];
    for _ in 0..NEWTON_STEPS {
        let mut slope = weights.map(|weight| RIDGE * weight);
        let mut curvature: [[f64; TERMS]; TERMS] =
            std::array::from_fn(|i| std::array::from_fn(|j| RIDGE * f64::from(i == j)));
        for (terms, result) in samples {
            let logit: f64 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
            let predicted = 1.0 / (1.0 + (-logit).exp());
            for i in 0..TERMS {
                slope[i] += (predicted - result) * terms[i];
                for j in 0..TERMS {
                    curvature[i][j] += predicted * (1.0 - predicted) * terms[i] * terms[j];
                }
            }
        }
        for (weight, step) in weights.iter_mut().zip(solve(curvature, slope)) {
            *weight -= step;
        }
    }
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

fn valid_cards(games: &[Game], judged: usize) -> Vec<CardSet> {
    let moments: Vec<_> =
        games.iter().flat_map(|game| (1..=game.history().steps().len()).map(move |steps| (game, steps))).collect();
    let judge = |referee: &mut Referee, &(game, steps): &(&Game, usize)| {
        let mut history: History = game.history().clone();
        history.truncate(steps);
        CardSet::ALL.iter().filter(|&card| referee.is_valid(&history, card)).collect()
    };
    moments.par_iter().step_by(moments.len().div_ceil(judged)).map_init(Referee::new, judge).collect()
}
