//! Getting the pieces out, and gaining or losing time.

mod tempo;

use self::tempo::{develop_with_tempo, initiative, same_piece_twice};
use crate::cards::tactical::Turn;
use crate::cards::{Context, Entry, words};
use crate::chess::{Bitboard, Color, Position, Role, Square, Wing, attacks};
use crate::facts::king;
use crate::facts::regions::ranks;

pub const DETECTORS: &[Entry] = detectors![
    lead_in_development,
    undeveloped_piece,
    development_complete,
    early_queen,
    same_piece_twice,
    develop_with_tempo,
    castling,
    initiative,
];

/// The developing moves that make a lead.
const LEAD: u32 = 2;
/// The last move on which a minor piece may be at home without being late.
const LAST_MOVE_AT_HOME: u32 = 10;

fn requires_opening(cx: &mut Context) -> bool {
    if !cx.facts.is_opening() {
        cx.absent(why!("The opening is over: it is past move 15, or an endgame."));
    }
    cx.facts.is_opening()
}

fn requires_no_endgame(cx: &mut Context) -> bool {
    if cx.facts.is_endgame() {
        cx.absent(why!("This is an endgame, where development no longer counts."));
    }
    !cx.facts.is_endgame()
}

fn lead_in_development(cx: &mut Context) {
    if !requires_opening(cx) {
        return;
    }
    let (side, enemy) = (cx.side, cx.enemy);
    let (ours, theirs) = (king::development(cx.position, side), king::development(cx.position, enemy).count());
    let made = ours.count();
    if made >= theirs + LEAD {
        cx.valid(
            ours,
            why!(
                |p| "In developing moves {side} leads {enemy} by {made} to {theirs}, with the {}.",
                words::men(p, ours)
            ),
        );
    } else if made > theirs {
        cx.near_miss(
            ours,
            why!("In developing moves {side} leads by only {made} to {theirs}, and the card needs a lead of two."),
        );
    } else {
        cx.absent(why!("{side} is not ahead in developing moves, with {made} to {theirs}."));
    }
}

fn undeveloped_piece(cx: &mut Context) {
    let (side, number) = (cx.side, cx.position.fullmoves());
    if number <= LAST_MOVE_AT_HOME {
        return cx
            .absent(why!("It is only move {number}; a piece counts as undeveloped after move {LAST_MOVE_AT_HOME}."));
    }
    if requires_no_endgame(cx) {
        cx.absent(why!("No {side} knight or bishop stands on its starting square."));
        for piece in king::minors_at_home(cx.position, side) {
            cx.valid([piece], why!(|p| "On move {number} the {} stands on its starting square.", words::man(p, piece)));
        }
    }
}

fn development_complete(cx: &mut Context) {
    if !requires_no_endgame(cx) {
        return;
    }
    let (side, position, rooks) = (cx.side, cx.position, cx.ours(Role::Rook));
    let (king, at_home) = (position.king(side), king::minors_at_home(position, side));
    if at_home.any() {
        return cx.absent(why!(|p| "{side} has yet to develop the {}.", words::men(p, at_home)));
    }
    if !king::is_castled(position, side) {
        return cx.absent(why!("The {side} king on {king} is not castled."));
    }
    let connected: Bitboard = rooks.iter().map(|rook| attacks::rook(rook, position.occupied()) & rooks).collect();
    if connected.is_empty() {
        return cx.absent(why!("{side} does not have two rooks that see each other."));
    }
    let reason = why!(
        "No {side} knight or bishop is at home, the king is castled on {king}, and the rooks on {} see each other.",
        words::list(connected)
    );
    cx.valid(std::iter::once(king).chain(connected), reason);
}

fn early_queen(cx: &mut Context) {
    if !requires_opening(cx) {
        return;
    }
    let (side, at_home) = (cx.side, king::minors_at_home(cx.position, cx.side));
    cx.absent(why!("{side} has no queen beyond its second rank."));
    for queen in cx.ours(Role::Queen) & ranks(side, 3, 8) {
        let squares = std::iter::once(queen).chain(at_home);
        if at_home.more_than_one() {
            cx.valid(squares, why!(|p| "The queen is out on {queen} before the {}.", words::men(p, at_home)));
        } else {
            cx.near_miss(squares, why!("The queen is out on {queen}, but fewer than two minor pieces are at home."));
        }
    }
}

fn castling(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, king) = (cx.side, cx.position.king(cx.side));
    cx.absent(why!("{side} has no castling right left."));
    for wing in Wing::ALL {
        let Some(rook) = cx.position.castling().rook(side, wing) else { continue };
        let target = wing.king_target(side);
        if let Some(mv) = turn.moves().into_iter().find(|mv| mv.is_castle() && mv.to() == target) {
            let reason =
                why!("King and rook on {rook} have not moved, and the king's way to {target} is free and safe.");
            cx.valid([king, rook], reason).line([mv]);
        } else {
            let reason = why!(|p| "{side} cannot castle with the rook on {rook}: {}.", obstacle(p, side, rook, target));
            cx.near_miss([king, rook], reason);
        }
    }
}

/// What forbids a castling whose right still stands.
fn obstacle(position: &Position, side: Color, rook: Square, target: Square) -> String {
    let king = position.king(side);
    let in_the_way = attacks::between(king, rook) & position.occupied();
    let attacked = (attacks::between(king, target) | target).iter().find(|&step| position.attackers(step, !side).any());
    if in_the_way.any() {
        format!("the way is blocked by the {}", words::men(position, in_the_way))
    } else if let Some(step) = attacked.filter(|_| position.attackers(king, !side).is_empty()) {
        format!("the king would have to use {step}, which is attacked")
    } else {
        "the king is in check".to_owned()
    }
}
