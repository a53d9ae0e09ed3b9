//! Imbalances of material.

use crate::cards::words::{count, list, men, pieces, shade};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Position, Role, Square};
use crate::facts::endings::has_both_bishops;
use crate::facts::{Army, material};

pub const DETECTORS: &[Entry] = detectors![
    extra_pawn,
    extra_piece,
    exchange_up,
    bishop_pair,
    bishop_vs_knight,
    opposite_coloured_bishops,
    queen_vs_two_rooks,
    rook_vs_two_minors,
    piece_vs_pawns,
    queenless_middlegame,
];

/// What is left once equal pieces cancel: "White has a rook against a knight".
fn imbalance(position: &Position, side: Color) -> String {
    let (ours, theirs) = (Army::of(position, side), Army::of(position, !side));
    let (more, fewer) = (ours.over(theirs), theirs.over(ours));
    match [more, fewer].map(|surplus| surplus.knights.max(surplus.bishops).max(surplus.rooks).max(surplus.queens) > 0) {
        [true, true] => {
            format!("{side} has {} against {}, and the other pieces are equal", pieces(more), pieces(fewer))
        }
        [true, false] => format!("{side} has {} more, and the other pieces are equal", pieces(more)),
        [false, true] => imbalance(position, !side),
        [false, false] => "both sides have the same pieces".to_owned(),
    }
}

fn pawn_tally(position: &Position, side: Color) -> String {
    let [ours, theirs] = [side, !side].map(|side| count(position.pawns(side).count(), "pawn"));
    format!("{side} has {ours}, and {} has {theirs}", !side)
}

/// The pieces of each kind of which `side` has more than the other.
fn extra_men(position: &Position, side: Color) -> Bitboard {
    let extra = |&role: &Role| position.men(side, role).count() > position.men(!side, role).count();
    Role::PIECES.into_iter().filter(extra).map(|role| position.men(side, role)).collect()
}

/// Judges an imbalance of pieces. The squares start with the side's pieces of the kinds that it has more of.
fn piece_imbalance(cx: &mut Context, holds: fn(Army) -> bool) {
    let side = cx.side;
    if holds(cx.facts.surplus(side)) {
        let squares = extra_men(cx.position, side).iter().chain(extra_men(cx.position, cx.enemy));
        cx.valid(squares, why!(|p| "{}.", imbalance(p, side)));
    }
    // Both sides word it from one side, so that it is said once.
    cx.absent(why!(|p| "That is not the balance here: {}.", imbalance(p, Color::White)));
}

fn extra_pawn(cx: &mut Context) {
    let (side, surplus) = (cx.side, cx.facts.surplus(cx.side));
    if surplus.is_extra_pawn() {
        cx.valid(cx.ours(Role::Pawn), why!(|p| "The pieces are level; {}.", pawn_tally(p, side)));
    } else if surplus.pawns > 0 {
        cx.near_miss(
            cx.ours(Role::Pawn),
            why!(|p| "{side} has more pawns, but the pieces are not level: {}.", imbalance(p, side)),
        );
    }
    cx.absent(why!(|p| "{}.", pawn_tally(p, Color::White)));
}

fn extra_piece(cx: &mut Context) {
    piece_imbalance(cx, Army::is_extra_piece);
}

fn exchange_up(cx: &mut Context) {
    piece_imbalance(cx, Army::is_exchange_up);
}

fn bishop_pair(cx: &mut Context) {
    let (side, enemy, bishops) = (cx.side, cx.enemy, cx.ours(Role::Bishop));
    if !has_both_bishops(cx.position, side) {
        cx.absent(why!("{side} does not have a bishop on each colour."));
    } else if has_both_bishops(cx.position, enemy) {
        cx.near_miss(bishops, why!("{side} has both bishops, but so has {enemy}."));
    } else {
        cx.valid(bishops, why!("{side} has bishops of both colours, on {}, and {enemy} has not.", list(bishops)));
    }
}

fn bishop_vs_knight(cx: &mut Context) {
    piece_imbalance(cx, Army::is_bishop_for_knight);
}

fn opposite_coloured_bishops(cx: &mut Context) {
    if let Some((ours, theirs)) = cx.ours(Role::Bishop).single().zip(cx.theirs(Role::Bishop).single()) {
        return opposite_bishops(cx, ours, theirs);
    }
    let bishops = |position: &Position, side| count(position.men(side, Role::Bishop).count(), "bishop");
    cx.absent(why!(
        |p| "Each side needs just one bishop, but White has {} and Black has {}.",
        bishops(p, Color::White),
        bishops(p, Color::Black)
    ));
}

pub(super) fn opposite_bishops(cx: &mut Context, ours: Square, theirs: Square) {
    if ours.is_light() == theirs.is_light() {
        cx.near_miss([ours, theirs], why!("The bishops on {ours} and {theirs} both move on {} squares.", shade(ours)));
    } else {
        cx.valid(
            [ours, theirs],
            why!(
                "The bishop on {ours} moves on {} squares, and the one on {theirs} on {} squares.",
                shade(ours),
                shade(theirs)
            ),
        );
    }
}

fn queen_vs_two_rooks(cx: &mut Context) {
    piece_imbalance(cx, Army::is_queen_for_rooks);
}

fn rook_vs_two_minors(cx: &mut Context) {
    piece_imbalance(cx, Army::is_rook_for_minors);
}

fn piece_vs_pawns(cx: &mut Context) {
    let (side, surplus) = (cx.side, cx.facts.surplus(cx.side));
    if surplus.is_piece_for_pawns() {
        let squares = extra_men(cx.position, side).iter().chain(cx.theirs(Role::Pawn));
        cx.valid(squares, why!("{side} has one minor piece more and {} fewer.", count(-surplus.pawns, "pawn")));
    } else if surplus.kinds() == (1, 0, 0) {
        cx.near_miss(
            extra_men(cx.position, side),
            why!(|p| "{side} has one minor piece more, but not two pawns fewer: {}.", pawn_tally(p, side)),
        );
    }
    cx.absent(why!(|p| "That is not the balance here: {}.", imbalance(p, Color::White)));
}

fn queenless_middlegame(cx: &mut Context) {
    let queens = cx.position.by_role(Role::Queen);
    let [white, black] = Color::ALL.map(|side| cx.position.pieces(side));
    let tally =
        move || format!("White has {}, and Black has {}", count(white.count(), "piece"), count(black.count(), "piece"));
    if material::is_queenless_middlegame(cx.position) {
        cx.valid(white | black, why!("The queens are gone; {}.", tally()));
    } else if queens.any() {
        cx.absent(why!(|p| "The board still has the {}.", men(p, queens)));
    } else {
        cx.absent(why!("The queens are gone, but each side needs four pieces: {}.", tally()));
    }
}
