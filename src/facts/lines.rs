//! Men that stand between a line piece and its target.

use super::{king, moves_from};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};
use crate::cpu::Portable;

/// The line piece of `aiming` that would see `target` if `screen` stepped aside.
pub fn sniper(position: &Position, target: Square, screen: Square, aiming: Color) -> Option<Square> {
    let through = position.attackers_through(target, aiming, position.occupied() - screen);
    through.iter().find(|&piece| attacks::between(piece, target).contains(screen))
}

/// Where the man on `screen` could go on its turn, off the line that it shares with `target`.
pub fn steps_aside(position: &Position, screen: Square, target: Square) -> Bitboard {
    let Some(man) = position.piece_at(screen) else { return Bitboard::EMPTY };
    let side = man.color();
    let moves = moves_from(Portable, position, screen, king::pinned(position, side).contains(screen))
        - attacks::line(screen, target);
    let is_free = |&to: &Square| position.attackers_through(to, !side, position.occupied() - screen).is_empty();
    if man.role() == Role::King { moves.iter().filter(is_free).collect() } else { moves }
}
