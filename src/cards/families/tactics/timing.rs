//! Moves that put off the obvious one.

use crate::cards::Context;
use crate::cards::proof::{Effort, MATING, PAWN, Prover, Question, Scale, Value};
use crate::cards::tactical::{
    Shot, Turn, balance, each_move, in_order, line_text, loot, moves_of, positions_along, prey, threat, worth,
};
use crate::cards::words::{man, men};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Square};

/// By how much one move must beat another to be clearly better.
const CLEARLY: Value = PAWN;
/// A piece is threatened if the enemy wins at least this by taking it.
const REAL_THREAT: Value = 2 * PAWN;
/// A piece is lost anyway if the best other move loses it within this many plies.
const PLIES_TO_LOSE_IT: usize = 4;

/// Whether the shot is clearly better than every capture on `square`.
fn beats_taking(prover: &mut dyn Prover, shot: &Shot, square: Square, scale: Scale) -> bool {
    let value = shot.best(prover, scale, Effort::Study).value;
    let as_good = if value >= MATING { MATING } else { value - CLEARLY + 1 };
    let mut captures = moves_of(&shot.start, Moves::Noisy).into_iter().filter(|mv| mv.to() == square);
    !captures.any(|mv| prover.move_reaches(&shot.start, mv, as_good, scale, Effort::Study))
}

pub fn intermezzo(cx: &mut Context) {
    let side = cx.side;
    let Some(turn) = Turn::of(cx) else { return };
    // The enemy's last move, if it was a capture, is what the side is expected to answer.
    let last = cx.history.moves().next_back().filter(|(before, mv)| !turn.imagined && before.is_capture(*mv));
    let recapture = last.map(|(_, mv)| mv.to());
    let is_expected = |mv: &Move| turn.position.see(*mv) > 0 || Some(mv.to()) == recapture;
    let captures = moves_of(&turn.position, Moves::Noisy).into_iter().filter(is_expected);
    let pieces = captures.map(Move::to).collect::<Bitboard>() & turn.position.pieces(!side);
    if pieces.is_empty() {
        return cx.absent(why!("{side} has no piece to take, so there is no capture to put off."));
    }
    cx.absent(why!(|p| "{side} can take the {}, and no check or threat first is clearly better.", men(p, pieces)));
    for square in in_order(&turn.position, pieces) {
        each_move(cx, |cx, shot, mv| put_off(cx, shot, mv, square, Some(square) == recapture));
    }
}

/// Judges a move that comes before the capture on `square`.
fn put_off(cx: &mut Context, shot: &Shot, mv: Move, square: Square, is_recapture: bool) {
    let threatens = || {
        let new_prey = prey(&shot.after, shot.side) - prey(&shot.start, shot.side);
        new_prey.any() || threat(&shot.after).is_some_and(|threat| threat.mate)
    };
    // Taking the bigger of two pieces first puts nothing off.
    let is_main_capture = !is_recapture && !shot.after.is_check() && shot.takings() >= worth(&shot.start, square);
    if mv.to() == square || is_main_capture || !(shot.is_forcing() || threatens()) {
        return;
    }

    if !shot.reaches(
        cx.prover,
        shot.lead() + PAWN,
        Scale::Material,
        if is_recapture { Effort::Look } else { Effort::Glance },
    ) {
        return;
    }
    let mut finding = shot.gains(cx.prover, PAWN, Effort::Look);
    let scales = if is_recapture { &[Scale::Material, Scale::Outlook][..] } else { &[Scale::Material] };
    if finding.holds() && ((finding.mates() && !is_recapture) || !capture_follows(cx.prover, shot, square)) {
        finding = finding.denied("that capture is not the point of it");
    } else if finding.holds() && !scales.iter().any(|&scale| beats_taking(cx.prover, shot, square, scale)) {
        finding = finding.denied("taking at once is as good");
    }
    shot.report(cx, [square], &finding, why!(|p| "the capture of the {} can wait", man(p, square)));
}

/// Whether the side still takes on `square` after the best reply, as well as it could do anything else.
fn capture_follows(prover: &mut dyn Prover, shot: &Shot, square: Square) -> bool {
    let best = shot.best(prover, Scale::Material, Effort::Study);
    let Some(&reply) = best.line.get(1).filter(|reply| reply.from() != square) else { return false };
    let (middle, enough) = (
        shot.after.after(reply),
        if best.value >= MATING { best.value + 1 } else { (best.value - PAWN).max(shot.lead() + PAWN) },
    );
    let mut captures = moves_of(&middle, Moves::Noisy).into_iter().filter(|mv| mv.to() == square);
    captures.any(|mv| {
        best.line.get(2) == Some(&mv) || prover.move_reaches(&middle, mv, enough, Scale::Material, Effort::Look)
    })
}

