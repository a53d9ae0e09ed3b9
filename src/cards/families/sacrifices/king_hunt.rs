//! Checks that drive the king up the board.

use crate::cards::Context;
use crate::cards::tactical::{Finding, Shot, defence_told, each_move, positions_along, wins};
use crate::chess::{Move, Square};

/// The ranks, counted from 0, on which the king may start and which it must reach.
const LAST_HOME_RANK: u8 = 1;
const FIRST_OPEN_RANK: u8 = 3;

/// The furthest square to which the line's first checks drive the enemy king.
fn furthest(shot: &Shot, line: &[Move]) -> Option<Square> {
    let enemy = !shot.side;
    let checked = positions_along(&shot.start, line).skip(1).step_by(2).take_while(|(position, _)| position.is_check());
    checked.map(|(position, mv)| position.after(mv).king(enemy)).max_by_key(|king| king.relative_rank(enemy))
}

pub fn king_hunt(cx: &mut Context) {
    let (enemy, king) = (cx.enemy, cx.position.king(cx.enemy));
    if king.relative_rank(enemy) > LAST_HOME_RANK {
        return cx.absent(why!("The {enemy} king on {king} has left its first two ranks already."));
    }
    cx.lacks("{side} has no checks that drive the enemy king up the board, and mate or win.");
    each_move(cx, |cx, shot, _| {
        if !shot.after.is_check() || shot.after.is_checkmate() {
            return;
        }
        let finding = match shot.mate_by_checks(cx.prover) {
            Some(mate) => Finding::proved(mate.line.clone(), mate.value, defence_told(shot, &mate.line, "mate")),
            None => wins(cx, shot),
        };
        let is_forced = positions_along(&shot.start, &finding.line)
            .step_by(2)
            .all(|(position, mv)| Shot::new(&position, mv).is_forcing());
        let Some(square) = furthest(shot, &finding.line).filter(|_| finding.holds() && is_forced) else { return };
        if square.relative_rank(enemy) >= FIRST_OPEN_RANK {
            shot.report(cx, [king, square], finding, why!("checks drive the king from {king} out to {square}"));
        } else if square.relative_rank(enemy) > king.relative_rank(enemy) {
            let finding = finding.denied("a hunt must take it three ranks from its back rank");
            shot.report(cx, [king, square], finding, why!("checks drive the king from {king} to {square}"));
        }
    });
}
