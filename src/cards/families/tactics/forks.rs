//! Two threats at once.

use crate::cards::Context;
use crate::cards::proof::Strike;
use crate::cards::tactical::{
    Finding, Shot, Tactic, each_shot, in_order, is_target, line_text, mate_in_one, new_prey, threat, wins_by,
};
use crate::cards::words::{by_number, man, men};
use crate::chess::{Bitboard, Position, Role, Square};

/// Looks at every man that attacks two of the enemy's king and pieces, if `fits` likes the man and those two.
fn forks(cx: &mut Context, fits: impl Fn(&Position, Square, Bitboard) -> bool) {
    let (side, enemy) = (cx.side, cx.enemy);
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        let forkers = shot.mv.map_or(after.by_color(side), |mv| Bitboard::of(mv.to()));
        for forker in in_order(after, forkers) {
            let attacked = after.attacks_from(forker) & (after.by_color(enemy) - after.pawns(enemy));
            if !attacked.more_than_one() || !fits(after, forker, attacked) {
                continue;
            }
            let targets: Bitboard = attacked.iter().filter(|&square| is_target(after, forker, square)).collect();
            if targets.more_than_one() && fits(after, forker, targets) {
                let finding = if after.is_checkmate() {
                    Finding::dismissed(shot, "that is mate, and a mate is no fork")
                } else {
                    wins_by(cx, shot, &Tactic { is_double: true, ..Tactic::taking(shot, forker.into(), targets) })
                };
                report_fork(cx, shot, forker, targets, finding);
            } else if targets.any() && cx.explains() {
                let spared = attacked - targets;
                let (who, is) = (men(after, spared), by_number(spared, "is", "are"));
                let remark = format!("the {who} {is} defended and worth no more than the attacker");
                report_fork(cx, shot, forker, attacked, Finding::dismissed(shot, remark));
            }
        }
    });
}

fn report_fork(cx: &mut Context, shot: &Shot, forker: Square, targets: Bitboard, finding: Finding) {
    let squares = [forker].into_iter().chain(in_order(&shot.after, targets));
    shot.report(cx, squares, finding, why!(|p| "the {} attacks the {}", man(p, forker), men(p, targets)));
}

pub fn fork(cx: &mut Context) {
    cx.lacks("Nothing of {side}'s can attack two targets at once.");
    forks(cx, |_, _, _| true);
}

fn fork_by(cx: &mut Context, role: Role) {
    let side = cx.side;
    // Without a knight, a pawn may still fork by becoming one.
    if cx.ours(role).is_empty() {
        cx.absent(why!("{side} has no {role}."));
    } else {
        cx.absent(why!("No {side} {role} can attack two targets at once."));
    }
    forks(cx, |after, forker, _| after.role_at(forker) == Some(role));
}

pub fn knight_fork(cx: &mut Context) {
    fork_by(cx, Role::Knight);
}

pub fn pawn_fork(cx: &mut Context) {
    fork_by(cx, Role::Pawn);
}

pub fn royal_fork(cx: &mut Context) {
    let enemy = cx.enemy;
    if cx.theirs(Role::Queen).is_empty() {
        return cx.absent(why!("{enemy} has no queen."));
    }
    cx.lacks("Nothing of {side}'s can attack king and queen at once.");
    forks(cx, |after, _, targets| {
        [Role::King, Role::Queen].into_iter().all(|role| targets.intersects(after.by_role(role)))
    });
}

pub fn double_attack(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    cx.lacks("{side} cannot make two new threats at once.");
    let had_mate = cx.position.with_turn(side).and_then(|turn| mate_in_one(&turn)).is_some();
    each_shot(cx, |cx, shot| {
        let (after, targets) = (shot.after, new_prey(shot));
        if targets.is_empty() || after.is_checkmate() {
            return;
        }
        let is_new = !had_mate || shot.mv.is_none();
        let mate = threat(&after).filter(|threat| threat.mate && is_new).map(|threat| threat.mv).zip(after.passed());
        let targets = mate.map_or(targets, |(mate, _)| targets - mate.to());
        let on_king = after.is_check() || mate.is_some();
        if targets.count() + u32::from(on_king) < 2 {
            return;
        }
        let mut tactic = Tactic { is_double: true, ..Tactic::taking(shot, Bitboard::ALL, targets) };
        tactic.strikes.extend(mate.map(|(mate, again)| Strike::of(&again, mate)));
        let finding = wins_by(cx, shot, &tactic);
        let squares = in_order(&after, if on_king { targets | king } else { targets });
        shot.report(cx, squares, finding, move |p: &Position| match mate {
            Some((mate, again)) => {
                format!(
                    "{side} threatens mate with {}, and attacks the {}",
                    line_text(&again, &[mate]),
                    men(p, targets)
                )
            }
            None if p.is_check() => format!("{side} gives check and attacks the {}", men(p, targets)),
            None => format!("{side} threatens to take the {}", men(p, targets)),
        });
    });
}
