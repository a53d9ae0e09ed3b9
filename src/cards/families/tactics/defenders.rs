//! Tactics against one enemy man: it is trapped, taken, driven off or lured.

use crate::cards::Context;
use crate::cards::proof::PAWN;
use crate::cards::tactical::{
    Alignment, Idea, NOT_FROM_THAT, Shot, alignments, combine, each_move, each_shot, is_target, moves_of, prey,
    takes_one_of, wins_through,
};
use crate::cards::words::man;
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks};

/// The moves with which the piece on `from` gets away, or sells itself at its price.
fn escapes(position: &Position, from: Square) -> Vec<Move> {
    moves_of(position, Moves::All).into_iter().filter(|&mv| mv.from() == from && position.see(mv) >= 0).collect()
}

pub fn trapped_piece(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.absent(why!("Every piece of {enemy} that {side} can threaten has a safe square."));
    let old_prey = prey(cx.position, side);
    each_shot(cx, |cx, shot| {
        let after = &shot.after;
        // A piece that is held by a check or a pin is forked or pinned, not trapped.
        if after.is_check() {
            return;
        }
        let was_prey = if shot.mv.is_some() { old_prey } else { Bitboard::EMPTY };
        let threatened = (prey(after, side) & after.pieces(enemy)) - was_prey;
        for piece in threatened - after.pinned() {
            let ways_out = escapes(after, piece);
            if ways_out.is_empty() {
                let mut finding = wins_through(cx.prover, shot, Bitboard::of(piece));
                let is_by_the_way = shot.takings() > PAWN && !takes_one_of(shot, &finding.line, Bitboard::of(piece));
                if finding.holds() && (finding.mates() || is_by_the_way) {
                    finding = finding.denied(NOT_FROM_THAT);
                }
                shot.report(
                    cx,
                    [piece],
                    &finding,
                    why!(|p| "the {} is attacked and has no safe square", man(p, piece)),
                );
            } else if let [only] = ways_out[..] {
                let finding = shot.dismissed(format!("it can go to {}", only.to()));
                shot.report(cx, [piece], &finding, why!(|p| "the {} is attacked and short of squares", man(p, piece)));
            }
        }
    });
}

/// What the man on `from` guards, also through the side's man that is about to come.
fn guards(position: &Position, from: Square, idea: &Idea) -> bool {
    let seen = |man| attacks::of(man, from, position.occupied() - idea.point_origin() - idea.point.from());
    position.piece_at(from).is_some_and(|man| seen(man).contains(idea.point.to()))
}

pub fn capture_the_defender(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side} cannot take a man that guards something under attack."));
    each_move(cx, |cx, shot, mv| {
        if !shot.start.is_capture(mv) {
            return;
        }
        let defender = mv.capture_square();
        let theme = |idea: &Idea| {
            let stays = idea.reply == Move::NULL || idea.reply.to() != idea.point.to();
            stays && idea.point.from() != mv.to() && guards(&idea.start, defender, idea) && idea.point_pays()
        };
        let Some((idea, finding)) = combine(cx.prover, shot, theme) else { return };
        let (start, target) = (shot.start, idea.point.to());
        let deed = why!("the {} no longer guards {target}, so {}", man(&start, defender), idea.words());
        shot.report(cx, [defender, target], &finding, deed);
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
    if !(stops_pawn || guards(after, reply.from(), idea)) || guards(middle, reply.to(), idea) {
        return false;
    }
    if after.mover(reply).role() == Role::King && !middle.is_capture(point) && point.promotion().is_none() {
        // A king that is chased to its mate has not been drawn off a duty.
        return false;
    }
    idea.point_pays() || (idea.is_accepted() && middle.gives_check(point) && middle.see(point) >= 0)
}

pub fn deflection(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side} has no check or offer that draws a defender away."));
    each_move(cx, |cx, shot, mv| {
        if !invites_reply(shot, mv) {
            return;
        }
        let Some((idea, finding)) = combine(cx.prover, shot, is_deflected) else { return };
        let (defender, duty) = (idea.reply.from(), idea.point.to());
        let deed = why!(|p| "the {} is drawn away from {duty}, so {}", man(p, defender), idea.words());
        shot.report(cx, [defender, duty], &finding, deed);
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
    if !idea.is_accepted() || point.to() == bait || idea.middle.role_at(bait) == Some(Role::Pawn) {
        return false;
    }
    let (end, side) = (idea.middle.after(point), idea.start.turn());
    if end.role_at(bait) == Some(Role::King) {
        return end.is_check();
    }
    let is_hit = end.attacks_from(point.to()).contains(bait) && is_target(&end, point.to(), bait);
    let is_lined_up = |line: &Alignment| line.slider == point.to() && line.targets().contains(bait);
    let in_line =
        || alignments(&end, side).iter().any(|line| is_lined_up(line) && line.targets().contains(end.king(!side)));
    (end.is_check() && (is_hit || end.exchange_on(bait, side) > 0)) || in_line()
}

pub fn attraction(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side} has no offer that lures the king or a piece into a tactic."));
    each_move(cx, |cx, shot, mv| {
        let takers = shot.after.attackers(mv.to(), !side) - shot.after.pawns(!side);
        if takers.is_empty() || !invites_reply(shot, mv) {
            return;
        }
        let Some((idea, finding)) = combine(cx.prover, shot, is_lured) else { return };
        let (lured, bait) = (idea.reply.from(), mv.to());
        let deed = why!(|p| "the {} is lured to {bait}, where {}", man(p, lured), idea.words());
        shot.report(cx, [lured, bait], &finding, deed);
    });
}
