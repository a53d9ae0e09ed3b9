//! Lines that are seen through, cut or cleared.

use crate::cards::Context;
use crate::cards::proof::PAWN;
use crate::cards::tactical::{Idea, Shot, combine, each_move, in_order, line_text, threat};
use crate::cards::words::man;
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks};

pub fn x_ray(cx: &mut Context) {
    let side = cx.side;
    cx.lacks("No {side} capture or check is backed up through an enemy piece.");
    let backs_up = |idea: &Idea| {
        let Idea { mv, reply, point, .. } = *idea;
        idea.is_accepted() && point.to() == mv.to() && attacks::between(point.from(), mv.to()).contains(reply.from())
    };
    each_move(cx, |cx, shot, mv| {
        let takers = shot.after.attackers(mv.to(), !side) & shot.after.pieces(!side);
        let behind = shot.after.attackers_through(mv.to(), side, shot.after.occupied() - takers);
        if !shot.is_forcing() || (behind - shot.after.attackers(mv.to(), side)).is_empty() {
            return;
        }
        let Some((idea, finding)) = combine(cx, shot, backs_up) else { return };
        let (slider, screen) = (idea.point.from(), idea.reply.from());
        let deed = why!(|p| "the {} guards {} through the {}", man(p, slider), mv.to(), man(p, screen));
        shot.report(cx, [slider, screen, mv.to()], finding, deed);
    });
}

/// The line piece whose guard of the point's square is cut, and where.
fn cut(idea: &Idea) -> Option<(Square, Square)> {
    let (target, enemy) = (idea.point.to(), !idea.start.turn());
    let mut landings = Bitboard::of(idea.mv.to());
    // The enemy's own man counts only if it was forced into the way.
    if idea.reply != Move::NULL && (idea.after.is_check() || idea.after.is_capture(idea.reply)) {
        landings |= idea.reply.to();
    }
    if landings.contains(target) {
        return None;
    }
    let guards = idea.start.attackers_through(target, enemy, idea.start.occupied() - idea.point_origin());
    let is_self_block = |square: Square| square != idea.mv.to();
    let is_hunt = !idea.middle.is_capture(idea.point) && idea.point.promotion().is_none();
    in_order(&idea.start, guards & idea.after.pieces(enemy)).into_iter().find_map(|guard| {
        // The man in the way may itself take, once it has driven the guard off.
        let is_driven_off = idea.reply != Move::NULL && idea.reply.from() == guard;
        let blockers =
            if is_driven_off { Bitboard::of(idea.mv.to()) - idea.reply.to() } else { landings - idea.point.from() };
        let blocked = in_order(&idea.middle, attacks::between(guard, target) & blockers);
        let matters = |&square: &Square| if is_hunt { !is_self_block(square) } else { pays_only_with(idea, square) };
        blocked.into_iter().find(matters).map(|square| (guard, square))
    })
}

/// Whether the point's capture would win less if the man in the way were lifted off the board.
fn pays_only_with(idea: &Idea, blocker: Square) -> bool {
    let Idea { point, ref middle, .. } = *idea;
    let lands = point.promotion().unwrap_or(middle.mover(point).role());
    let occupied = (middle.occupied() - point.from()) | point.to();
    let lost = |occupied| middle.exchange_through(point.to(), lands, !middle.turn(), occupied);
    let is_forbidden =
        lands == Role::King && middle.attackers_through(point.to(), !middle.turn(), occupied - blocker).any();
    is_forbidden
        || blocker == point.from()
        || middle.after(point).is_checkmate()
        || lost(occupied - blocker) > lost(occupied)
}

pub fn interference(cx: &mut Context) {
    let side = cx.side;
    cx.lacks("{side} cannot cut the line between a defender and what it guards.");
    each_move(cx, |cx, shot, mv| {
        let sliders = shot.start.diagonal_sliders(!side) | shot.start.heavies(!side);
        if !shot.start.attackers(mv.to(), !side).intersects(sliders) && !has_tempo(shot) {
            return;
        }
        let theme = |idea: &Idea| cut(idea).is_some() && idea.point_pays();
        let Some((idea, finding)) = combine(cx, shot, theme) else { return };
        let Some((guard, square)) = cut(&idea) else { return };
        let target = idea.point.to();
        let deed = move |p: &Position| {
            let how = if square == mv.to() {
                "is cut".to_owned()
            } else {
                format!("is cut if {} comes", line_text(p, &[idea.reply]))
            };
            format!("the line from the {} to {target} {how}", man(p, guard))
        };
        shot.report(cx, [square, guard, target], finding, deed);
    });
}

/// Whether another piece uses the square that the move has left: to land on, to cross, or to check across.
fn uses_cleared_square(idea: &Idea) -> bool {
    let Idea { mv, point, ref middle, .. } = *idea;
    let cleared = mv.from();
    if point.from() == mv.to() || point.to() == mv.to() || matches!(middle.mover(point).role(), Role::King | Role::Pawn)
    {
        return false;
    }
    // A check that is uncovered, or a king that is lured, wins by that, whichever way the man had gone.
    let is_lure = idea.is_accepted() && idea.after.mover(idea.reply).role() == Role::King;
    if is_lure || idea.after.checkers().contains(point.from()) {
        return false;
    }
    if point.to() == cleared {
        return !middle.is_capture(point);
    }
    if attacks::between(point.from(), point.to()).contains(cleared) {
        // Taking along the opened line is a discovered attack.
        return !middle.is_capture(point) || middle.victim(point) == Some(Role::Pawn) && middle.gives_check(point);
    }
    attacks::between(point.to(), middle.king(!middle.turn())).contains(cleared)
        && middle.after(point).checkers().contains(point.to())
}

fn has_tempo(shot: &Shot) -> bool {
    shot.is_forcing() || threat(&shot.after).is_some_and(|new| threat_before(shot) < new.gain)
}

fn threat_before(shot: &Shot) -> i32 {
    shot.start.passed().and_then(|passed| threat(&passed)).map_or(0, |old| old.gain)
}

pub fn clearance(cx: &mut Context) {
    cx.lacks("{side} cannot clear a square or line with tempo for another piece.");
    each_move(cx, |cx, shot, mv| {
        // Winning a piece is reason enough for a move.
        if !has_tempo(shot) || shot.takings() > PAWN {
            return;
        }
        let theme = |idea: &Idea| uses_cleared_square(idea) && has_tempo(&Shot::new(&idea.middle, idea.point));
        let Some((idea, finding)) = combine(cx, shot, theme) else { return };
        let (cleared, user) = (mv.from(), idea.point.from());
        let deed = move |p: &Position| match idea.point.to() {
            to if to == cleared => format!("the square {cleared} is free for the {}", man(p, user)),
            to if attacks::between(user, to).contains(cleared) => {
                format!("the way to {to} is open for the {}", man(p, user))
            }
            to => format!("the line from {to} to the king is open for the {}", man(p, user)),
        };
        shot.report(cx, [cleared, user], finding, deed);
    });
}
