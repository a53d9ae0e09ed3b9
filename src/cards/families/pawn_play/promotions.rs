//! Promotions that win, and those where a queen is the wrong choice.

use super::moves_between;
use crate::cards::Context;
use crate::cards::proof::{MATING, PAWN, Proof, Thought, Value};
use crate::cards::tactical::{Finding, Shot, Turn, line_text, wins};
use crate::chess::{Bitboard, Move, Position, Role, san};
use crate::facts::regions::rank;

/// By how much an underpromotion must beat a queen.
const CLEARLY_BETTER: Value = 2 * PAWN;
/// The score of a game that is won in any case.
const WON: Value = 4 * PAWN;
/// The plies that are shown of each choice.
const SHOWN: usize = 5;
const LESSER_PIECES: [Role; 3] = [Role::Rook, Role::Knight, Role::Bishop];

/// The side's turn with its promotions to a queen.
fn queenings(cx: &mut Context) -> Option<(Turn, Vec<Move>)> {
    let (turn, side) = (Turn::of(cx)?, cx.side);
    let ready = cx.ours(Role::Pawn) & rank(side, 7);
    if ready.is_empty() {
        cx.lacks("No {side} pawn is one step from promotion.");
    } else {
        cx.lacks("{side} has no legal promotion.");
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
        turn.report(cx, [mv.from(), mv.to()], finding, why!(|p| "{} promotes the pawn", san::write(p, mv)));
        if cx.done() {
            return;
        }
    }
}

fn prove(cx: &mut Context, position: &Position, mv: Move) -> Finding {
    let shot = Shot::new(position, mv);
    if shot.after.is_insufficient_material() {
        return Finding::dismissed(&shot, "that leaves too little to mate");
    }
    wins(cx, &shot)
}

pub(super) fn underpromotion(cx: &mut Context) {
    let Some((turn, moves)) = queenings(cx) else { return };
    let start = turn.position;
    for queening in moves {
        let better = |cx: &mut Context, thought| beats_queen(cx, &start, queening, thought);
        let finding = match better(cx, Thought::Brief).and_then(|_| better(cx, Thought::Normal)) {
            Some((mut lesser, mut queen)) => {
                lesser.line.truncate(SHOWN);
                queen.line.truncate(SHOWN);
                let (line, fate) = (line_text(&start, &lesser.line), fate_of_queen(&start, &queen, lesser.value));
                Finding::proved(lesser.line, 0, format_args!("{line} is clearly better than a queen, {fate}."))
            }
            None => Finding::refuted(vec![queening], 0, "no lesser piece does clearly better than a queen"),
        };
        turn.report(cx, [queening.from(), queening.to()], finding, why!("The pawn can promote on {}", queening.to()));
        if cx.done() {
            return;
        }
    }
}

/// The best underpromotion and the queening, if the first is clearly better and does more than put off a loss.
fn beats_queen(cx: &mut Context, start: &Position, queening: Move, thought: Thought) -> Option<(Proof, Proof)> {
    let queen = Shot::new(start, queening).forecast(cx.prover, thought);
    if queen.mates() {
        return None;
    }
    // Between two ways to win easily, the scores differ by chance.
    let bar = if queen.value >= WON { MATING } else { (queen.value + CLEARLY_BETTER).max(-PAWN) };
    let lesser = LESSER_PIECES.map(|role| Shot::new(start, promoting_to(role, queening)).forecast(cx.prover, thought));
    let best = lesser.into_iter().rev().max_by_key(|proof| proof.value).filter(|best| best.value >= bar)?;
    (queen.value < WON || best.line.len() <= SHOWN).then_some((best, queen))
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
