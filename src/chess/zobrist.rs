//! The random numbers from which a position's key is made.

use super::{CastlingRights, Piece, Square};

/// `N` outputs of `SplitMix64`, from the `first` on.
const fn numbers<const N: usize>(first: u64) -> [u64; N] {
    let (mut numbers, mut next) = ([0; N], 0);
    while next < N {
        let mut mixed = (first + next as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[next] = mixed ^ mixed >> 31;
        next += 1;
    }
    numbers
}

static MEN: [u64; 16 * 64] = numbers(1);
static CASTLING: [u64; 16] = numbers(2000);
static EN_PASSANT: [u64; 8] = numbers(3000);
pub const BLACK_TO_MOVE: u64 = numbers::<1>(4000)[0];

#[inline(always)]
pub fn man(piece: Piece, square: Square) -> u64 {
    MEN[(piece.index() & 15) * 64 + square.index()]
}

#[inline(always)]
pub fn castling(rights: CastlingRights) -> u64 {
    CASTLING[usize::from(rights.bits() & 15)]
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    EN_PASSANT[usize::from(square.file())]
}
