//! The squares that each man attacks, and the lines between squares.

use super::{Bitboard, Color, Piece, Role, Square};
use crate::cpu::sliders::{LINES, walk};
use crate::cpu::{Portable, Tier};

const fn leaps(steps: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let (files, ranks) = steps[entry / 64];
        if let Some(to) = Square::new((entry % 64) as u8).offset(files, ranks) {
            table[entry % 64].0 |= Bitboard::of(to).0;
        }
        entry += 1;
    }
    table
}

static PAWN: [[Bitboard; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
static KNIGHT: [Bitboard; 64] = leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
static KING: [Bitboard; 64] = leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);

/// What a bishop, then a rook, reaches on an empty board.
static RAYS: [u64; 128] = {
    let (mut rays, mut slot) = ([0; 128], 0);
    while slot < 128 {
        rays[slot] = walk(slot, 0);
        slot += 1;
    }
    rays
};

static LINE: [[Bitboard; 64]; 64] = {
    let (mut table, mut entry) = ([[Bitboard::EMPTY; 64]; 64], 0);
    while entry < 128 * 64 {
        let (slot, other) = (entry / 64, entry % 64);
        if RAYS[slot] >> other & 1 == 1 {
            table[slot % 64][other].0 = RAYS[slot] & RAYS[slot / 64 * 64 + other] | 1 << (slot % 64) | 1 << other;
        }
        entry += 1;
    }
    table
};

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// Everything that a set of `color`'s pawns attacks.
#[inline(always)]
pub const fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

#[inline(always)]
pub fn bishop_on(tier: impl Tier, from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tier.slide(&LINES[from.index()], occupied.0))
}

#[inline(always)]
pub fn rook_on(tier: impl Tier, from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(tier.slide(&LINES[64 + from.index()], occupied.0))
}

#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    bishop_on(Portable, from, occupied)
}

#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    rook_on(Portable, from, occupied)
}

#[inline]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

#[inline(always)]
pub fn of_on(tier: impl Tier, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), from),
        Role::Knight => knight(from),
        Role::Bishop => bishop_on(tier, from, occupied),
        Role::Rook => rook_on(tier, from, occupied),
        Role::Queen => bishop_on(tier, from, occupied) | rook_on(tier, from, occupied),
        Role::King => king(from),
    }
}

/// What any man attacks.
#[inline]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    of_on(Portable, piece, from, occupied)
}

/// A bishop's reach on an empty board.
#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(RAYS[from.index()])
}

/// A rook's reach on an empty board.
#[inline(always)]
pub fn orthogonals(from: Square) -> Bitboard {
    Bitboard(RAYS[64 + from.index()])
}

/// The whole rank, file or diagonal through two squares; empty if they share none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    LINE[a.index()][b.index()]
}

/// The squares strictly between two on a line; empty if they share none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    let span = line(a, b).0 & ((!0 << a.index()) ^ (!0 << b.index()));
    Bitboard(span & span.wrapping_sub(1))
}
