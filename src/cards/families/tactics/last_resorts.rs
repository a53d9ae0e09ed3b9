//! Draws that save a bad position.

use crate::cards::Context;
use crate::cards::proof::{Chase, Effort, MATING, PAWN, Prover, Terms, Thought, Value};
use crate::cards::tactical::{
    Finding, Shot, Turn, balance, each_move, end_of, gain_along, line_text, moves_of, positions_along, threat,
};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position, Role};

/// A side is worse below this score, and lost below the next.
const WORSE: Value = -3 * PAWN / 4;
const LOST: Value = -2 * PAWN;
/// A score this close to nothing is a draw.
const DRAWN: Value = PAWN / 4;
/// Stalemate is out of reach for a side with more pieces, or more moves of king and pawns, than these.
const MOST_PIECES: u32 = 3;
const MOST_SPARE_MOVES: usize = 4;
/// The plies that are shown of a king's escape.
const ESCAPE_SHOWN: usize = 4;

/// The start of a line in which the side checks at every move until a position comes again.
fn repetition_by_checks(shot: &Shot, line: &[Move]) -> Option<Vec<Move>> {
    let reached: Vec<_> = positions_along(&shot.start, line).map(|(position, mv)| position.after(mv)).collect();
    let again = (0..reached.len()).find(|&at| reached[..at].iter().any(|seen| seen.key() == reached[at].key()))?;
    reached[..=again].iter().step_by(2).all(Position::is_check).then(|| line[..=again].to_vec())
}

fn holds_the_draw(prover: &mut dyn Prover, shot: &Shot) -> bool {
    (shot.forecast(prover, Thought::Brief).value >= -DRAWN || shot.is_favourite(prover))
        && shot.forecast(prover, Thought::Normal).value.abs() <= -WORSE
}

/// Two checks between which the king can go to and fro. It may leave them, but the search finds no win in that.
fn to_and_fro(prover: &mut dyn Prover, shot: &Shot, mv: Move) -> Option<Vec<Move>> {
    let steps =
        moves_of(&shot.after, Moves::Quiet).into_iter().filter(|step| step.from() == shot.after.king(!shot.side));
    steps.into_iter().find_map(|step| {
        let middle = shot.after.after(step);
        let checks = moves_of(&middle, Moves::Quiet).into_iter().filter(|check| check.from() == mv.to());
        checks.into_iter().find_map(|check| {
            let line = [mv, step, check, Move::new(step.to(), step.from()), Move::new(check.to(), mv.to())];
            let mut now = shot.start;
            let is_legal = line.iter().all(|&mv| now.is_legal(mv).then(|| now = now.after(mv)).is_some());
            let line = repetition_by_checks(shot, if is_legal { &line } else { &[] })?;
            (Shot::new(&middle, check).forecast(prover, Thought::Long).value.abs() <= DRAWN).then_some(line)
        })
    })
}

/// A line of checks that the king cannot get away from.
fn endless_checks(prover: &mut dyn Prover, shot: &Shot, mv: Move) -> Option<Vec<Move>> {
    if let Some(line) = prover.chase(&shot.after, Chase::Draw) {
        return Some([mv].into_iter().chain(line).collect());
    }
    // A level score is the work of the checks only for a side that is far behind without them.
    let is_far_behind = balance(&shot.after, shot.side) <= LOST;
    if !is_far_behind || !holds_the_draw(prover, shot) || shot.forecast(prover, Thought::Long).value.abs() > DRAWN {
        return None;
    }
    let line = shot.forecast(prover, Thought::Long).line;
    repetition_by_checks(shot, &line).or_else(|| to_and_fro(prover, shot, mv))
}

pub fn perpetual_check(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    let Some(Turn { position: start, .. }) = Turn::of(cx) else { return };
    if balance(&start, side) >= 0 && threat(&start).is_none() {
        return cx.lacks("{side} is neither behind nor threatened, and has no need of a draw.");
    }
    cx.lacks("{side} has no checks that go on for ever.");
    let checks: Vec<Move> = moves_of(&start, Moves::All).into_iter().filter(|&mv| start.gives_check(mv)).collect();
    if checks.is_empty() {
        return;
    }
    if cx.prover.forecast(&start, Thought::Hunch, &checks).value >= PAWN / 2 {
        return cx.lacks("{side} is not worse, and has no need of a draw.");
    }
    each_move(cx, |cx, shot, mv| {
        if !shot.after.is_check() || shot.after.is_checkmate() {
            return;
        }
        let finding = match endless_checks(cx.prover, shot, mv) {
            Some(line) if cx.prover.forecast(&start, Thought::Normal, &[]).value >= PAWN => {
                Finding::refuted(line, 0, format_args!("{side} can play for a win, and has no need of a draw"))
            }
            Some(line) if cx.prover.forecast(&start, Thought::Normal, &checks).value > WORSE => {
                Finding::refuted(line, 0, format_args!("{side} is no worse without it, and has no need of a draw"))
            }
            Some(line) => {
                let end = if end_of(&start, &line).is_stalemate() { ", stalemate" } else { " and so on" };
                let words = format!(
                    "{} cannot get out of the checks and win, so the game is drawn: {}{end}.",
                    !side,
                    line_text(&start, &line)
                );
                Finding::proved(line, 0, words)
            }
            None if start.see(mv) < 0 || !cx.explains() => return,
            None => match escape_from_checks(cx, shot) {
                // One check is no series.
                escape if escape.line.len() <= 2 => return,
                escape => escape,
            },
        };
        finding.report(cx, &start, [king], why!(|p| "{} starts a series of checks", line_text(p, &[mv])));
    });
}

