//! Promotions that win, and those where a queen is the wrong choice.

use super::moves_between;
use crate::cards::proof::{Effort, MATING, PAWN, Proof, Scale, Value};
use crate::cards::tactical::{Finding, Turn, balance, gains, line_text, wins};
use crate::cards::{Context, Verdict};
use crate::chess::{Bitboard, Move, Position, Role, san};
use crate::facts::regions::rank;

/// By how much an underpromotion must beat a queen.
const CLEARLY_BETTER: Value = 2 * PAWN;
const LESSER_PIECES: [Role; 3] = [Role::Rook, Role::Knight, Role::Bishop];

/// The side's turn with its promotions to a queen.
fn queenings(cx: &mut Context) -> Option<(Turn, Vec<Move>)> {
    let (turn, side) = (Turn::of(cx)?, cx.side);
    let ready = cx.ours(Role::Pawn) & rank(side, 7);
    if ready.is_empty() {
        cx.absent(why!("No {side} pawn is one step from promotion."));
    } else {
        cx.absent(why!("{side} has no legal promotion."));
    }
    let mut moves = moves_between(&turn, ready, Bitboard::ALL);
    moves.retain(|mv| mv.promotion() == Some(Role::Queen));
    Some((turn, moves))
}

fn promoting_to(role: Role, queening: Move) -> Move {
    Move::promote(queening.from(), queening.to(), role)
}

pub(super) fn promotion(cx: &mut Context) {
    let Some((turn, moves)) = queenings(cx) else { return };
    for queening in moves {
        let mut best = (queening, prove(cx, &turn.position, queening));
        for mv in LESSER_PIECES.map(|role| promoting_to(role, queening)) {
            if !best.1.holds() {
                best = Some((mv, prove(cx, &turn.position, mv))).filter(|(_, finding)| finding.holds()).unwrap_or(best);
            }
        }
        let (mv, finding) = best;
        turn.report(cx, [mv.from(), mv.to()], &finding, why!(|p| "{} promotes the pawn", san::write(p, mv)));
        if cx.done() {
            return;
        }
    }
}

/// A promotion that pays on its own square needs no comparing with what else could be taken.
fn prove(cx: &mut Context, position: &Position, mv: Move) -> Finding {
    let finding =
        if position.see(mv) > 0 { gains(cx.prover, position, mv, PAWN) } else { wins(cx.prover, position, mv) };
    if position.after(mv).is_insufficient_material() {
        finding.denied("that leaves too little to mate")
    } else {
        finding
    }
}

pub(super) fn underpromotion(cx: &mut Context) {
    let Some((turn, moves)) = queenings(cx) else { return };
    let start = turn.position;
    for queening in moves {
        let squares = [queening.from(), queening.to()];
        let better = |cx: &mut Context, effort| beats_queen(cx, &start, queening, effort);
        if let Some((lesser, queen)) = better(cx, Effort::Look).and_then(|_| better(cx, Effort::Study)) {
            let line = lesser.line.clone();
            let reason = why!(
                "{} is clearly better than a queen, {}.",
                line_text(&start, &lesser.line),
                fate_of_queen(&start, &queen, lesser.value)
            );
            cx.claim(Verdict::Valid, squares, reason).line(line);
        } else {
            let reason = why!("No lesser piece does clearly better than {}.", san::write(&start, queening));
            cx.near_miss(squares, reason).line([queening]);
        }
        if cx.done() {
            return;
        }
    }
}

/// The best underpromotion and the queening, if the first is clearly better and does more than put off a loss.
fn beats_queen(cx: &mut Context, start: &Position, queening: Move, effort: Effort) -> Option<(Proof, Proof)> {
    let queen = cx.prover.value_of(start, queening, Scale::Outlook, effort);
    if queen.value >= MATING {
        return None;
    }
    let bar = (queen.value + CLEARLY_BETTER).max(balance(start, cx.side).min(0));
    let mut best: Option<Proof> = None;
    for mv in LESSER_PIECES.map(|role| promoting_to(role, queening)) {
        if cx.prover.move_reaches(start, mv, bar, Scale::Outlook, effort) {
            let proof = cx.prover.value_of(start, mv, Scale::Outlook, effort);
            best = best.filter(|best| best.value >= proof.value).or(Some(proof));
        }
    }
    Some((best?, queen))
}

fn fate_of_queen(start: &Position, queen: &Proof, lesser: Value) -> String {
    let (after, line) = (start.after(queen.line[0]), line_text(start, &queen.line));
    if after.is_stalemate() {
        "which would stalemate".to_owned()
    } else if queen.value <= -MATING {
        format!("which would allow mate: {line}")
    } else if lesser >= MATING {
        "which would not force mate".to_owned()
    } else {
        format!("which would gain less: {line}")
    }
}
