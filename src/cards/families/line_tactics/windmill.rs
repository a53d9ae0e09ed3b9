//! Direct and discovered checks in turn.

use super::discoveries::uncovered_checkers;
use crate::cards::Context;
use crate::cards::proof::{Effort, PAWN, Prover, Terms, Value};
use crate::cards::tactical::{
    Finding, Shot, balance, defence_told, each_move, end_of, first_gain, moves_of, prey, wins, worth,
};
use crate::cards::words::man;
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position};

/// The discovered checks that make a windmill, and the most that are followed.
const LEAST_TURNS: usize = 2;
const MOST_TURNS: usize = 4;

/// Checks by one man and the replies to them.
#[derive(Clone, Default)]
struct Mill {
    line: Vec<Move>,
    turns: usize,
    /// The discovered checks that take or attack something.
    fruitful: usize,
    harvest: Value,
}

/// The most fruitful mill that goes on with `mv`, while the enemy's best replies are king moves.
fn grind(prover: &mut dyn Prover, position: &Position, mv: Move, discovers: bool, so_far: &Mill) -> Option<Mill> {
    let (side, after) = (position.turn(), position.after(mv));
    if !after.is_check() || uncovered_checkers(&after, mv).any() != discovers {
        return None;
    }
    let mut mill = so_far.clone();
    let attacked = prey(&after, side) & after.attacks_from(mv.to()) & after.pieces(!side);
    mill.line.push(mv);
    mill.turns += usize::from(discovers);
    mill.fruitful += usize::from(discovers && (position.is_capture(mv) || attacked.any() || after.is_checkmate()));
    mill.harvest += worth(position, mv.to());
    let reply = prover.best(&after, Effort::Look, Terms::CHESS).line.first().copied();
    if reply.is_some_and(|reply| reply.from() != after.king(!side) || after.is_capture(reply)) {
        return None;
    }
    let whole = (discovers && mill.fruitful >= LEAST_TURNS).then(|| mill.clone());
    let Some(reply) = reply.filter(|_| mill.turns < MOST_TURNS && mill.fruitful == mill.turns) else { return whole };
    mill.line.push(reply);
    let next = after.after(reply);
    let again = moves_of(&next, Moves::All).into_iter().filter(|next| next.from() == mv.to());
    let longer = again.filter_map(|again| grind(prover, &next, again, !discovers, &mill));
    longer.chain(whole).max_by_key(|mill| (mill.harvest, std::cmp::Reverse(mill.line.len())))
}

/// The mill's own line, if the side still has its gain at the end of it.
fn shown(cx: &mut Context, shot: &Shot, mill: Mill) -> Option<Finding> {
    let end = end_of(&shot.start, &mill.line);
    let rest = cx.prover.best(&end, Effort::Study, Terms::CHESS);
    let (plies, value) = (mill.line.len(), -rest.value);
    let whole: Vec<Move> = mill.line.into_iter().chain(rest.line).collect();
    let gain = PAWN.max(value.min(balance(&end, shot.side) + PAWN) - shot.lead());
    let line = match first_gain(&shot.start, &whole, shot.side, plies, gain) {
        _ if end_of(&shot.start, &whole).is_checkmate() => whole,
        line => line?,
    };
    let sentence = defence_told(shot, &line, "a won game");
    Some(Finding::proved(line, value - shot.lead(), sentence))
}

pub fn windmill(cx: &mut Context) {
    let king = cx.position.king(cx.enemy);
    cx.lacks("{side} cannot give direct and discovered checks in turn, and gain by two of the discovered ones.");
    each_move(cx, |cx, shot, mv| {
        let discovers = uncovered_checkers(&shot.after, mv).any();
        let Some(mill) = grind(cx.prover, &shot.start, mv, discovers, &Mill::default()) else { return };
        let mut finding = wins(cx, shot);
        if finding.holds() {
            finding = shown(cx, shot, mill).unwrap_or_else(|| finding.denied("that is not why it wins"));
        }
        let deed = why!(|p| "the {} can give direct and discovered checks in turn", man(p, mv.to()));
        shot.report(cx, [mv.from(), king], finding, deed);
    });
}
