//! Moves that put off the obvious one.

use crate::cards::Context;
use crate::cards::proof::{Effort, MATING, PAWN, Prover, Strike, Terms, Thought, Value};
use crate::cards::tactical::{
    Finding, Shot, Tactic, Turn, balance, each_move, end_of, in_order, line_text, mate_in_one, moves_of, new_prey,
    positions_along, prey, safety, spoils, threat, wins_by, with_recaptures, worth,
};
use crate::cards::words::{man, men};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square};

/// By how much one move must beat another to be clearly better.
const CLEARLY: Value = PAWN;
/// Where the count shows that much, the playing search has only to agree by this.
const AGREEMENT: Value = PAWN / 4;
/// A piece is threatened if the enemy wins at least this by taking it.
const REAL_THREAT: Value = 2 * PAWN;
/// A piece is lost anyway if the best other move loses it within this many plies.
const PLIES_TO_LOSE_IT: usize = 4;

/// The capture on `square`, or of a piece that is there for the taking, which is about as good as the shot.
fn as_good_at_once(prover: &mut dyn Prover, shot: &Shot, square: Square) -> Option<Move> {
    let (counted, score) =
        (shot.best(prover, Effort::Study, Terms::CHESS), shot.forecast(prover, Thought::Normal).value);
    let is_plain = |mv: &Move| {
        mv.to() == square || (shot.start.see(*mv) >= REAL_THREAT && shot.mv.is_some_and(|own| own.to() != mv.to()))
    };
    moves_of(&shot.start, Moves::Noisy).into_iter().filter(is_plain).find(|&mv| {
        let capture = Shot::new(&shot.start, mv);
        let as_much = if counted.mates() { MATING } else { counted.value - CLEARLY + 1 };
        // The more a side has won, the more its scores differ by chance.
        let margin = if capture.reaches(prover, as_much, Effort::Study, Terms::CHESS) {
            CLEARLY + score.clamp(0, MATING / 4) / 3
        } else {
            AGREEMENT
        };
        let other = capture.forecast(prover, Thought::Normal).value;
        other >= MATING || other + margin > score
    })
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
        return cx.lacks("{side} has no piece to take, so there is no capture to put off.");
    }
    if mate_in_one(&turn.position).is_some() {
        return cx.lacks("{side} can mate at once, and nothing is better than that.");
    }
    cx.absent(why!(|p| "{side} can take the {}, and no check or threat first is clearly better.", men(p, pieces)));
    for square in in_order(&turn.position, pieces) {
        each_move(cx, |cx, shot, mv| put_off(cx, shot, mv, square, Some(square) == recapture));
    }
}

/// Judges a move that comes before the capture on `square`.
fn put_off(cx: &mut Context, shot: &Shot, mv: Move, square: Square, is_recapture: bool) {
    let threatens = || new_prey(shot).any() || threat(&shot.after).is_some_and(|threat| threat.mate);
    // Taking the bigger of two pieces first puts nothing off.
    let is_main_capture = !is_recapture && !shot.after.is_check() && shot.takings() >= worth(&shot.start, square);
    if mv.to() == square || is_main_capture || !(shot.is_forcing() || threatens()) {
        return;
    }
    let first = if is_recapture { Effort::Look } else { Effort::Glance };
    if !shot.reaches(cx.prover, shot.lead() + PAWN, first, Terms::CHESS) || shot.after.is_checkmate() {
        return;
    }
    let captures = moves_of(&shot.start, Moves::Noisy).into_iter().filter(|capture| capture.to() == square);
    let gains =
        captures.map(|capture| Shot::new(&shot.start, capture).best(cx.prover, Effort::Look, Terms::CHESS).value);
    let taken_at_once = gains.max().unwrap_or(0).min(MATING);
    if !shot.reaches(cx.prover, taken_at_once + CLEARLY, Effort::Look, Terms::CHESS) && !shot.is_favourite(cx.prover) {
        return;
    }
    let mut finding = if capture_follows(cx.prover, shot, square) {
        wins_by(cx, shot, &Tactic { is_overdue: true, ..Tactic::taking(shot, Bitboard::ALL, square.into()) })
    } else {
        return;
    };
    if finding.holds()
        && let Some(capture) = as_good_at_once(cx.prover, shot, square)
    {
        finding = finding.denied(format_args!("{} at once is as good", line_text(&shot.start, &[capture])));
    }
    shot.report(cx, [square], finding, why!(|p| "the capture of the {} can wait", man(p, square)));
}