pub fn desperado(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.absent(why!("No piece of {side} is about to be lost and can take something first."));
    let attacked = prey(cx.position, enemy) & cx.position.pieces(side);
    if attacked.is_empty() {
        return;
    }
    each_move(cx, |cx, shot, mv| {
        let (start, doomed) = (shot.start, mv.from());
        if !attacked.contains(doomed) || !start.is_capture(mv) || start.see(mv) >= 0 {
            return;
        }
        let question = Question { scale: Scale::Material, effort: Effort::Look, bar: None, without: Some(mv) };
        let other = cx.prover.ask(&start, question);
        let finding = if is_lost_in(&start, &other.line, doomed) && other.value.abs() < MATING {
            let finding = shot.gains(cx.prover, other.value + CLEARLY - shot.lead(), Effort::Look);
            let remark = if finding.holds() { "that is better than leaving it" } else { "another move is as good" };
            finding.remarking(remark)
        } else {
            shot.dismissed("it need not be lost")
        };
        let deed =
            why!("the {}, which was attacked, has taken the {}", man(&start, doomed), man(&start, mv.capture_square()));
        shot.report(cx, [doomed, mv.capture_square()], &finding, deed);
    });
}

/// Whether the enemy soon takes the piece on `square`, which has not traded itself for as much.
fn is_lost_in(start: &Position, line: &[Move], mut square: Square) -> bool {
    for (position, mv) in positions_along(start, line).take(PLIES_TO_LOSE_IT) {
        if position.turn() != start.turn() && mv.to() == square {
            return true;
        }
        if mv.from() == square {
            if position.see(mv) >= 0 {
                return false;
            }
            square = mv.to();
        }
    }
    false
}

pub fn counterattack(cx: &mut Context) {
    let (side, enemy, board) = (cx.side, cx.enemy, *cx.position);
    let cost = |square: &Square| board.exchange_on(*square, enemy);
    let attacked = in_order(&board, prey(&board, enemy) & board.pieces(side));
    let Some(piece) = attacked.into_iter().rev().max_by_key(cost).filter(|square| cost(square) >= REAL_THREAT) else {
        return cx.absent(why!("No piece of {side} is threatened."));
    };
    cx.absent(why!(|p| "{side} has no threat as great as that to the {}.", man(p, piece)));
    let old_prey = prey(&board, side);
    each_move(cx, |cx, shot, mv| {
        if mv.from() == piece || shot.start.is_capture(mv) || shot.after.exchange_on(piece, enemy) < REAL_THREAT {
            return;
        }
        let is_answer = |gain: Value, square: Square| gain >= cost(&piece) && !old_prey.contains(square);
        let Some(answer) = threat(&shot.after).filter(|threat| is_answer(threat.gain, threat.mv.to())) else { return };
        let Some(again) = shot
            .after
            .passed()
            .filter(|_| !(answer.mate && shot.start.is_legal(answer.mv) && shot.start.after(answer.mv).is_checkmate()))
        else {
            return;
        };
        let finding = shot.is_safe(cx.prover);
        let deed = why!(
            |p| "the {} is still attacked, while {side} threatens {}",
            man(p, piece),
            line_text(&again, &[answer.mv])
        );
        shot.report(cx, [piece, answer.mv.to()], &finding, deed);
    });
}

pub fn quiet_move(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.absent(why!("{side} has no quiet move with a threat that cannot be met."));
    let Some(turn) = Turn::of(cx) else { return };
    let Some(passed) = turn.position.passed() else {
        return cx.absent(why!("{side} is in check, and an answer to a check is no quiet move."));
    };
    let least = PAWN + loot(cx.prover, &turn.position, None);
    let bar = balance(&turn.position, side) + least;
    if !cx.prover.reaches(&turn.position, bar, Scale::Material, Effort::Study) {
        return;
    }
    if !cx.prover.reaches(&passed, 1 - bar, Scale::Material, Effort::Glance) {
        return cx.absent(why!("{side} wins even without a move, so no quiet move makes the threat."));
    }
    each_move(cx, |cx, shot, mv| {
        let attacks_piece = shot.after.attacks_from(mv.to()).intersects(shot.after.pieces(enemy))
            || (prey(&shot.after, side) - prey(&shot.start, side)).intersects(shot.after.pieces(enemy));
        let Some(again) = shot.after.passed().filter(|_| !shot.is_forcing() && !attacks_piece) else { return };
        let question = Question { scale: Scale::Material, effort: Effort::Glance, bar: Some(bar), without: None };
        let threat = cx.prover.ask(&again, question);
        let Some(&point) = threat.line.first().filter(|_| threat.value >= bar) else { return };
        if shot.start.is_legal(point)
            && cx.prover.move_reaches(&shot.start, point, threat.value, Scale::Material, Effort::Glance)
        {
            return;
        }
        let finding = shot.gains(cx.prover, least, Effort::Look);
        shot.report(cx, [mv.to(), point.to()], &finding, why!("{side} threatens {}", line_text(&again, &[point])));
    });
}
