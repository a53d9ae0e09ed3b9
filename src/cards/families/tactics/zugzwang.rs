//! Positions in which the duty to move is what loses.

use crate::cards::proof::{Effort, Prover, Scale, Value};
use crate::cards::tactical::{Shot, each_shot};
use crate::cards::{Context, Verdict};
use crate::chess::Position;

/// With more moves than this, one of them is taken to be harmless.
const MOST_MOVES: usize = 16;
/// With more pieces than this that can move, likewise.
const MOST_MOBILE_PIECES: usize = 2;
/// How much the side's chances, out of 100, must be better when the enemy has to move.
const CLEARLY_WORSE: i32 = 10;
/// With better chances than these a side wins whoever is to move.
const DECIDED: i32 = 92;
/// The difference that earns a longer search.
const SUSPICIOUS: i32 = 5;
/// The value at which a side's chances are three in four.
const THREE_IN_FOUR: Value = 250;
/// The plies of the line that are shown.
const SHOWN: usize = 5;

/// A side's chances out of 100, so that a lost position cannot become clearly worse.
fn chances(value: Value) -> i32 {
    let squared = i64::from(value) * i64::from(value.abs() + THREE_IN_FOUR);
    let whole = squared.abs() + 2 * i64::from(THREE_IN_FOUR * THREE_IN_FOUR);
    50 + (50 * squared / whole) as i32
}

fn is_short_of_moves(position: &Position) -> bool {
    let moves = position.legal_moves();
    let mobile = position.pieces(position.turn()).iter().filter(|&from| moves.iter().any(|mv| mv.from() == from));
    (1..=MOST_MOVES).contains(&moves.len()) && mobile.count() <= MOST_MOBILE_PIECES
}

/// By how much the enemy's chances would be better if it could pass.
fn burden(prover: &mut dyn Prover, shot: &Shot, passed: &Position, effort: Effort) -> i32 {
    chances(shot.best(prover, Scale::Outlook, effort).value)
        - chances(prover.best(passed, Scale::Outlook, effort).value)
}

/// Whether shorter searches give reason to suspect a zugzwang.
fn is_worth_a_long_look(prover: &mut dyn Prover, shot: &Shot, passed: &Position, is_likely: bool) -> bool {
    let is_decided = chances(prover.best(passed, Scale::Outlook, Effort::Glance).value) > DECIDED;
    let has_pieces = shot.after.pieces(!shot.side).any();
    let stages: &[_] = match (is_likely, has_pieces) {
        // In a pawn ending only the longest search sees what the opposition is worth.
        (true, false) => &[(Effort::Study, -SUSPICIOUS)],
        (true, true) => &[(Effort::Study, SUSPICIOUS)],
        (false, false) => &[(Effort::Look, 0), (Effort::Study, SUSPICIOUS)],
        (false, true) => &[(Effort::Glance, SUSPICIOUS), (Effort::Look, CLEARLY_WORSE), (Effort::Study, CLEARLY_WORSE)],
    };
    !is_decided && stages.iter().all(|&(effort, least)| burden(prover, shot, passed, effort) >= least)
}

pub fn zugzwang(cx: &mut Context) {
    let enemy = cx.enemy;
    cx.absent(why!("{enemy} always has a move that is no worse than passing would be."));
    let mut best_move = None;
    each_shot(cx, |cx, shot| {
        let Some(passed) = shot.after.passed().filter(|_| is_short_of_moves(&shot.after)) else { return };
        // The side's best move is where a deep zugzwang would be; any other must show one early.
        let is_likely = shot.mv.is_none_or(|mv| {
            let best = best_move.get_or_insert_with(|| {
                cx.prover.best(&shot.start, Scale::Outlook, Effort::Study).line.first().copied()
            });
            *best == Some(mv)
        });
        if !is_worth_a_long_look(cx.prover, shot, &passed, is_likely) {
            return;
        }
        let burden = burden(cx.prover, shot, &passed, Effort::Deep);
        if burden <= SUSPICIOUS {
            return;
        }
        let (verdict, remark) = if burden >= CLEARLY_WORSE {
            (Verdict::Valid, "every move makes things clearly worse")
        } else {
            (Verdict::Unclear, "moving is only a little worse")
        };
        let mut finding = shot.finding(verdict, shot.best(cx.prover, Scale::Outlook, Effort::Deep)).remarking(remark);
        finding.line.truncate(SHOWN);
        shot.report(cx, [shot.after.king(enemy)], &finding, why!("{enemy} would like to pass"));
    });
}