/// Whether the side still takes on `square` after the best reply, as well as it could do anything else.
fn capture_follows(prover: &mut dyn Prover, shot: &Shot, square: Square) -> bool {
    let best = shot.best(prover, Effort::Study, Terms::CHESS);
    let Some(&reply) = best.line.get(1).filter(|reply| reply.from() != square) else { return false };
    let middle = shot.after.after(reply);
    let enough = if best.mates() { best.value + 1 } else { (best.value - PAWN).max(shot.lead() + PAWN) };
    let mut captures = moves_of(&middle, Moves::Noisy).into_iter().filter(|mv| mv.to() == square);
    captures.any(|mv| {
        best.line.get(2) == Some(&mv) || Shot::new(&middle, mv).reaches(prover, enough, Effort::Look, Terms::CHESS)
    })
}

pub fn desperado(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.lacks("No {side} piece is about to be lost and can take something first.");
    let attacked = prey(cx.position, enemy) & cx.position.pieces(side);
    if attacked.is_empty() {
        return;
    }
    each_move(cx, |cx, shot, mv| {
        let (start, doomed) = (shot.start, mv.from());
        if attacked.contains(doomed) && start.is_capture(mv) && start.see(mv) < 0 {
            let finding = sells_dearly(cx.prover, shot, mv);
            let deed = why!(
                |p| "The {} is attacked, and {} takes the {}",
                man(p, doomed),
                line_text(p, &[mv]),
                man(p, mv.capture_square())
            );
            finding.report(cx, &start, [doomed, mv.capture_square()], deed);
        }
    });
}

/// Whether the piece is lost after any move that does not sell it, and selling it is clearly better.
fn sells_dearly(prover: &mut dyn Prover, shot: &Shot, mv: Move) -> Finding {
    let (start, side) = (&shot.start, shot.side);
    let mut sales = moves_of(start, Moves::Noisy).to_vec();
    sales.retain(|&sale| sale.from() == mv.from() && start.see(sale) < 0);
    let other =
        prover.best(start, Effort::Look, &Terms::CHESS.barring(sales.iter().map(|&sale| Strike::of(start, sale))));
    let instead = line_text(start, &other.line[..other.line.len().min(1)]);
    if other.line.is_empty() || other.value.abs() >= MATING {
        return Finding::dismissed(shot, "the game is decided by a mate, not by that piece");
    }
    if !is_lost_in(start, &other.line, mv.from()) {
        return Finding::dismissed(shot, format_args!("it need not be lost: {side} can play {instead}"));
    }
    let sold = shot.best(prover, Effort::Look, Terms::CHESS);
    let mut agrees = || {
        shot.forecast(prover, Thought::Normal).value
            >= prover.forecast(start, Thought::Normal, &sales).value + AGREEMENT
    };
    if sold.value < other.value + CLEARLY || !agrees() {
        return Finding::refuted(vec![mv], 0, format_args!("{instead} is as good"));
    }
    let lost = &other.line[..other.line.len().min(PLIES_TO_LOSE_IT)];
    let plies = (2..=lost.len()).find(|&plies| is_lost_in(start, &lost[..plies], mv.from())).unwrap_or(lost.len());
    let plies_sold = (2..=sold.line.len())
        .find(|&plies| balance(&end_of(start, &with_recaptures(start, &sold.line[..plies])), side) == sold.value);
    let line = with_recaptures(start, &sold.line[..plies_sold.unwrap_or(sold.line.len())]);
    let words = format!(
        "It is lost anyway, as in {}. With {} it gets {} first.",
        line_text(start, &with_recaptures(start, &lost[..plies])),
        line_text(start, &line),
        spoils(start, &[mv], side),
    );
    Finding::proved(line, sold.value - other.value, words)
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
        let pawns = prey(&board, enemy) & board.pawns(side);
        return if pawns.any() {
            cx.absent(why!(
                |p| "{enemy} threatens only the {}, and pawns do not count: it takes a piece.",
                men(p, pawns)
            ));
        } else {
            cx.absent(why!("{enemy} does not threaten to win a {side} piece."));
        };
    };
    cx.absent(why!(|p| "{side} has no threat as great as that to the {}.", man(p, piece)));
    let old_prey = prey(&board, side);
    each_move(cx, |cx, shot, mv| {
        if mv.from() == piece || shot.start.is_capture(mv) || shot.after.exchange_on(piece, enemy) < REAL_THREAT {
            return;
        }
        let is_answer = |gain: Value, square: Square| gain >= cost(&piece) && !old_prey.contains(square);
        let Some(answer) = threat(&shot.after).filter(|threat| is_answer(threat.gain, threat.mv.to())) else { return };
        let is_old = answer.mate && shot.start.is_legal(answer.mv) && shot.start.after(answer.mv).is_checkmate();
        let Some(again) = shot.after.passed().filter(|_| !is_old) else { return };
        let finding = safety(cx, shot);
        let deed = why!(
            |p| "the {} is still attacked, while {side} threatens {}",
            man(p, piece),
            line_text(&again, &[answer.mv])
        );
        shot.report(cx, [piece, answer.mv.to()], finding, deed);
    });
}

