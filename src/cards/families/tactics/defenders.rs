//! Tactics against one enemy man: it is taken, driven off or lured.

use crate::cards::Context;
use crate::cards::tactical::{Alignment, Idea, Shot, alignments, combine, each_move, is_target, line_text, worth};
use crate::cards::words::{man, piece};
use crate::chess::{Move, Position, Role, Square, attacks};

/// "the knight on d5", or "f7" for an empty square.
fn duty(position: &Position, square: Square) -> String {
    if position.occupied().contains(square) { format!("the {}", man(position, square)) } else { square.to_string() }
}

/// What the man on `from` guards, also through the side's man that is about to come.
fn guards(position: &Position, from: Square, idea: &Idea) -> bool {
    let seen = |man| attacks::of(man, from, position.occupied() - idea.point_origin() - idea.point.from());
    position.piece_at(from).is_some_and(|man| seen(man).contains(idea.point.to()))
}

pub fn capture_the_defender(cx: &mut Context) {
    cx.lacks("{side} cannot take anything that guards something under attack.");
    each_move(cx, |cx, shot, mv| {
        if !shot.start.is_capture(mv) {
            return;
        }
        let defender = mv.capture_square();
        let theme = |idea: &Idea| {
            let stays = idea.reply == Move::NULL || idea.reply.to() != idea.point.to();
            stays && idea.point.from() != mv.to() && guards(&idea.start, defender, idea) && idea.point_pays()
        };
        let Some((idea, finding)) = combine(cx, shot, theme) else { return };
        let (start, target) = (shot.start, idea.point.to());
        let deed = why!(|p| "{} takes the {}, which guards {}", line_text(p, &[mv]), man(p, defender), duty(p, target));
        finding.report(cx, &start, [defender, target], deed);
    });
}

/// Whether the reply takes a man away from the square that the point goes to.
fn is_deflected(idea: &Idea) -> bool {
    let Idea { mv, reply, point, ref after, ref middle, .. } = *idea;
    if reply == Move::NULL
        || point.to() == reply.to()
        || point.to() == mv.to()
        || !(idea.is_accepted() || after.is_check())
    {
        return false;
    }
    let stops_pawn = point.promotion().is_some()
        && (reply.from() == point.to() || after.attacks_from(reply.from()).contains(point.from()));
    // A man that steps out of the way of a mate was its guard too, though any other gain there is a discovery's or a pin's.
    let screens =
        attacks::between(point.from(), point.to()).contains(reply.from()) && middle.after(point).is_checkmate();
    if !(stops_pawn || (screens && idea.is_accepted()) || guards(after, reply.from(), idea))
        || guards(middle, reply.to(), idea)
    {
        return false;
    }
    if after.mover(reply).role() == Role::King && !middle.is_capture(point) && point.promotion().is_none() {
        // A king that is chased to its mate has not been drawn off a duty.
        return false;
    }
    // A man that is worth more than its taker would be lost with its guard as well.
    let is_lost_anyway = middle.victim(point).is_some_and(|victim| victim.value() > worth(middle, point.from()));
    if is_lost_anyway && !middle.after(point).is_checkmate() {
        return false;
    }
    idea.point_pays() || (idea.is_accepted() && middle.gives_check(point) && middle.see(point) >= 0)
}

pub fn deflection(cx: &mut Context) {
    cx.lacks("No {side} check or offer was found that draws a defender away and wins with the next move.");
    each_move(cx, |cx, shot, mv| {
        if !invites_reply(shot, mv) {
            return;
        }
        let Some((idea, finding)) = combine(cx, shot, is_deflected) else { return };
        let (defender, post) = (idea.reply.from(), idea.point.to());
        let draws = if finding.holds() { "draws" } else { "tries to draw" };
        let deed = why!(|p| "{} {draws} the {} away from {}", line_text(p, &[mv]), man(p, defender), duty(p, post));
        finding.report(cx, &shot.start, [defender, post], deed);
    });
}

/// Whether the move checks, or can be taken and makes the enemy want to.
fn invites_reply(shot: &Shot, mv: Move) -> bool {
    let after = &shot.after;
    let threatens = || {
        after.attacks_from(mv.to()).intersects(after.pieces(!shot.side)) || after.role_at(mv.to()) == Some(Role::Pawn)
    };
    after.is_check() || (after.attackers(mv.to(), !shot.side).any() && (shot.is_forcing() || threatens()))
}

/// Whether the point hits the man that took the bait, on the square to which it was lured.
fn is_lured(idea: &Idea) -> bool {
    let (bait, point) = (idea.mv.to(), idea.point);
    let is_bait = idea.is_accepted() && idea.after.see(idea.reply) >= 0;
    if !is_bait || point.to() == bait || idea.middle.role_at(bait) == Some(Role::Pawn) {
        return false;
    }
    let (end, side) = (idea.middle.after(point), idea.start.turn());
    // A piece that no longer stops a mate has been drawn away, and where to is all the same. So has a king that leaves
    // its post to take a pawn.
    if end.role_at(bait) == Some(Role::King) {
        let was_guarded = point.promotion().is_some()
            || (idea.middle.is_capture(point) && attacks::king(idea.reply.from()).contains(point.to()));
        let is_for_a_pawn = idea.after.role_at(bait) == Some(Role::Pawn);
        return end.is_checkmate() || (end.is_check() && !(was_guarded && is_for_a_pawn));
    }
    if end.is_checkmate() {
        return false;
    }
    let is_hit = end.attacks_from(point.to()).contains(bait) && is_target(&end, point.to(), bait);
    let is_lined_up = |line: &Alignment| line.slider == point.to() && line.targets().contains(bait);
    let in_line =
        || alignments(&end, side).iter().any(|line| is_lined_up(line) && line.targets().contains(end.king(!side)));
    (end.is_check() && (is_hit || (end.exchange_on(bait, side) > 0 && !idea.middle.is_capture(point)))) || in_line()
}

pub fn attraction(cx: &mut Context) {
    let side = cx.side;
    cx.lacks("No {side} offer was found that lures the king or a piece into a tactic on the next move.");
    each_move(cx, |cx, shot, mv| {
        let takers = shot.after.attackers(mv.to(), !side) - shot.after.pawns(!side);
        if takers.is_empty() || !invites_reply(shot, mv) {
            return;
        }
        let Some((idea, finding)) = combine(cx, shot, is_lured) else { return };
        let (lured, bait) = (idea.reply.from(), mv.to());
        let deed = why!(
            |p| "{} offers the {} to lure the {} to {bait}",
            line_text(p, &[mv]),
            piece(p, mv.from()),
            man(p, lured)
        );
        finding.report(cx, &shot.start, [lured, bait], deed);
    });
}
