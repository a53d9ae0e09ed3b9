//! The 64 squares.

use std::fmt;
use std::str::FromStr;

use super::Color;

/// A square. Files and ranks count from 0, and a1 is the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! named_squares {
    ($($rank:literal: $($name:ident)+;)+) => { $(named_squares!(@rank $rank, 0, $($name)+);)+ };
    (@rank $rank:literal, $file:expr, $name:ident $($rest:ident)*) => {
        pub const $name: Self = Self::at($file, $rank);
        named_squares!(@rank $rank, $file + 1, $($rest)*);
    };
    (@rank $rank:literal, $file:expr,) => {};
}

impl Square {
    named_squares! {
        0: A1 B1 C1 D1 E1 F1 G1 H1;
        1: A2 B2 C2 D2 E2 F2 G2 H2;
        2: A3 B3 C3 D3 E3 F3 G3 H3;
        3: A4 B4 C4 D4 E4 F4 G4 H4;
        4: A5 B5 C5 D5 E5 F5 G5 H5;
        5: A6 B6 C6 D6 E6 F6 G6 H6;
        6: A7 B7 C7 D7 E7 F7 G7 H7;
        7: A8 B8 C8 D8 E8 F8 G8 H8;
    }

    /// The square with this index, modulo 64.
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index & 63)
    }

    #[inline(always)]
    pub const fn at(file: u8, rank: u8) -> Self {
        Self::new(rank * 8 + file)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The same file, counted from the other side of the board.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        self.relative(Color::Black)
    }

    /// The square that is to `color` what this one is to White, and the other way round.
    #[inline(always)]
    pub const fn relative(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The rank counted from 0 at `color`'s back rank.
    #[inline(always)]
    pub const fn relative_rank(self, color: Color) -> u8 {
        self.relative(color).rank()
    }

    /// The square so many files to the right and ranks up, if it is on the board.
    #[inline(always)]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let (file, rank) = (self.file() as i8 + files, self.rank() as i8 + ranks);
        if file >= 0 && file < 8 && rank >= 0 && rank < 8 { Some(Self::at(file as u8, rank as u8)) } else { None }
    }

    /// One step towards the side that faces `color`.
    #[inline(always)]
    pub fn forward(self, color: Color) -> Option<Self> {
        self.offset(0, color.pick(1, -1))
    }

    /// Adds to the index, for callers who know that the result is on the board.
    #[inline(always)]
    pub const fn shifted(self, by: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(by))
    }

    /// The number of king's steps between two squares.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    #[inline(always)]
    pub const fn is_light(self) -> bool {
        (self.file() + self.rank()) % 2 == 1
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square (a1 to h8)")]
pub struct SquareError(String);

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        match *text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self::at(file - b'a', rank - b'1')),
            _ => Err(SquareError(text.to_owned())),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
