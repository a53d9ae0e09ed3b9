//! Sets of squares.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use super::{Color, Square};

/// A set of squares. `&`, `|`, `^` and `-` take another set or a single square.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(!0);
    pub const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    pub const DARK: Self = Self(!Self::LIGHT.0);
    pub const CENTRE: Self = Self(0x0000_0018_1800_0000);
    pub const EDGE: Self = Self(0xff81_8181_8181_81ff);
    pub const CORNERS: Self = Self(0x8100_0000_0000_0081);
    pub const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    #[inline(always)]
    pub const fn from_squares(squares: &[Square]) -> Self {
        let (mut set, mut next) = (0, 0);
        while next < squares.len() {
            set |= Self::of(squares[next]).0;
            next += 1;
        }
        Self(set)
    }

    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xff << (8 * rank))
    }

    /// The files `first` to `last`, both included.
    #[inline(always)]
    pub const fn files(first: u8, last: u8) -> Self {
        Self(((0xff << first) & (0xff >> (7 - last))) * Self::file(0).0)
    }

    /// The ranks `first` to `last`, both included.
    #[inline(always)]
    pub const fn ranks(first: u8, last: u8) -> Self {
        Self((!0 << (8 * first)) & (!0 >> (8 * (7 - last))))
    }

    /// All squares of the same colour as this one.
    #[inline(always)]
    pub const fn shade_of(square: Square) -> Self {
        if square.is_light() { Self::LIGHT } else { Self::DARK }
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn more_than_one(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & Self::of(square).0 != 0
    }

    #[inline(always)]
    pub const fn contains_all(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The square with the lowest index.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::new(self.0.trailing_zeros() as u8)) } else { None }
    }

    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::new(self.0.ilog2() as u8)) } else { None }
    }

    /// The square of a set that has exactly one.
    #[inline(always)]
    pub const fn single(self) -> Option<Square> {
        if self.more_than_one() { None } else { self.first() }
    }

    #[inline(always)]
    pub const fn iter(self) -> Squares {
        Squares(self.0)
    }

    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set that is to `color` what this one is to White, and the other way round.
    #[inline(always)]
    pub const fn relative(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => self.mirrored(),
        }
    }

    /// Every square moved one rank the way that `color`'s pawns go.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards h.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(7).0) << 1)
    }

    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(0).0) >> 1)
    }

    /// The neighbours on the same rank.
    #[inline(always)]
    pub const fn beside(self) -> Self {
        Self(self.east().0 | self.west().0)
    }

    /// All squares strictly ahead of these on their files, as `color` sees it.
    #[inline(always)]
    pub const fn ahead(self, color: Color) -> Self {
        let mut span = self.relative(color).0 << 8;
        span |= span << 8;
        span |= span << 16;
        span |= span << 32;
        Self(span).relative(color)
    }

    /// The whole of every file that has one of these squares.
    #[inline(always)]
    pub const fn whole_files(self) -> Self {
        let mut folded = self.0 | self.0 >> 32;
        folded |= folded >> 16;
        folded |= folded >> 8;
        Self((folded & 0xff) * Self::file(0).0)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self::of(square)
    }
}

macro_rules! set_operators {
    ($($trait:ident $method:ident, $assign:ident $assign_method:ident: |$a:ident, $b:ident| $result:expr;)+) => {$(
        impl<S: Into<Bitboard>> $trait<S> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: S) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($result)
            }
        }

        impl<S: Into<Bitboard>> $assign<S> for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: S) {
                *self = self.$method(other);
            }
        }
    )+};
}

set_operators! {
    BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b;
    BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b;
    BitXor bitxor, BitXorAssign bitxor_assign: |a, b| a ^ b;
    Sub sub, SubAssign sub_assign: |a, b| a & !b;
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares of a set, from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = Bitboard(self.0).first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl<S: Into<Bitboard>> FromIterator<S> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = S>>(parts: I) -> Self {
        parts.into_iter().fold(Self::EMPTY, |set, part| set | part)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
