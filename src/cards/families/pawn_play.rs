//! What pawns do: promote, break, storm and wait.

mod breakthrough;
mod promotions;

use self::breakthrough::pawn_breakthrough;
use self::promotions::{promotion, underpromotion};
use super::piece_play::{moves_between, report_if_safe};
use crate::cards::tactical::Turn;
use crate::cards::{Context, Entry, words};
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks, san};
use crate::facts::regions::rank;
use crate::facts::{Shift, shelter};

pub const DETECTORS: &[Entry] =
    detectors![promotion, underpromotion, en_passant, pawn_break, pawn_breakthrough, attack_the_base, luft,];

fn en_passant(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    if position.turn() != side {
        return cx.absent(why!("Only the side to move can take en passant, and that is {enemy}."));
    }
    cx.absent(why!("{enemy} has not just made a double step past a {side} pawn that may take it."));
    if position.en_passant().is_none() {
        return;
    }
    for mv in position.legal_moves().into_iter().filter(|mv| mv.is_en_passant()) {
        let (from, to, victim) = (mv.from(), mv.to(), mv.capture_square());
        let reason = why!("The pawn on {victim} has just stepped past {to}, so the pawn on {from} may take it there.");
        cx.valid([from, victim, to], reason).line([mv]);
    }
}

/// Each pawn advance that attacks one of `targets`, with that target.
fn levers(turn: &Turn, targets: Bitboard) -> Vec<(Move, Square)> {
    let (side, position) = (turn.side, &turn.position);
    let moves = moves_between(turn, position.pawns(side), targets.pawn_attacks(!side));
    let advances = moves.into_iter().filter(|&mv| !position.is_capture(mv));
    advances.flat_map(|mv| (attacks::pawn(side, mv.to()) & targets).iter().map(move |target| (mv, target))).collect()
}

fn pawn_break(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, blocked) = (cx.side, cx.pawns().enemy().rammed());
    if blocked.is_empty() {
        return cx.absent(why!("No pawn stands face to face with another, so none is blocked."));
    }
    cx.absent(why!("No {side} pawn can advance to attack the blocked pawn on {}.", words::any_of(blocked)));
    for (mv, target) in levers(&turn, blocked) {
        let deed = why!(|p| "{} attacks the blocked pawn on {target}", san::write(p, mv));
        report_if_safe(cx, &turn, mv, [mv.from(), mv.to(), target], deed);
    }
}

fn attack_the_base(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, enemy, theirs) = (cx.side, cx.enemy, cx.pawns().enemy());
    let linked = theirs.rammed() & (theirs.attacks() | theirs.ours.pawn_attacks(side));
    if linked.is_empty() {
        return cx.absent(why!("{enemy} has no pawn chain with a blocked pawn in it."));
    }
    cx.lacks("No {side} pawn can advance to attack a blocked pawn of an enemy chain.");
    for (mv, target) in levers(&turn, linked) {
        let (squares, to) = ([mv.from(), mv.to(), target], mv.to());
        let mut behind = Bitboard::EMPTY;
        let mut ahead = Bitboard::EMPTY;
        for files in [-1, 1] {
            let rear = chain_from(theirs.ours, target, files, side) & theirs.rammed();
            behind |= rear;
            if rear.is_empty() {
                ahead |= chain_from(theirs.ours, target, -files, enemy);
            }
        }
        if ahead.any() {
            let deed = why!(
                |p| "{} attacks {target}, the blocked pawn that holds up the chain to {}",
                san::write(p, mv),
                words::list(ahead)
            );
            report_if_safe(cx, &turn, mv, squares, deed);
        } else if behind.any() {
            let reason =
                why!("{to} attacks {target}, but the chain's base is further back, on {}.", words::list(behind));
            cx.near_miss(squares, reason).line([mv]);
        } else {
            let reason = why!("{to} attacks the only blocked pawn of a chain, but {target} is its head, not its base.");
            cx.unclear(squares, reason).line([mv]);
        }
    }
}

/// The unbroken run of `pawns` on a diagonal from `start`, in the direction in which the pawns of `toward` move.
fn chain_from(pawns: Bitboard, start: Square, files: i8, toward: Color) -> Bitboard {
    let next = |square: &Square| square.offset(files, toward.pick(1, -1)).filter(|&next| pawns.contains(next));
    std::iter::successors(next(&start), next).collect()
}

/// Why a back rank that is not weak is not.
fn back_rank_strength(position: &Position, side: Color) -> &'static str {
    if !rank(side, 1).contains(position.king(side)) {
        "its king has left it"
    } else if shelter::flights(position, side).any() {
        "its king has a flight square already"
    } else if shelter::back_rank_raiders(position, side).is_empty() {
        "no enemy rook or queen stands on an open file"
    } else {
        "two of its heavy pieces guard it"
    }
}

fn luft(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, king) = (cx.side, cx.position.king(cx.side));
    if !shelter::has_weak_back_rank(cx.position, side) {
        return cx.absent(why!(|p| "{side}'s back rank is not weak: {}.", back_rank_strength(p, side)));
    }
    cx.absent(why!("No pawn move gives the king on {king} a square that the enemy does not cover."));
    for mv in moves_between(&turn, cx.ours(Role::Pawn), Bitboard::ALL) {
        if let Some(flight) = shelter::flights(&turn.position.after(mv), side).first() {
            let deed = why!(|p| "{} gives the king on {king} a way out to {flight}", san::write(p, mv));
            report_if_safe(cx, &turn, mv, [king, flight, mv.from()], deed);
        }
    }
}
