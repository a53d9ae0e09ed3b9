//! Reading a line of moves: what it gains, and where it may end.

use super::{balance, moves_of};
use crate::cards::proof::{PAWN, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, Position, Square, san};

/// A gain is read off a line only after so many plies, since it may be lost again before.
const PLIES_TO_SETTLE: usize = 8;

/// Each move of a line with the position in which it is played.
pub fn positions_along<'a>(start: &Position, line: &'a [Move]) -> impl Iterator<Item = (Position, Move)> + use<'a> {
    line.iter().scan(*start, |position, &mv| Some((std::mem::replace(position, position.after(mv)), mv)))
}

pub fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &mv| position.after(mv))
}

/// A line in SAN, without move numbers.
pub fn line_text(start: &Position, line: &[Move]) -> String {
    san::each(start, line).join(" ")
}

/// What `side` has gained when the line is over.
pub fn tally(start: &Position, line: &[Move], side: Color) -> Value {
    balance(&end_of(start, line), side) - balance(start, side)
}

/// The line with the captures that are still worth making on its last square.
pub fn with_recaptures(start: &Position, line: &[Move]) -> Vec<Move> {
    let (mut line, mut position) = (line.to_vec(), end_of(start, line));
    while let Some(square) = line.last().map(|last| last.to()) {
        let captures = moves_of(&position, Moves::Noisy).into_iter().filter(|mv| mv.to() == square).rev();
        let best = captures.max_by_key(|&mv| (position.see(mv), -position.mover(mv).role().value()));
        let Some(capture) = best.filter(|&mv| position.see(mv) > 0) else { break };
        position = position.after(capture);
        line.push(capture);
    }
    line
}

/// The start of a line, up to the first quiet moment after `plies`.
pub fn until_quiet(start: &Position, line: &[Move], plies: usize) -> Vec<Move> {
    let is_quiet = |(position, mv): &(Position, Move)| {
        !position.is_capture(*mv) && mv.promotion().is_none() && !position.is_check()
    };
    match positions_along(start, line).skip(plies).position(|step| is_quiet(&step)) {
        Some(more) => line[..plies + more].to_vec(),
        None => with_recaptures(start, line),
    }
}

/// What `side` has gained once a line of the playing search has settled.
pub fn gain_along(start: &Position, line: &[Move], side: Color) -> Value {
    tally(start, &until_quiet(start, line, PLIES_TO_SETTLE), side)
}

/// The shortest start of a line, of at least `plies`, after which `side` has `gain`, most of which it keeps. What the
/// loser plays after that is mostly spite.
pub fn first_gain(start: &Position, line: &[Move], side: Color, plies: usize, gain: Value) -> Option<Vec<Move>> {
    let kept = tally(start, &with_recaptures(start, line), side);
    let mut starts = (plies..=line.len()).map(|length| with_recaptures(start, &line[..length]));
    starts.find(|shown| kept >= gain && (gain..=kept + PAWN.max(kept / 3)).contains(&tally(start, shown, side)))
}

/// The line without the checks and trades, after its first `plies`, with which the loser only puts things off.
pub fn without_spite(start: &Position, mut line: Vec<Move>, side: Color, plies: usize) -> Vec<Move> {
    let mut at = plies;
    while at + 3 < line.len() {
        let (position, spite) = (end_of(start, &line[..at]), line[at]);
        let is_spite = position.turn() != side
            && !position.is_check()
            && line[at + 1].to() == spite.to()
            && line[..at].last().is_none_or(|last| last.to() != spite.to())
            && position.see(spite) <= 0;
        let shorter: Vec<Move> = line[..at].iter().chain(&line[at + 2..]).copied().collect();
        let is_legal = || shorter.iter().try_fold(*start, |now, &mv| now.is_legal(mv).then(|| now.after(mv))).is_some();
        let ends_alike = || {
            let ends = [&line, &shorter].map(|line| end_of(start, line).is_checkmate());
            ends[0] == ends[1] && (ends[0] || tally(start, &with_recaptures(start, &shorter), side) > 0)
        };
        if is_spite && is_legal() && ends_alike() {
            line = shorter;
        } else {
            at += 1;
        }
    }
    line
}

/// The plies after which `side` has taken one of the men on `targets`, wherever it has gone, and where that man stood.
pub fn first_to_fall(start: &Position, line: &[Move], side: Color, targets: Bitboard) -> Option<(usize, Square)> {
    let mut men: Vec<(Square, Square)> = targets.iter().map(|square| (square, square)).collect();
    for (ply, (position, mv)) in positions_along(start, line).enumerate() {
        if position.turn() != side {
            men.iter_mut().filter(|man| man.1 == mv.from()).for_each(|man| man.1 = mv.to());
        } else if let Some(man) = men.iter().find(|man| man.1 == mv.capture_square()) {
            return Some((ply + 1, man.0));
        }
    }
    None
}