/// What the side would win with if it could move again, unless that move was as good before.
fn new_threat(prover: &mut dyn Prover, shot: &Shot, again: &Position) -> Option<Move> {
    let threat = prover.best(again, Effort::Glance, Terms::CHESS);
    let point = *threat.line.first().filter(|_| threat.value >= shot.lead() + REAL_THREAT)?;
    let was_good = shot.start.is_legal(point)
        && Shot::new(&shot.start, point).reaches(prover, shot.lead() + REAL_THREAT, Effort::Glance, Terms::CHESS);
    let attacks_pawn = shot.mv.is_some_and(|mv| mv.to() == point.from()) && again.victim(point) == Some(Role::Pawn);
    let is_plain_attack = attacks_pawn && !threat.mates();
    (!was_good && !is_plain_attack && Shot::new(again, point).is_forcing()).then_some(point)
}

pub fn quiet_move(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.lacks("{side} has no quiet move with a new threat, to mate or win more than a pawn, that cannot be met.");
    let Some(Turn { position: start, .. }) = Turn::of(cx) else { return };
    let Some(passed) = start.passed() else {
        return cx.lacks("{side} is in check, and an answer to a check is no quiet move.");
    };
    let bar = balance(&start, side) + PAWN;
    if !cx.prover.reaches(&start, bar, Effort::Study, Terms::CHESS) {
        return;
    }
    if mate_in_one(&start).is_some() {
        return cx.lacks("{side} can mate at once, and needs no quiet move.");
    }
    if !cx.prover.reaches(&passed, 1 - bar, Effort::Glance, Terms::CHESS) {
        return cx.lacks("{side} wins even without a move, so no quiet move makes the threat.");
    }
    each_move(cx, |cx, shot, mv| {
        let attacks_piece = (shot.after.attacks_from(mv.to()) | new_prey(shot)).intersects(shot.after.pieces(enemy));
        let Some(again) = shot.after.passed().filter(|_| !shot.is_forcing() && !attacks_piece) else { return };
        let Some(point) = new_threat(cx.prover, shot, &again) else { return };
        let tactic = Tactic { stands_alone: true, ..Tactic::new(vec![Strike::of(&again, point)], Bitboard::EMPTY) };
        let finding = wins_by(cx, shot, &tactic);
        shot.report(cx, [mv.to(), point.to()], finding, why!("{side} threatens {}", line_text(&again, &[point])));
    });
}
