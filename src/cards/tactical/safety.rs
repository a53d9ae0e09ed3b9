//! Whether a move is safe: it loses no material, also to a quiet fork, pin or trap, and allows no forced mate.

use super::{ADVANTAGE, Finding, Shot, first_gain, gain_along, line_text, refutation_told};
use crate::cards::Context;
use crate::cards::proof::{Effort, MATING, PAWN, Proof, Prover, Terms, Thought, Value};
use crate::chess::{Move, Position, Role};

/// After each search, how far the score may have fallen for the move to need no longer one.
const HARMLESS_FALL: [(Thought, Value); 3] =
    [(Thought::Brief, PAWN / 2), (Thought::Normal, PAWN), (Thought::Long, 3 * PAWN / 2)];
/// A fall that spoils a game, even if no line shows yet what is lost.
const RUINOUS_FALL: Value = 5 * PAWN / 2;
/// How far the score may fall while a pawn is away.
const FALL_FOR_A_PAWN: Value = 3 * PAWN / 5;
/// The first moves that are tried for winning it back, and the plies that this may take.
const MOST_WAYS_BACK: usize = 3;
const LONGEST_WAY_BACK: usize = 13;

pub fn safe(cx: &mut Context, position: &Position, mv: Move) -> Finding {
    safety(cx, &Shot::new(position, mv))
}

pub fn safety(cx: &mut Context, shot: &Shot) -> Finding {
    let counted = shot.probe(cx.prover, shot.lead(), Effort::Look, Terms::CHESS);
    if counted.value < shot.lead() {
        return pawn_regained(cx, shot, &counted).unwrap_or_else(|| super::works::refutation(cx, shot, Terms::CHESS));
    }
    let mut forecast = Proof::default();
    for (thought, harmless) in HARMLESS_FALL {
        forecast = shot.forecast(cx.prover, thought);
        let fall = fall_to(cx, shot, forecast.value);
        let is_quiet = thought > Thought::Brief
            || !is_exposed(shot)
            || shot.reaches(cx.prover, shot.lead(), Effort::Study, Terms::CHESS);
        // A side that stands well may give material of its own accord.
        let loses = forecast.value < 0 && gain_along(&shot.start, &forecast.line, shot.side) <= -2 * PAWN;
        let keeps = forecast.value > -MATING && !loses && !is_blunder(cx, shot, &forecast, thought);
        if keeps && fall <= harmless && is_quiet {
            return proved(shot, &forecast);
        }
        if forecast.value <= -MATING || (loses && thought > Thought::Brief && fall > harmless) {
            return refuted(shot, &forecast);
        }
    }
    if gain_along(&shot.start, &forecast.line, shot.side) <= -PAWN {
        refuted(shot, &forecast)
    } else if fall_to(cx, shot, forecast.value) < RUINOUS_FALL || forecast.value > PAWN {
        proved(shot, &forecast)
    } else {
        forecast.line.truncate(shot.reply_index() + 1);
        let reply = line_text(&shot.after, &forecast.line[shot.reply_index()..]);
        let reason = format!("after {reply} {} stands much worse than before, so it cannot be called safe", shot.side);
        Finding::doubted(forecast.line, forecast.value, reason)
    }
}

/// Whether the move leaves the side clearly worse where another would not, and may lose material by it. In a sharp
/// position the first impression is no guide, so the fall from it would not show this.
fn is_blunder(cx: &mut Context, shot: &Shot, forecast: &Proof, thought: Thought) -> bool {
    shot.mv.is_some()
        && forecast.value <= -ADVANTAGE
        && cx.prover.forecast(&shot.start, Thought::Brief, &[]).value >= forecast.value + PAWN
        && (thought == Thought::Brief || gain_along(&shot.start, &forecast.line, shot.side) <= -PAWN)
}

/// How far a score lies below what the side has without any tactic.
fn fall_to(cx: &mut Context, shot: &Shot, score: Value) -> Value {
    let fall = shot.impression(cx.prover) - score;
    if shot.mv.is_none() || fall <= HARMLESS_FALL[0].1 {
        return fall;
    }
    fall.min(cx.prover.forecast(&shot.start, Thought::Brief, &[]).value - score)
}

/// A pawn that steps up to be taken, as in the Queen's Gambit, often comes back later than a count can see.
fn pawn_regained(cx: &mut Context, shot: &Shot, counted: &Proof) -> Option<Finding> {
    let mv = shot.mv.filter(|&mv| shot.start.mover(mv).role() == Role::Pawn)?;
    let capture = shot.reply_in(&counted.line).filter(|reply| reply.capture_square() == mv.to())?;
    if !shot.reaches(cx.prover, shot.lead() - PAWN, Effort::Look, Terms::CHESS) {
        return None;
    }
    let mut taken = Proof::default();
    for thought in [Thought::Hunch, Thought::Normal] {
        taken = cx.prover.forecast(&shot.after.after(capture), thought, &[]).after(capture).after(mv);
        let score = taken.value.min(shot.forecast(cx.prover, thought).value);
        if fall_to(cx, shot, score) > FALL_FOR_A_PAWN {
            return None;
        }
    }
    if let Some(line) = way_back(cx.prover, shot, [mv, capture], taken.value) {
        let words = format!("The move is safe, since the pawn comes back: {}.", line_text(&shot.start, &line));
        return Some(Finding::proved(line, taken.value, words));
    }
    let capture_text = line_text(&shot.after, &[capture]);
    let reason = format!("after {capture_text} the search finds play for the pawn, and no sure way to win it back");
    Some(Finding::doubted(vec![mv, capture], taken.value, reason))
}

/// A line that wins the pawn back, among the few that are about as good as `best`.
fn way_back(prover: &mut dyn Prover, shot: &Shot, opening: [Move; 2], best: Value) -> Option<Vec<Move>> {
    let (accepted, mut tried) = (shot.after.after(opening[1]), Vec::new());
    while tried.len() < MOST_WAYS_BACK {
        let forecast = prover.forecast(&accepted, Thought::Normal, &tried);
        tried.push(*forecast.line.first().filter(|_| forecast.value >= best - FALL_FOR_A_PAWN)?);
        let line: Vec<Move> = opening.into_iter().chain(forecast.line).take(LONGEST_WAY_BACK).collect();
        if let Some(line) = first_gain(&shot.start, &line, shot.side, opening.len() + 1, 0) {
            return Some(line);
        }
    }
    None
}

/// Whether the enemy attacks one of the side's pieces, which is what a quiet pin or trap builds on.
fn is_exposed(shot: &Shot) -> bool {
    let (after, pieces) = (&shot.after, shot.after.pieces(shot.side));
    pieces.iter().any(|piece| after.attackers(piece, !shot.side).any())
}

fn proved(shot: &Shot, forecast: &Proof) -> Finding {
    // A standing claim's line starts with the enemy's best move.
    let line = forecast.line.iter().copied().take(1).collect();
    let score = forecast.value.clamp(-MATING / 4, MATING / 4);
    Finding::proved(line, score, if shot.mv.is_some() { "The move is safe." } else { "" })
}

fn refuted(shot: &Shot, forecast: &Proof) -> Finding {
    let (line, words) = refutation_told(shot, forecast, 0);
    // It looked safe, so it is the near miss that a person would have in mind.
    Finding::refuted(line, 0, words)
}
