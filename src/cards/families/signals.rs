//! The signs that a tactic may be near.

use super::piece_play::report_if_safe;
use crate::cards::tactical::{Turn, mate_in_one};
use crate::cards::{Context, Entry, Verdict, words};
use crate::chess::{Move, Role, Square, attacks, san};
use crate::facts::king;
use crate::facts::lines::{self, sniper};

pub const DETECTORS: &[Entry] = detectors![relative_pin, mate_threat,];

fn relative_pin(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    cx.lacks("No {side} piece or pawn stands alone between another piece and an enemy line piece.");
    let own = position.by_color(side) - position.king(side);
    for behind in position.pieces(side) {
        for front in king::blockers(position, behind, enemy) & own {
            let Some(pinner) = sniper(position, behind, front, enemy) else { continue };
            let (verdict, outcome) = judge_pin(cx, front, behind, pinner);
            let reason = why!(
                |p| "The {} shields the {} from the {}, {outcome}.",
                words::man(p, front),
                words::man(p, behind),
                words::man(p, pinner)
            );
            cx.claim(verdict, [front, behind, pinner], reason);
        }
    }
}

fn judge_pin(cx: &Context, front: Square, behind: Square, pinner: Square) -> (Verdict, &'static str) {
    const EXPOSES: &str = "so moving off that line would expose the piece behind";
    let (position, without) = (cx.position, cx.position.occupied() - front);
    let [front_role, role] = [front, behind].map(|square| position.role_at(square).unwrap_or(Role::Pawn));
    let aside = lines::steps_aside(position, front, behind);
    if aside.is_empty() {
        return (Verdict::Invalid, "but it has no move off that line anyway");
    }
    let is_defended = position.attackers_through(behind, cx.side, without).any();
    if is_defended && role.points() <= front_role.points() {
        return (Verdict::Invalid, "but the piece behind is defended and worth no more");
    }
    if position.exchange_through(behind, role, cx.enemy, without) == 0 {
        return (Verdict::Invalid, "but the piece behind is well enough defended");
    }
    if position.exchange_on(behind, cx.enemy) > 0 {
        return (Verdict::Unclear, "but the piece behind is under attack already");
    }
    if cx.facts.safe_moves(front, pinner.into()).any() {
        return (Verdict::Unclear, "but it can simply take that piece");
    }
    let Some(turn) = position.with_turn(cx.side) else { return (Verdict::Valid, EXPOSES) };
    let mut escapes =
        cx.facts.safe_moves(front, aside).iter().map(|to| Move::new(front, to)).filter(|&mv| turn.is_legal(mv));
    let guarding = attacks::of(front_role.of(cx.enemy), behind, without);
    if escapes.clone().any(|mv| guarding.contains(mv.to()) && turn.after(mv).exchange_on(behind, cx.enemy) == 0) {
        return (Verdict::Unclear, "but it can step off the line to a square that defends the piece behind");
    }
    if escapes.any(|mv| turn.after(mv).is_check()) {
        return (Verdict::Unclear, "but it can leave the line with check");
    }
    (Verdict::Valid, EXPOSES)
}

fn mate_threat(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let king = cx.position.king(cx.enemy);
    if mate_in_one(&turn.position).is_some() {
        return cx.lacks("On its turn {side} mates at once, so the threat would not be new.");
    }
    cx.lacks("No {side} move, checks aside, threatens mate in one.");
    for mv in turn.moves() {
        let after = turn.position.after(mv);
        let Some(again) = after.passed() else { continue };
        if let Some(mate) = mate_in_one(&again).filter(|_| after.has_legal_move()) {
            let deed = why!(|p| "{} threatens {}", san::write(p, mv), san::write(&again, mate));
            report_if_safe(cx, &turn, mv, [king, mv.from(), mv.to()], deed);
        }
    }
}
