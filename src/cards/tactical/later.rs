//! A pattern that is not on the board yet, but comes up in the side's winning line.

use super::{Shot, balance, gain_along, line_text, positions_along};
use crate::cards::Context;
use crate::cards::proof::{Effort, LONGEST_MATE_BY_CHECKS, PAWN, Prover, Terms, Thought};
use crate::chess::{Move, Position, Square};

/// How far into the line the pattern is looked for.
const MOST_PLIES: usize = 7;
/// Above every near miss that simply fails.
const RANK: i32 = 1;

/// The side's best line, if it gains something.
fn winning_line(prover: &mut dyn Prover, start: &Position, hint: Option<Move>) -> Option<Vec<Move>> {
    let bar = balance(start, start.turn()) + PAWN;
    let forecast = match hint {
        Some(mv) => Shot::new(start, mv).forecast(prover, Thought::Long),
        None if prover.reaches(start, bar, Effort::Study, Terms::CHESS) => prover.forecast(start, Thought::Normal, &[]),
        None => prover.forecast(start, Thought::Brief, &[]),
    };
    let mate =
        (forecast.mates() && hint.is_none()).then(|| prover.mate_within(start, LONGEST_MATE_BY_CHECKS)).flatten();
    let gains =
        forecast.value >= prover.impression(start) + PAWN || gain_along(start, &forecast.line, start.turn()) >= PAWN;
    mate.or((forecast.value >= PAWN && gains).then_some(forecast.line))
}

/// Reports a near miss if a later move of the best line fits, or of the line that starts with `hint`. `fits` gets that
/// move and what follows, and gives the square that it is about; `what` names it, as in "the sacrifice".
pub fn later(
    cx: &mut Context,
    what: &'static str,
    hint: Option<Move>,
    fits: impl Fn(&Shot, &[Move]) -> Option<Square>,
) {
    let Some(start) = cx.position.with_turn(cx.side).filter(|_| !cx.has_valid()) else { return };
    let Some(mut line) = cx.aside(|prover| winning_line(prover, &start, hint)).flatten() else { return };
    let own_moves: Vec<_> = positions_along(&start, &line).enumerate().take(MOST_PLIES).step_by(2).collect();
    let found =
        own_moves.into_iter().find_map(|(ply, (now, mv))| Some((ply, fits(&Shot::new(&now, mv), &line[ply + 1..])?)));
    let Some((ply, square)) = found.filter(|found| found.0 > 0) else { return };
    line.truncate(ply + 1);
    let (side, text) = (cx.side, line_text(&start, &line));
    let reason =
        why!("Not yet: {what} comes only at the end of {side}'s line {text}, and a card needs it on the first move.");
    cx.near_miss([square], reason).line(line).rank(RANK);
}
