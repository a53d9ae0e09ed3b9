//! Finds a pawn offered in the first moves.

use super::opening_is_known;
use crate::cards::Context;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks, san};
use crate::facts::{king, regions};

const LAST_GAMBIT_MOVE: usize = 10;
const MOST_PAWNS_OFFERED: i32 = 2;
/// Pawns further out are not offered for development or the centre.
const GAMBIT_FILES: Bitboard = regions::files("bcdef");
/// The side's moves, after losing a pawn, that show whether it means to play on without it.
const MOVES_TO_PLAY_ON: usize = 2;

type Played<'a> = (&'a Position, Move);

pub(super) fn gambit(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let side = cx.side;
    let game: Vec<Played> = cx.history.moves().collect();
    let own_plies = (0..game.len().min(2 * LAST_GAMBIT_MOVE)).filter(|&ply| game[ply].0.turn() == side);
    for ply in own_plies {
        if is_pushed_as_bait(cx, &game, ply) || is_left_to_be_taken(cx, &game, ply) {
            return;
        }
    }
    cx.lacks("{side} offered no pawn in the first ten moves.");
}

/// Reports a pawn that is advanced to where it can be taken. True if that is a gambit.
fn is_pushed_as_bait(cx: &mut Context, game: &[Played], ply: usize) -> bool {
    let (side, (&before, mv)) = (cx.side, game[ply]);
    if before.is_capture(mv) || before.is_check() || !(before.pawns(side) & GAMBIT_FILES).contains(mv.from()) {
        return false;
    }
    if before.material_lead(side) != 0 && !could_take_back(&game[..ply], &before) {
        return false;
    }
    let Some(acceptance) = acceptance(&before, mv) else { return false };
    let (taken, written) = (before.after(mv).after(acceptance), move || san::line(&before, &[mv]));
    if let Some(regain) = forced_regain(&taken) {
        let reason = why!(
            "With {} {side} lets a pawn be taken, but after {} it would be won back by force.",
            written(),
            san::line(&before.after(mv), &[acceptance, regain])
        );
        cx.unclear([mv.to()], reason);
        false
    } else if attacks::pawn(side, mv.to()).intersects(before.by_color(!side)) {
        cx.valid([mv.to()], why!("With {} {side} offered a pawn, for development or the centre.", written()));
        true
    } else {
        let reason =
            why!("With {} {side} left a pawn to be taken, but it challenges nothing, so it may be a slip.", written());
        cx.unclear([mv.to()], reason);
        false
    }
}

/// Reports a pawn that the enemy took right after this move, and that the side played on without. True for a gambit.
fn is_left_to_be_taken(cx: &mut Context, game: &[Played], ply: usize) -> bool {
    let (side, Some(&(&before, capture))) = (cx.side, game.get(ply + 1)) else { return false };
    let square = capture.capture_square();
    if before.material_lead(side) != 0 || !(before.pawns(side) & GAMBIT_FILES).contains(square) {
        return false;
    }
    let lost = move || format!("{side} let a pawn go to {}", san::line(&before, &[capture]));
    let replies = game[ply + 2..].iter().step_by(2).take(MOVES_TO_PLAY_ON);
    let after: Vec<Position> = replies.map(|&(position, mv)| position.after(mv)).collect();
    let Some(last) = after.last().filter(|last| is_pawns_down(last, side)) else { return false };
    if after.iter().any(|position| position.material_lead(side) == 0) {
        return false;
    }
    let [ours, theirs] = [side, !side].map(|side| king::development(last, side).count());
    if !can_keep_the_pawn(last) {
        cx.near_miss([square], why!("{}, but could win one back by force.", lost()));
    } else if ours > theirs && after.len() < MOVES_TO_PLAY_ON {
        cx.unclear([square], why!("{} and developed, but may just take one back a move later.", lost()));
    } else if ours > theirs {
        cx.valid([square], why!("{}, and played on without it for a lead in development.", lost()));
        return true;
    } else {
        cx.near_miss([square], why!("{}, but got no lead in development for it.", lost()));
    }
    false
}

fn is_pawns_down(position: &Position, side: Color) -> bool {
    position.piece_material(side) == position.piece_material(!side)
        && (1..=MOST_PAWNS_OFFERED).contains(&position.material_lead(!side))
}

/// Whether the side to move is behind, and could take back a pawn that the enemy took on one of its last two moves.
fn could_take_back(earlier: &[Played], position: &Position) -> bool {
    let side = position.turn();
    let enemy_moves = earlier.iter().rev().step_by(2).take(2);
    let mut squares = enemy_moves.filter(|(before, mv)| before.victim(*mv) == Some(Role::Pawn)).map(|(_, mv)| mv.to());
    let may_take = |square: Square| position.pawns(!side).contains(square) && position.exchange_on(square, side) > 0;
    position.material_lead(side) < 0 && squares.any(may_take)
}

/// The best capture of the pawn that has moved, if it leaves that pawn's side one or two pawns down.
fn acceptance(before: &Position, mv: Move) -> Option<Move> {
    let (after, lead) = (before.after(mv), before.material_lead(before.turn()));
    let captures = after.legal_moves().into_iter().filter(|reply| reply.capture_square() == mv.to());
    let best = captures.max_by_key(|&reply| after.see(reply))?;
    let gain = after.see(best) / Role::Pawn.value();
    (gain >= 0 && (1..=MOST_PAWNS_OFFERED).contains(&(gain - lead))).then_some(best)
}

/// A capture by which the side to move draws level in material.
fn regain(position: &Position) -> Option<Move> {
    let owed = position.material_lead(!position.turn()) * Role::Pawn.value();
    position.legal_moves().into_iter().find(|&mv| position.is_capture(mv) && position.see(mv) >= owed)
}

/// Such a capture, or a safe check after which every answer allows one.
fn forced_regain(position: &Position) -> Option<Move> {
    let forces = |&mv: &Move| {
        let after = position.after(mv);
        after.is_check()
            && position.see(mv) >= 0
            && after.legal_moves().into_iter().all(|answer| regain(&after.after(answer)).is_some())
    };
    regain(position).or_else(|| position.legal_moves().into_iter().find(forces))
}

/// Whether the side to move has a move, checks aside, after which the other cannot draw level by force.
fn can_keep_the_pawn(position: &Position) -> bool {
    let mut answers = position.legal_moves().into_iter().map(|mv| position.after(mv));
    answers.any(|after| !after.is_check() && forced_regain(&after).is_none())
}
