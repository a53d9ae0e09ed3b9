//! Where the king stands, what shelters it, and which pieces have left home.

use super::regions::{self, rank, ranks};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

const CASTLED_FILES: Bitboard = regions::files("abcgh");
const HOME_FILE: u8 = 4;

/// The squares next to the king, and the three in front of those.
#[inline(always)]
pub fn zone(position: &Position, side: Color) -> Bitboard {
    let ring = attacks::king(position.king(side));
    (ring | ring.forward(side)) & !Bitboard::of(position.king(side))
}

/// The king's file and those beside it.
#[inline(always)]
pub fn near_files(position: &Position, side: Color) -> Bitboard {
    let file = regions::file_of(position.king(side));
    file | file.beside()
}

/// The three files of the king's wing.
#[inline(always)]
pub fn wing(position: &Position, side: Color) -> Bitboard {
    regions::WINGS[usize::from(position.king(side).file() >= HOME_FILE)]
}

/// The side's rooks on its back rank between the corner and a king that has left the e-file.
#[inline(always)]
pub fn cornered_rooks(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let at_home = Bitboard::of(king) & rank(side, 1);
    let toward_a = (at_home & const { regions::files("abcd") }).0.saturating_sub(1);
    let toward_h = (at_home & const { regions::files("fgh") }).0.wrapping_neg();
    position.men(side, Role::Rook) & rank(side, 1) & Bitboard(toward_a | toward_h)
}

/// The cornered rooks that a pawn of their own also keeps from leaving by the file.
#[inline(always)]
pub fn shut_in_rooks(position: &Position, side: Color) -> Bitboard {
    cornered_rooks(position, side) & position.pawns(side).whole_files()
}

/// The king is on its first two ranks on files a to c, g or h, with no rook of its own shut in the corner.
#[inline(always)]
pub fn is_castled(position: &Position, side: Color) -> bool {
    (CASTLED_FILES & ranks(side, 1, 2)).contains(position.king(side)) & shut_in_rooks(position, side).is_empty()
}

/// The side's men that are pinned to its king.
#[inline(always)]
pub fn pinned(position: &Position, side: Color) -> Bitboard {
    blockers(position, position.king(side), !side) & position.by_color(side)
}

/// The men of either colour that stand alone between `target` and a line piece of `aiming`.
#[inline(always)]
pub fn blockers(position: &Position, target: Square, aiming: Color) -> Bitboard {
    let snipers = (attacks::orthogonals(target) & position.heavies(aiming))
        | (attacks::diagonals(target) & position.diagonal_sliders(aiming));
    let mut blockers = Bitboard::EMPTY;
    for sniper in snipers {
        let between = attacks::between(target, sniper) & position.occupied();
        blockers |= if between.more_than_one() { Bitboard::EMPTY } else { between };
    }
    blockers
}

/// The squares on which the side's men of this kind start.
#[inline(always)]
pub const fn home_squares(side: Color, role: Role) -> Bitboard {
    let for_white = match role {
        Role::Pawn => rank(Color::White, 2),
        Role::Knight => const { regions::squares("b1 g1") },
        Role::Bishop => const { regions::squares("c1 f1") },
        Role::Rook => const { regions::squares("a1 h1") },
        Role::Queen => const { regions::squares("d1") },
        Role::King => const { regions::squares("e1") },
    };
    for_white.relative(side)
}

/// The side's men of this kind that stand on their starting squares.
#[inline(always)]
pub fn at_home(position: &Position, side: Color, role: Role) -> Bitboard {
    position.men(side, role) & home_squares(side, role)
}

#[inline(always)]
pub fn minors_at_home(position: &Position, side: Color) -> Bitboard {
    at_home(position, side, Role::Knight) | at_home(position, side, Role::Bishop)
}

/// The side's pieces that are off their starting squares.
#[inline(always)]
pub fn developed(position: &Position, side: Color) -> Bitboard {
    let heavies_at_home = at_home(position, side, Role::Rook) | at_home(position, side, Role::Queen);
    position.pieces(side) & !minors_at_home(position, side) & !heavies_at_home
}

/// One man for each developing move. Castling is counted by the king, and covers one rook.
pub fn development(position: &Position, side: Color) -> Bitboard {
    let rooks = position.men(side, Role::Rook);
    let (king, central_rooks) = (position.king(side), rooks & regions::CENTRAL_FILES);
    let out = (developed(position, side) - rooks) | central_rooks;
    if !is_castled(position, side) {
        return out;
    }
    let nearest = central_rooks.iter().min_by_key(|rook| (rook.distance(king), rook.relative(side)));
    (out | king) - nearest.into_iter().collect::<Bitboard>()
}
