//! Parts of the board, and whole sets of squares moved at once. Ranks count from 1, from the side's own end.

use crate::chess::{Bitboard, Color, Square, attacks};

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

/// The squares up the files from these, as far as the first of `stops`, which is included.
#[inline(always)]
pub fn ahead_to(side: Color, from: Bitboard, stops: Bitboard) -> Bitboard {
    let (mut seen, mut free) = (from.relative(side).0, !stops.relative(side).0);
    for step in [8, 16, 32] {
        seen |= free & (seen << step);
        free &= free << step;
    }
    Bitboard(seen << 8).relative(side)
}

/// The diagonal through the square that is parallel to a1-h8.
#[inline(always)]
pub fn rising_diagonal(square: Square) -> Bitboard {
    let (long, file, rank) = (LONG_DIAGONALS[0].0, square.file(), square.rank());
    Bitboard(if rank > file { long << (8 * (rank - file)) } else { long >> (8 * (file - rank)) })
}

/// The rest of the line that leads from one square through another.
#[inline(always)]
pub fn beyond(from: Square, past: Square) -> Bitboard {
    let lower = Bitboard((1 << past.index()) - 1);
    attacks::line(from, past) & if from.index() > past.index() { lower } else { !(lower | past) }
}

#[inline(always)]
fn with_neighbours(set: Bitboard) -> Bitboard {
    let row = set | set.beside();
    row | row.forward(Color::White) | row.forward(Color::Black)
}

/// Those of `squares` that a king could walk to from `start` without leaving them.
#[inline(always)]
pub fn joined(squares: Bitboard, start: Bitboard) -> Bitboard {
    let (mut reached, mut before) = (start & squares, Bitboard::EMPTY);
    while reached != before {
        (before, reached) = (reached, with_neighbours(reached) & squares);
    }
    reached
}

/// The fewest king steps from one set to the other; 8 if either is empty.
#[inline(always)]
pub fn distance(mut from: Bitboard, to: Bitboard) -> u8 {
    if let Some((from, to)) = from.single().zip(to.single()) {
        return from.distance(to);
    }
    let mut steps = 0;
    while steps < 8 && !from.intersects(to) {
        (from, steps) = (with_neighbours(from), steps + 1);
    }
    steps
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
