//! Attacks and checks that a move uncovers.

use crate::cards::Context;
use crate::cards::proof::{PAWN, Strike, Thought};
use crate::cards::tactical::{
    ADVANTAGE, Finding, Shot, Tactic, each_move, each_shot, first_to_fall, in_order, is_target, new_prey, safety, wins,
    wins_by,
};
use crate::cards::words::{man, men};
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks, san};
use crate::cpu::Portable;

/// The checkers that the move has only uncovered.
pub(super) fn uncovered_checkers(after: &Position, mv: Move) -> Bitboard {
    if mv.is_castle() { Bitboard::EMPTY } else { after.checkers() - mv.to() }
}

/// Each line piece that the move uncovers, with the enemy man that it now attacks.
fn uncovered(shot: &Shot, mv: Move) -> Vec<(Square, Square)> {
    let sliders =
        (shot.after.diagonal_sliders(shot.side) | shot.after.heavies(shot.side)) & shot.start.by_color(shot.side);
    let sights = sliders.iter().flat_map(|slider| {
        let new = (shot.after.attacks_from(slider) - shot.start.attacks_from(slider)) & shot.after.by_color(!shot.side);
        new.iter().map(move |target| (slider, target))
    });
    if mv.is_castle() { Vec::new() } else { sights.collect() }
}

/// Whether the uncovered line piece wins, or the man that moves wins under the cover of its threat.
fn discovery(shot: &Shot, mv: Move, (slider, target): (Square, Square)) -> Tactic {
    let (after, side) = (&shot.after, shot.side);
    let bites = is_target(after, slider, target) || after.exchange_on(target, side) > 0;
    let by_mover = if bites { after.attacks_from(mv.to()) & new_prey(shot) } else { Bitboard::EMPTY };
    let mut tactic = Tactic::taking(shot, slider.into(), target.into());
    tactic.targets |= by_mover;
    // The line is open both ways. If the target seems to win by taking first, the tactic is that it falls all the same.
    if after.attacks_from(target).contains(slider) && after.exchange_on(slider, !side) > 0 {
        tactic.strikes.push(Strike { victim: after.role_at(target), ..Strike::at(after, side, Bitboard::ALL, slider) });
    }
    tactic
}

/// A check needs no carrying out. It is why the move wins if that brings more than the same move without it would.
fn discovered_check_wins(cx: &mut Context, shot: &Shot, mv: Move) -> Finding {
    let finding = wins(cx, shot);
    let is_only_its_capture = shot.start.gains_at_least_on(Portable, mv, finding.gain);
    if finding.holds() && is_only_its_capture {
        finding.denied("it wins only what it could take without the check")
    } else {
        finding
    }
}

/// Where the enemy man stands that the side wins in the finding's line.
fn spoil(shot: &Shot, finding: &Finding) -> Option<Square> {
    let (start, men) = (&shot.start, shot.start.by_color(!shot.side));
    let falls = |men| first_to_fall(start, &finding.line, shot.side, men).map(|fall| fall.1);
    falls(men - start.by_role(Role::Pawn)).or_else(|| falls(men)).filter(|_| finding.holds() && !finding.mates())
}

pub fn discovered_attack(cx: &mut Context) {
    let king = cx.position.king(cx.enemy);
    cx.lacks("No {side} move uncovers an attack on the king or a piece.");
    each_move(cx, |cx, shot, mv| {
        let is_worth_naming = |at: Square| shot.after.role_at(at) != Some(Role::Pawn) || at.distance(king) == 1;
        for (slider, target) in uncovered(shot, mv).into_iter().filter(|&(_, at)| is_worth_naming(at)) {
            let finding = if target == king {
                discovered_check_wins(cx, shot, mv)
            } else {
                wins_by(cx, shot, &discovery(shot, mv, (slider, target)))
            };
            if !finding.holds() && shot.after.role_at(target) == Some(Role::Pawn) {
                continue;
            }
            let deed = why!(|p| "the {} is uncovered and attacks the {}", man(p, slider), man(p, target));
            shot.report(cx, [target, slider].into_iter().chain(spoil(shot, &finding)), finding, deed);
        }
    });
}

/// A winning check is shown with what it wins; any other has only to be safe.
fn safe_or_winning(cx: &mut Context, shot: &Shot) -> Finding {
    let winning = wins(cx, shot);
    if winning.holds() {
        return winning;
    }
    let safe = safety(cx, shot);
    let bar = ADVANTAGE.max(shot.impression(cx.prover) - PAWN / 2);
    if safe.holds() || [Thought::Brief, Thought::Normal].into_iter().any(|t| shot.forecast(cx.prover, t).value < bar) {
        return safe;
    }
    let line = shot.forecast(cx.prover, Thought::Normal).line.into_iter().take(1).collect();
    Finding::proved(line, 0, format_args!("It costs material, and leaves {} with a winning game.", shot.side))
}

pub fn discovered_check(cx: &mut Context) {
    let king = cx.position.king(cx.enemy);
    cx.lacks("No {side} move uncovers a check.");
    each_move(cx, |cx, shot, mv| {
        if let Some(&slider) = in_order(&shot.after, uncovered_checkers(&shot.after, mv)).first() {
            let finding = safe_or_winning(cx, shot);
            shot.report(cx, [king, slider], finding, why!(|p| "the {} is uncovered and gives check", man(p, slider)));
        }
    });
}

pub fn double_check(cx: &mut Context) {
    let king = cx.position.king(cx.enemy);
    cx.lacks("No {side} move gives check with two pieces at once.");
    each_shot(cx, |cx, shot| {
        let checkers = shot.after.checkers();
        if checkers.more_than_one() {
            let finding = safe_or_winning(cx, shot);
            let squares = [king].into_iter().chain(in_order(&shot.after, checkers));
            shot.report(cx, squares, finding, why!(|p| "the {} give check at once", men(p, checkers)));
        }
    });
}

pub fn cross_check(cx: &mut Context) {
    let side = cx.side;
    let checker = cx.position.checkers().single().filter(|_| cx.position.turn() == side);
    let Some(checker) = checker else {
        return cx.lacks("{side} is not in a check that could be blocked.");
    };
    cx.lacks("{side} cannot block the check with a move that gives check.");
    let line = attacks::between(cx.position.king(side), checker);
    each_move(cx, |cx, shot, mv| {
        if line.contains(mv.to()) && shot.after.is_check() && shot.start.mover(mv).role() != Role::King {
            let (start, king) = (shot.start, shot.after.king(!side));
            let written = move || san::write(&start, mv);
            let reason = why!(|p| "{} blocks the check of the {} and gives check itself.", written(), man(p, checker));
            cx.valid([mv.to(), checker, king], reason).line([mv]);
        }
    });
}
