//! Getting the pieces out, and gaining or losing time.

mod tempo;

use self::tempo::{develop_with_tempo, initiative, same_piece_twice};
use crate::cards::tactical::Turn;
use crate::cards::{Context, Entry, words};
use crate::chess::{Color, Position, Square, Wing, attacks};

pub const DETECTORS: &[Entry] = detectors![same_piece_twice, develop_with_tempo, castling, initiative,];

fn castling(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, king) = (cx.side, cx.position.king(cx.side));
    cx.lacks("{side} has no castling right left.");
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
