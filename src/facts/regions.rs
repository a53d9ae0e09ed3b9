//! Parts of the board, and whole sets of squares moved at once. Ranks count from 1, from the side's own end.

use crate::chess::{Bitboard, Color, Square};

pub const LONG_DIAGONALS: [Bitboard; 2] = [Bitboard(0x8040_2010_0804_0201), Bitboard(0x0102_0408_1020_4080)];
pub const EDGE_FILES: Bitboard = files("ah");
pub const CENTRAL_FILES: Bitboard = files("cdef");
/// The wings without the centre files, queenside first.
pub const WINGS: [Bitboard; 2] = [files("abc"), files("fgh")];
/// The halves of the board in which majorities are counted, queenside first.
pub const HALVES: [Bitboard; 2] = [files("abcd"), files("efgh")];

/// The files with these letters. Use it in a constant.
pub const fn files(letters: &str) -> Bitboard {
    let (mut bits, mut at) = (0, 0);
    while at < letters.len() {
        bits |= Bitboard::file(letters.as_bytes()[at] - b'a').0;
        at += 1;
    }
    Bitboard(bits)
}

/// The squares named as in `"d4 e4"`. Use it in a constant.
pub const fn squares(names: &str) -> Bitboard {
    let (names, mut bits, mut at) = (names.as_bytes(), 0, 0);
    while at < names.len() {
        bits |= 1 << ((names[at] - b'a') + 8 * (names[at + 1] - b'1'));
        at += "a1 ".len();
    }
    Bitboard(bits)
}

/// The side's ranks `first` to `last`.
#[inline(always)]
pub const fn ranks(side: Color, first: u8, last: u8) -> Bitboard {
    Bitboard::ranks(first - 1, last - 1).relative(side)
}

#[inline(always)]
pub const fn rank(side: Color, number: u8) -> Bitboard {
    ranks(side, number, number)
}

/// The half of the board beyond the side's own.
#[inline(always)]
pub const fn enemy_half(side: Color) -> Bitboard {
    ranks(side, 5, 8)
}

/// The square's rank for `side`, from 1 to 8.
#[inline(always)]
pub fn rank_of(side: Color, square: Square) -> u8 {
    square.relative(side).rank() + 1
}

#[inline(always)]
pub fn file_of(square: Square) -> Bitboard {
    Bitboard::file(square.file())
}

/// The square on which a pawn of `side` on this file promotes.
#[inline(always)]
pub fn promotion_square(side: Color, pawn: Square) -> Square {
    Square::at(pawn.file(), 7).relative(side)
}

/// The squares of a set from the side's own end, so that both colours meet them in the same order.
#[inline(always)]
pub fn from_home(side: Color, set: Bitboard) -> impl Iterator<Item = Square> {
    set.relative(side).iter().map(move |square| square.relative(side))
}

/// More ways to move every square of a set at once, beside those of [`Bitboard`].
pub trait Shift {
    /// One step toward the side's own end.
    fn backward(self, side: Color) -> Bitboard;
    /// All squares strictly behind on the same files.
    fn behind(self, side: Color) -> Bitboard;
    /// The squares themselves and all ahead of them on their files.
    fn onward(self, side: Color) -> Bitboard;
    /// What pawns of `side` on these squares attack.
    fn pawn_attacks(self, side: Color) -> Bitboard;
    /// What knights on these squares attack.
    fn knight_attacks(self) -> Bitboard;
}

impl Shift for Bitboard {
    #[inline(always)]
    fn backward(self, side: Color) -> Bitboard {
        self.forward(!side)
    }

    #[inline(always)]
    fn behind(self, side: Color) -> Bitboard {
        self.ahead(!side)
    }

    #[inline(always)]
    fn onward(self, side: Color) -> Bitboard {
        self | self.ahead(side)
    }

    #[inline(always)]
    fn pawn_attacks(self, side: Color) -> Bitboard {
        self.forward(side).beside()
    }

    #[inline(always)]
    fn knight_attacks(self) -> Bitboard {
        let (one, two) = (self.beside().0, (self.west().west() | self.east().east()).0);
        Bitboard(one << 16 | one >> 16 | two << 8 | two >> 8)
    }
}
