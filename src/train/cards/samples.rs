//! The positions of card games, each with the result to expect from it.

use rayon::prelude::*;

use super::super::batch::expectation;
use super::games::RANDOM_MOVE;
use crate::arena::decisions::recorded_score;
use crate::chess::{Color, Position};
use crate::cpu::WIDTH;
use crate::eval::nnue::{Accumulators, HIDDEN_ONE, Network};
use crate::game::{Game, Moment, Turn};
use crate::search::cards::{FACTS, Insight, Outlook, Prospects, TERMS, outlook};

/// A position's target is its search's score, and this much of the next position's target: TD(λ).
const FORESIGHT: f32 = 0.88;
const MATE_CENTIPAWNS: f32 = 5000.0;
/// The factors that are tried on a file's scores, to find the one that foretells its results best.
const SCALES: std::ops::RangeInclusive<u16> = 2..=40;
const SCALE_STEP: f32 = 0.05;

/// An [`Outlook`] that owns its parts.
pub struct Sample {
    pub terms: [i32; TERMS],
    pub facts: [[i16; FACTS]; 2],
    /// Clipped.
    pub layers: [[u8; WIDTH]; 2],
    pub say: f32,
    /// The expected result for the side to move.
    pub target: f32,
}

impl Sample {
    fn new(outlook: &Outlook) -> Self {
        let layers = outlook.layers.map(|row| row.0.map(|sum| sum.clamp(0, HIDDEN_ONE as i16) as u8));
        Self { terms: outlook.terms, facts: outlook.facts, layers, say: outlook.say, target: 0.0 }
    }
}

/// In centipawns for White.
fn score(turn: &Turn) -> Option<f32> {
    let (centipawns, mate) = recorded_score(turn);
    let score = centipawns.map(|cp| cp as f32).or(mate.map(|moves| MATE_CENTIPAWNS.copysign(moves as f32)))?;
    Some(turn.mover.pick(score, -score))
}

fn result(game: &Game) -> f32 {
    game.ending().and_then(|ending| ending.winner).map_or(0.5, |winner| winner.pick(1.0, 0.0))
}

fn is_random(turn: &Turn) -> bool {
    turn.notes.nags.contains(&RANDOM_MOVE)
}

/// For each game, the positions from which a quiet move was played, as each player saw them. The games are taken to
/// be by one engine, whose scores may be on any scale.
pub fn of_games(games: &[Game]) -> Vec<Vec<Sample>> {
    let undisturbed = |game: &Game| {
        let turns = game.turns().iter().rev().take_while(|turn| !is_random(turn));
        turns.filter_map(score).map(|score| (score, result(game))).collect::<Vec<_>>()
    };
    let forecasts: Vec<(f32, f32)> = games.iter().flat_map(undisturbed).collect();
    let error = |scale: f32| -> f32 {
        forecasts.iter().map(|(score, result)| (expectation(score * scale) - result).powi(2)).sum()
    };
    let errors = SCALES.map(|steps| f32::from(steps) * SCALE_STEP).map(|scale| (error(scale), scale));
    let scale = errors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |best| best.1);
    games.par_iter().map(|game| of_game(game, scale)).collect()
}

/// White's expected result before each turn. Without recorded scores, that is the game's result.
fn targets(game: &Game, scale: f32) -> Vec<f32> {
    let mut later = result(game);
    let mut targets = vec![0.0; game.turns().len()];
    for (turn, target) in game.turns().iter().zip(&mut targets).rev() {
        let searched = score(turn).map_or(later, |score| expectation(score * scale));
        later = if is_random(turn) { searched } else { searched + FORESIGHT * (later - searched) };
        *target = later;
    }
    targets
}

fn of_game(game: &Game, scale: f32) -> Vec<Sample> {
    let (targets, mut samples) = (targets(game, scale), Vec::new());
    let mut network = Accumulators::new(Network::built_in(), &Position::start(), 1);
    game.walk(|now, moment| {
        let (position, played) = (now.position(), now.turns().len());
        if let (Moment::TurnOver(_), Some(next)) = (moment, game.turns().get(played))
            && !(position.is_check()
                || position.is_capture(next.mv)
                || next.mv.promotion().is_some()
                || is_random(next))
        {
            let target = next.mover.pick(targets[played], 1.0 - targets[played]);
            for viewer in Color::ALL {
                let prospects = Prospects::new(&now.view(viewer), Insight::all());
                let seen = outlook(&prospects, now.history(), &mut network);
                samples.extend(seen.map(|outlook| Sample { target, ..Sample::new(&outlook) }));
            }
        }
    });
    samples
}
