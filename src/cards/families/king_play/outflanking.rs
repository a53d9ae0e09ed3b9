//! A king that gives up the opposition to get past the other.

use super::requires_pawn_endgame;
use crate::cards::Context;
use crate::cards::proof::{PAWN, Thought, Value};
use crate::cards::tactical::{Finding, Shot, each_move, line_text};
use crate::chess::{Move, Position, Role, Square};
use crate::facts::race;

/// A pawn ending with this score is won.
const DECISIVE: Value = 3 * PAWN;
const SHOWN: usize = 5;

/// Whether the kings face each other on a file, with an odd number of squares between.
fn opposes(king: Square, other: Square) -> bool {
    king.file() == other.file() && king.rank().abs_diff(other.rank()).is_multiple_of(2)
}

/// Whether the king could take the opposition, and steps forward and away from the other king's file instead.
fn goes_round(position: &Position, mv: Move) -> bool {
    let side = position.turn();
    let (king, other) = (position.king(side), position.king(!side));
    let is_ahead = other.relative_rank(side) > king.relative_rank(side);
    let could_oppose = || position.legal_moves().iter().any(|step| step.from() == king && opposes(step.to(), other));
    mv.from() == king
        && is_ahead
        && !position.is_capture(mv)
        && mv.to().relative_rank(side) > king.relative_rank(side)
        && mv.to().file().abs_diff(other.file()) > king.file().abs_diff(other.file()).max(1)
        && could_oppose()
}

pub fn outflanking(cx: &mut Context) {
    if !requires_pawn_endgame(cx) {
        return;
    }
    let side = cx.side;
    if cx.ours(Role::Pawn).is_empty() {
        return cx.lacks("{side} has no pawn to win with.");
    }
    cx.lacks("The {side} king has no opposition to give up for a step past the enemy king.");
    each_move(cx, |cx, shot: &Shot, mv| {
        if !goes_round(&shot.start, mv) {
            return;
        }
        let mut forecast = shot.forecast(cx.prover, Thought::Long);
        forecast.line.truncate(SHOWN);
        let (other, line) = (shot.start.king(!side), line_text(&shot.start, &forecast.line));
        let finding = match forecast.value {
            _ if race::unstoppable(&shot.start, side).any() => {
                Finding::dismissed(shot, "a pawn runs through without the king")
            }
            DECISIVE.. => Finding::proved(forecast.line, 0, format_args!("The king gets in and wins: {line}.")),
            PAWN.. => Finding::doubted(forecast.line, 0, format_args!("the search cannot tell whether {line} wins")),
            _ => Finding::refuted(forecast.line, 0, format_args!("that does not win: {line}")),
        };
        let deed = why!(|p| "{} gives up the opposition to go past the king on {other}", line_text(p, &[mv]));
        finding.report(cx, &shot.start, [mv.from(), mv.to(), other], deed);
    });
}
