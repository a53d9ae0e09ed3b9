//! Draws that save a bad position.

use crate::cards::proof::{Effort, PAWN, Prover, Scale, Value};
use crate::cards::tactical::{Finding, Shot, Turn, balance, each_move, moves_of, positions_along, threat};
use crate::cards::{Context, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position};

/// A side is worse below this.
const WORSE: Value = -3 * PAWN / 4;
/// A side is lost below this.
const LOST: Value = -2 * PAWN;
/// Stalemate is out of reach for a side with more pieces, or more moves of king and pawns, than these.
const MOST_PIECES: u32 = 3;
const MOST_SPARE_MOVES: usize = 4;

/// Whether a move that `counts` gets the side to move at least `bar`.
fn any_reaches(prover: &mut dyn Prover, position: &Position, bar: Value, counts: impl Fn(Move) -> bool) -> bool {
    let mut moves = moves_of(position, Moves::All).into_iter().filter(|&mv| counts(mv));
    moves.any(|mv| {
        [Effort::Look, Effort::Study]
            .into_iter()
            .all(|effort| prover.move_reaches(position, mv, bar, Scale::Outlook, effort))
    })
}

/// Whether the side checks at every move until a position comes again.
fn repeats_by_checks(shot: &Shot, line: &[Move]) -> bool {
    let reached: Vec<_> = positions_along(&shot.start, line).map(|(position, mv)| position.after(mv)).collect();
    let all_checks = reached.iter().step_by(2).all(Position::is_check);
    all_checks
        && reached.split_last().is_some_and(|(last, earlier)| earlier.iter().any(|seen| seen.key() == last.key()))
}

pub fn perpetual_check(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    let Some(turn) = Turn::of(cx) else { return };
    if balance(&turn.position, side) >= 0 && threat(&turn.position).is_none() {
        return cx.absent(why!("{side} is neither behind nor threatened, and has no need of a draw."));
    }
    cx.absent(why!("{side} has no checks that go on for ever."));
    each_move(cx, |cx, shot, mv| {
        if !shot.after.is_check() {
            return;
        }
        let deed = why!("{side} keeps on checking");
        if !shot.reaches(cx.prover, 0, Scale::Outlook, Effort::Study) {
            if shot.start.see(mv) >= 0 {
                shot.report(cx, [king], &shot.dismissed("the checks run out"), deed);
            }
            return;
        }
        let proof = shot.best(cx.prover, Scale::Outlook, Effort::Study);
        if proof.value != 0 || !repeats_by_checks(shot, &proof.line) {
            return;
        }
        let finding = shot.finding(Verdict::Valid, proof);
        let finding = if cx.prover.reaches(&shot.start, PAWN, Scale::Outlook, Effort::Study)
            || any_reaches(cx.prover, &shot.start, WORSE, |other| !shot.start.gives_check(other))
        {
            finding.denied("it has no need of a draw")
        } else {
            finding.remarking("the king cannot get away, so the game is drawn")
        };
        shot.report(cx, [king], &finding, deed);
    });
}

/// The line in which the side ends up stalemated: the best one, or that of taking the offer.
fn stalemating_line(shot: &Shot, best: &[Move]) -> Option<Vec<Move>> {
    let end = best.iter().fold(shot.start, |position, &mv| position.after(mv));
    if end.is_stalemate() && end.turn() == shot.side {
        return Some(best.to_vec());
    }
    let stalemates = |&reply: &Move| shot.after.after(reply).is_stalemate();
    let taking = moves_of(&shot.after, Moves::Noisy).into_iter().find(stalemates)?;
    Some(vec![shot.mv?, taking])
}

pub fn stalemate_trick(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.side));
    let Some(turn) = Turn::of(cx) else { return };
    if balance(&turn.position, side) >= 0 {
        return cx.absent(why!("{side} is not behind, and has no need of a stalemate."));
    }
    cx.absent(why!("{side} cannot get rid of all its moves."));
    if turn.position.pieces(side).count() > MOST_PIECES {
        return;
    }
    each_move(cx, |cx, shot, mv| {
        let spare = |position: Position| {
            position.legal_moves().iter().filter(|other| !position.pieces(side).contains(other.from())).count()
        };
        if spare(shot.after.passed().unwrap_or(shot.start)) > MOST_SPARE_MOVES {
            return;
        }
        let is_offer = shot.after.attackers(mv.to(), !side).any();
        if !shot.reaches(cx.prover, WORSE, Scale::Outlook, if is_offer { Effort::Study } else { Effort::Look }) {
            if let Some(line) = stalemating_line(shot, &[]) {
                let finding = Finding { line, ..shot.dismissed("the offer can be declined") };
                shot.report(cx, [king], &finding, why!("taking would leave {side} without a move"));
            }
            return;
        }
        let proof = shot.best(cx.prover, Scale::Outlook, Effort::Study);
        let Some(line) = stalemating_line(shot, &proof.line).filter(|_| proof.value.abs() <= -WORSE) else { return };
        let finding = Finding { line, ..shot.finding(Verdict::Valid, proof) };
        let is_plain = |other: Move| other != mv && shot.start.see(other) >= 0;
        let finding = if balance(&shot.start, side) > LOST && any_reaches(cx.prover, &shot.start, LOST, is_plain) {
            finding.denied("it is not lost without that")
        } else {
            finding.remarking("stalemate saves the game")
        };
        shot.report(cx, [king], &finding, why!("{side} is running out of moves"));
    });
}
