//! Two threats at once.

use crate::cards::Context;
use crate::cards::proof::{Effort, PAWN, Value};
use crate::cards::tactical::{
    NOT_FROM_THAT, Shot, each_shot, in_order, is_target, line_text, loot, mate_in_one, prey, threat, wins_through,
};
use crate::cards::words::{man, men};
use crate::chess::{Bitboard, Move, Position, Role, Square};

/// Threats to pawns explain no greater gain than this.
const MOST_FROM_PAWNS: Value = 3 * PAWN;

/// Looks at every man that attacks two of the enemy's king and pieces, if `fits` likes the man and those two.
fn forks(cx: &mut Context, fits: impl Fn(&Position, Square, Bitboard) -> bool) {
    let (side, enemy) = (cx.side, cx.enemy);
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        for forker in shot.mv.map_or(after.by_color(side), |mv| Bitboard::of(mv.to())) {
            let attacked = after.attacks_from(forker) & (after.by_color(enemy) - after.pawns(enemy));
            if !attacked.more_than_one() || !fits(after, forker, attacked) {
                continue;
            }
            let targets: Bitboard = attacked.iter().filter(|&square| is_target(after, forker, square)).collect();
            if targets.more_than_one() && fits(after, forker, targets) {
                prove_fork(cx, shot, forker, targets);
            } else if targets.any() && cx.explains() {
                explain_spared(cx, shot, forker, attacked, attacked - targets);
            }
        }
    });
}

fn shown(shot: &Shot, forker: Square, targets: Bitboard) -> impl Iterator<Item = Square> + use<> {
    [forker].into_iter().chain(in_order(&shot.after, targets))
}

/// Whether the best defence takes the forking man, and loses nothing by the exchange on its square.
fn is_simply_taken(shot: &Shot, forker: Square, line: &[Move]) -> bool {
    line.get(usize::from(shot.mv.is_some())).is_some_and(|&reply| reply.to() == forker && shot.after.see(reply) >= 0)
}

fn prove_fork(cx: &mut Context, shot: &Shot, forker: Square, targets: Bitboard) {
    let mut finding = wins_through(cx.prover, shot, targets);
    if shot.after.is_checkmate() {
        finding = finding.denied("that is mate, and a mate is no fork");
    } else if finding.holds() && is_simply_taken(shot, forker, &finding.line) {
        finding = finding.denied("it is taken, and what wins then is another tactic");
    }
    let deed = why!(|p| "the {} attacks the {}", man(p, forker), men(p, targets));
    shot.report(cx, shown(shot, forker, targets), &finding, deed);
}

fn explain_spared(cx: &mut Context, shot: &Shot, forker: Square, attacked: Bitboard, spared: Bitboard) {
    let remark = if spared.more_than_one() {
        "only one of them is the king, undefended or worth more than the attacker"
    } else {
        "one of them is defended and worth no more than the attacker"
    };
    let deed = why!(|p| "the {} attacks the {}", man(p, forker), men(p, attacked));
    shot.report(cx, shown(shot, forker, attacked), &shot.dismissed(remark), deed);
}

pub fn fork(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("No man of {side} can attack two targets at once."));
    forks(cx, |_, _, _| true);
}

fn fork_by(cx: &mut Context, role: Role) {
    let side = cx.side;
    cx.absent(why!("No {role} of {side} can attack two targets at once."));
    forks(cx, |after, forker, _| after.role_at(forker) == Some(role));
}

pub fn knight_fork(cx: &mut Context) {
    fork_by(cx, Role::Knight);
}

pub fn pawn_fork(cx: &mut Context) {
    fork_by(cx, Role::Pawn);
}

pub fn royal_fork(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("No man of {side} can attack king and queen at once."));
    forks(cx, |after, _, targets| {
        [Role::King, Role::Queen].into_iter().all(|role| targets.intersects(after.by_role(role)))
    });
}

pub fn double_attack(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    cx.absent(why!("{side} cannot make two threats at once."));
    let old_prey = prey(cx.position, side);
    let had_mate = cx.position.with_turn(side).and_then(|turn| mate_in_one(&turn)).is_some();
    each_shot(cx, |cx, shot| {
        let after = shot.after;
        let targets = prey(&after, side) - if shot.mv.is_some() { old_prey } else { Bitboard::EMPTY };
        if targets.is_empty() || after.is_checkmate() {
            return;
        }
        let mate =
            threat(&after).filter(|threat| threat.mate && !(had_mate && shot.mv.is_some())).map(|threat| threat.mv);
        let targets = mate.map_or(targets, |mate| targets - mate.to());
        let on_king = after.is_check() || mate.is_some();
        if targets.count() + u32::from(on_king) < 2 {
            return;
        }
        let mut finding = wins_through(cx.prover, shot, targets);
        let is_about_pawns = after.by_role(Role::Pawn).contains_all(targets) && mate.is_none();
        if finding.holds() && is_about_pawns && finding.value - shot.lead() - shot.takings() > MOST_FROM_PAWNS {
            finding = finding.denied(NOT_FROM_THAT);
        }
        if let (Some(_), false) = (mate, finding.holds()) {
            let anyway = shot.mv.map_or(0, |_| loot(cx.prover, &shot.start, None));
            let outright = shot.gains(cx.prover, PAWN + anyway, Effort::Look);
            finding = if outright.holds() && !outright.mates() { outright } else { finding };
        }
        let squares = in_order(&after, if on_king { targets | king } else { targets });
        shot.report(cx, squares, &finding, move |p: &Position| match (mate, p.passed()) {
            (Some(mate), Some(again)) => {
                format!("{side} threatens both {} and to take the {}", line_text(&again, &[mate]), men(p, targets))
            }
            (_, None) => format!("{side} gives check and threatens to take the {}", men(p, targets)),
            (None, _) => format!("{side} threatens to take the {}", men(p, targets)),
        });
    });
}
