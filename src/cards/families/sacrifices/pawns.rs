//! A pawn given for an advantage.

use super::advantage::{Hope, gains_advantage, shortfall, shown};
use crate::cards::proof::{Effort, PAWN, Terms, Thought};
use crate::cards::tactical::{Finding, Shot, balance, each_move, line_text, moves_of};
use crate::cards::{Context, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Role};
use crate::facts::material::LAST_OPENING_MOVE;

/// The capture that wins the pawn which has just stepped forward.
fn acceptance(shot: &Shot, mv: Move) -> Option<Move> {
    let is_step = shot.start.mover(mv).role() == Role::Pawn && !shot.start.is_capture(mv) && mv.promotion().is_none();
    let mut captures =
        moves_of(&shot.after, Moves::Noisy).into_iter().filter(|reply| reply.capture_square() == mv.to());
    captures.find(|&capture| is_step && shot.after.see(capture) >= PAWN)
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
        let finding = match gains_advantage(cx.prover, shot, mv, hope) {
            (_, _, Some(words)) => Finding::refuted(vec![mv], -PAWN, words),
            (Verdict::Valid, best_play, None) => {
                let accepted = shot.after.after(capture);
                let best = cx.prover.forecast(&accepted, Thought::Normal, &[]);
                let regained = best.line.first().map_or(0, |&reply| accepted.see(reply).max(0));
                if balance(&accepted, side) + regained < shot.lead() {
                    shown(cx.prover, shot, &[mv, capture], &best_play)
                } else {
                    Finding::refuted(vec![mv], 0, "it is won back at once, so nothing is really given")
                }
            }
            (verdict, best_play, None) => shortfall(cx, shot, &[mv, capture], &best_play, verdict),
        };
        finding.report(cx, &shot.start, [mv.from(), mv.to()], why!(|p| "{} offers the pawn", line_text(p, &[mv])));
    });
}
