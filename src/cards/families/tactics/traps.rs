//! A piece with nowhere to go.

use crate::cards::Context;
use crate::cards::proof::{Effort, PAWN, Terms};
use crate::cards::tactical::{
    Finding, Shot, Tactic, each_shot, first_to_fall, in_order, later, line_text, moves_of, new_prey, prey, wins_by,
};
use crate::cards::words::man;
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square};
use crate::facts::regions::ranks;

/// A piece with more ways out than this is not short of squares, whatever becomes of it there.
const MOST_DOUBTFUL_ESCAPES: usize = 2;
/// After an escape that fails, the piece falls within so many plies.
const PLIES_TO_CATCH: usize = 5;

/// The moves with which the piece on `from` seems to get away, or sells itself at its price. To be traded at the cost of
/// a pawn is still an escape.
fn escapes(position: &Position, from: Square) -> Vec<Move> {
    let least = |mv: Move| if position.victim(mv) == Some(Role::Pawn) { 0 } else { -PAWN };
    moves_of(position, Moves::All)
        .into_iter()
        .filter(|&mv| mv.from() == from && position.see(mv) >= least(mv))
        .collect()
}

/// Whether the piece is caught after all on the square that it escapes to.
fn is_caught(cx: &mut Context, shot: &Shot, escape: Move) -> bool {
    let middle = shot.after.after(escape);
    if !cx.prover.reaches(&middle, shot.lead() + shot.takings() + 2 * PAWN, Effort::Study, Terms::CHESS) {
        return false;
    }
    let line = cx.prover.best(&middle, Effort::Study, Terms::CHESS).line;
    first_to_fall(&middle, &line, shot.side, escape.to().into()).is_some_and(|(plies, _)| plies <= PLIES_TO_CATCH)
}

/// The pieces away from home that nothing attacks yet, and whose last way out is closed.
fn shut_in(shot: &Shot) -> Bitboard {
    let (after, enemy) = (&shot.after, !shot.side);
    let far = (after.pieces(enemy) & ranks(enemy, 4, 8)) - prey(after, shot.side);
    let was_free = |piece: Square| shot.start.passed().is_some_and(|passed| !escapes(&passed, piece).is_empty());
    far.iter().filter(|&piece| escapes(after, piece).is_empty() && (shot.mv.is_none() || was_free(piece))).collect()
}

fn judge(cx: &mut Context, shot: &Shot, piece: Square, is_attacked: bool) {
    let ways_out = escapes(&shot.after, piece);
    if ways_out.len() > MOST_DOUBTFUL_ESCAPES {
        return;
    }
    let short = why!(|p| "the {} is attacked and short of squares", man(p, piece));
    let is_worth_a_look = ways_out.len() <= 1 || shot.is_favourite(cx.prover);
    if let Some(&escape) = ways_out.iter().find(|&&escape| !is_worth_a_look || !is_caught(cx, shot, escape)) {
        if ways_out.len() == 1 {
            let words = format!("it gets away with {}", line_text(&shot.after, &[escape]));
            let finding = Finding::refuted(shot.mv.into_iter().chain([escape]).collect(), -PAWN, words);
            shot.report(cx, [piece], finding, short);
        }
        return;
    }
    let filter = if ways_out.is_empty() { Effort::Study } else { Effort::Deep };
    let tactic = Tactic { stands_alone: true, filter, ..Tactic::taking(shot, Bitboard::ALL, piece.into()) };
    let finding = wins_by(cx, shot, &tactic);
    if is_attacked {
        shot.report(cx, [piece], finding, why!(|p| "the {} is attacked and has no safe square", man(p, piece)));
    } else if finding.holds() {
        shot.report(cx, [piece], finding, why!(|p| "the {} is shut in, with no safe square", man(p, piece)));
    }
}

/// The pieces that the shot threatens. One that is held by a check or a pin is forked or pinned, not trapped.
fn hunted(shot: &Shot) -> Bitboard {
    let after = &shot.after;
    if after.is_check() { Bitboard::EMPTY } else { (new_prey(shot) & after.pieces(!shot.side)) - after.pinned() }
}

pub fn trapped_piece(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.absent(why!("Every {enemy} piece that {side} can attack now has a safe square."));
    each_shot(cx, |cx, shot| {
        let (after, attacked) = (&shot.after, hunted(shot));
        let cornered = if after.is_check() { Bitboard::EMPTY } else { shut_in(shot) - after.pinned() };
        for piece in in_order(after, attacked | cornered) {
            judge(cx, shot, piece, attacked.contains(piece));
        }
    });
    let hint = cx.position.with_turn(side).filter(|_| cx.explains()).and_then(|start| run_up(&start));
    later(cx, "the trap", hint, |shot, _| trapped(shot));
}

fn trapped(shot: &Shot) -> Option<Square> {
    in_order(&shot.after, hunted(shot)).into_iter().find(|&piece| escapes(&shot.after, piece).is_empty())
}

/// A pawn's step that gains time by an attack, and whose next step would trap a piece.
fn run_up(start: &Position) -> Option<Move> {
    let is_step = |mv: &Move| start.pawns(start.turn()).contains(mv.from()) && start.see(*mv) >= 0;
    moves_of(start, Moves::Quiet).into_iter().filter(is_step).find(|&mv| {
        let first = Shot::new(start, mv);
        let traps = |again: Position| {
            let attacked = hunted(&first);
            let next = moves_of(&again, Moves::Quiet).into_iter().filter(|next| next.from() == mv.to());
            attacked.any() && next.into_iter().any(|next| trapped(&Shot::new(&again, next)).is_some())
        };
        first.after.passed().is_some_and(traps)
    })
}