fn escape_from_checks(cx: &mut Context, shot: &Shot) -> Finding {
    let mut forecast = cx.aside(|prover| shot.forecast(prover, Thought::Brief)).unwrap_or_default();
    let own_moves = positions_along(&shot.start, &forecast.line).step_by(2);
    let checks = own_moves.take_while(|(position, mv)| position.gives_check(*mv)).count();
    forecast.line.truncate((2 * checks).min(ESCAPE_SHOWN));
    let answer = line_text(&shot.after, forecast.line.get(1..).unwrap_or_default());
    let words = format!("after {answer} the checks do not force a repetition");
    Finding::refuted(forecast.line, forecast.value.clamp(-MATING / 4, 0), words)
}

/// The side's offer, its capture and the stalemate, at once or after more checks.
fn stalemating_line(prover: &mut dyn Prover, shot: &Shot, mv: Move) -> Option<Vec<Move>> {
    let stalemates = |after: &Position| {
        moves_of(after, Moves::Noisy).into_iter().find(|&capture| after.after(capture).is_stalemate())
    };
    if let Some(capture) = stalemates(&shot.after) {
        return Some(vec![mv, capture]);
    }
    let is_stalemate = |line: &Vec<Move>| line.len().is_multiple_of(2) && end_of(&shot.start, line).is_stalemate();
    let is_offer = shot.after.attackers(mv.to(), !shot.side).any();
    let chased = shot.after.is_check().then(|| prover.chase(&shot.after, Chase::Draw)).flatten();
    let chased = chased.map(|line| [mv].into_iter().chain(line).collect()).filter(is_stalemate);
    chased.or_else(|| {
        (is_offer || shot.is_favourite(prover)).then(|| shot.forecast(prover, Thought::Brief).line).filter(is_stalemate)
    })
}

/// The reply with which the enemy keeps its win, if there is one.
fn winning_reply(prover: &mut dyn Prover, shot: &Shot) -> Option<Move> {
    if shot.after.is_check() && prover.chase(&shot.after, Chase::Draw).is_some() {
        return None;
    }
    // With only a pawn to stop, the enemy wins by taking it or by mating, and in no other way, whatever the score says.
    let has_only_a_pawn = shot.after.by_color(shot.side).count() == 2 && shot.after.pieces(shot.side).is_empty();
    let is_lone_queen = shot.after.by_color(!shot.side).count() == 2 && shot.after.men(!shot.side, Role::Queen).any();
    if has_only_a_pawn && is_lone_queen {
        let proof = shot.best(prover, Effort::Deep, Terms::CHESS);
        return shot.reply_in(&proof.line).filter(|_| proof.value < shot.lead());
    }
    let mut forecast = shot.forecast(prover, Thought::Normal);
    if forecast.value > -MATING && gain_along(&shot.start, &forecast.line, shot.side) >= 0 || forecast.value >= WORSE {
        forecast = shot.forecast(prover, Thought::Long);
    }
    shot.reply_in(&forecast.line).filter(|_| forecast.value < WORSE)
}

pub fn stalemate_trick(cx: &mut Context) {
    let (side, enemy, king) = (cx.side, cx.enemy, cx.position.king(cx.side));
    let Some(Turn { position: start, .. }) = Turn::of(cx) else { return };
    if cx.prover.impression(&start) > WORSE && balance(&start, side) >= 0 && threat(&start).is_none() {
        return cx.lacks("{side} is not losing, and has no need of a stalemate.");
    }
    cx.lacks("{side} has nothing to offer whose capture would be stalemate.");
    if start.pieces(side).count() > MOST_PIECES {
        return;
    }
    each_move(cx, |cx, shot, mv| {
        let own = shot.after.passed().unwrap_or(start);
        if own.legal_moves().iter().filter(|other| !own.pieces(side).contains(other.from())).count() > MOST_SPARE_MOVES
        {
            return;
        }
        let Some(line) = stalemating_line(cx.prover, shot, mv) else { return };
        let mut tricks: Vec<Move> =
            moves_of(&start, Moves::All).into_iter().filter(|&other| start.see(other) < 0).collect();
        tricks.push(mv);
        let finding = if let Some(reply) = winning_reply(cx.prover, shot) {
            let words = format!("{enemy} need not take, and plays {}", line_text(&shot.after, &[reply]));
            Finding::refuted(vec![mv, reply], 0, words)
        } else if balance(&start, side) > LOST && cx.prover.forecast(&start, Thought::Normal, &tricks).value > LOST {
            Finding::refuted(line, 0, format_args!("{side} is not lost without it"))
        } else {
            let words = format!("{} is stalemate, and declining wins nothing.", line_text(&start, &line));
            Finding::proved(line, 0, words)
        };
        shot.report(cx, [king], finding, why!("{side} is running out of moves"));
    });
}
