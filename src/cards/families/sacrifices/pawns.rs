//! A pawn given for an advantage.

use super::advantage::{Hope, gains_advantage, shortfall, shown};
use crate::cards::proof::{Effort, PAWN, Terms, Thought};
use crate::cards::tactical::{Finding, Shot, each_move, line_text, moves_of};
use crate::cards::{Context, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Role};
use crate::facts::material::LAST_OPENING_MOVE;

/// The capture of the pawn which has just stepped forward.
fn acceptance(shot: &Shot, mv: Move) -> Option<Move> {
    let is_step = shot.start.mover(mv).role() == Role::Pawn && !shot.start.is_capture(mv) && mv.promotion().is_none();
    let mut captures =
        moves_of(&shot.after, Moves::Noisy).into_iter().filter(|reply| reply.capture_square() == mv.to());
    captures.find(|&capture| is_step && shot.after.see(capture) >= 0)
}

/// Whether the side's best reply to the capture wins the pawn back.
fn is_regained(cx: &mut Context, shot: &Shot, capture: Move, thought: Thought) -> bool {
    let accepted = shot.after.after(capture);
    let reply = cx.prover.forecast(&accepted, thought, &[]).line.first().copied();
    reply.is_some_and(|reply| accepted.is_capture(reply) && (reply.to() == capture.to() || accepted.see(reply) > 0))
}

pub fn pawn_sacrifice(cx: &mut Context) {
    let side = cx.side;
    if cx.position.fullmoves() <= LAST_OPENING_MOVE && !cx.facts.is_endgame() {
        return cx.absent(why!("It is still the opening, where a pawn that is given is a gambit."));
    }
    cx.lacks("{side} has no pawn to give that gains an advantage.");
    each_move(cx, |cx, shot, mv| {
        let Some(capture) = acceptance(shot, mv) else { return };
        // What a pawn brings in a pawn ending shows only in a long line, but few men make the search cheap.
        let hope = if shot.start.pieces(!side).is_empty() { Hope::Fair } else { Hope::Slight };
        if hope == Hope::Slight
            && !shot.is_favourite(cx.prover)
            && !shot.reaches(cx.prover, shot.lead() + PAWN, Effort::Look, Terms::CHESS)
        {
            return;
        }
        if is_regained(cx, shot, capture, Thought::Brief) {
            return;
        }
        let finding = match gains_advantage(cx.prover, shot, mv, hope) {
            (_, _, Some(words)) => Finding::refuted(vec![mv], -PAWN, words),
            (Verdict::Valid, _, None) if is_regained(cx, shot, capture, Thought::Normal) => {
                Finding::refuted(vec![mv], 0, "it is won back at once, so nothing is really given")
            }
            (Verdict::Valid, best_play, None) => shown(cx.prover, shot, &[mv, capture], &best_play),
            (verdict, best_play, None) => shortfall(cx, shot, &[mv, capture], &best_play, verdict),
        };
        finding.report(cx, &shot.start, [mv.from(), mv.to()], why!(|p| "{} offers the pawn", line_text(p, &[mv])));
    });
}
