//! A move in 16 bits.

use std::fmt;

use super::{Role, Square};

/// Above the most moves of any placement of men, reachable or not.
pub const MAX_MOVES: usize = 320;

pub type MoveList = arrayvec::ArrayVec<Move, MAX_MOVES>;

/// A move. Castling goes from the king's square to where the king ends, which in Chess960 may be the same.
///
/// `Display` writes the UCI form of standard chess; [`san::uci`](super::san::uci) also knows Chess960.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

const CASTLE: u16 = 1;
const EN_PASSANT: u16 = 2;
/// The two bits below it pick the piece.
const PROMOTION: u16 = 4;

impl Move {
    /// No move at all, written `0000`.
    pub const NULL: Self = Self(0);

    #[inline(always)]
    const fn pack(from: Square, to: Square, kind: u16) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 6 | kind << 12)
    }

    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Self {
        Self::pack(from, to, 0)
    }

    #[inline(always)]
    pub const fn castle(from: Square, to: Square) -> Self {
        Self::pack(from, to, CASTLE)
    }

    #[inline(always)]
    pub const fn en_passant(from: Square, to: Square) -> Self {
        Self::pack(from, to, EN_PASSANT)
    }

    #[inline(always)]
    pub const fn promote(from: Square, to: Square, role: Role) -> Self {
        Self::pack(from, to, PROMOTION + role as u16 - Role::Knight as u16)
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::new(self.0 as u8)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new((self.0 >> 6) as u8)
    }

    /// Neither castling, en passant nor a promotion.
    #[inline(always)]
    pub const fn is_ordinary(self) -> bool {
        self.0 >> 12 == 0
    }

    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.0 >> 12 == CASTLE
    }

    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self.0 >> 12 >= PROMOTION { Some(Role::PIECES[(self.0 >> 12 & 3) as usize]) } else { None }
    }

    /// Where the man that this move takes would stand.
    #[inline(always)]
    pub const fn capture_square(self) -> Square {
        if self.is_en_passant() { Square::at(self.to().file(), self.from().rank()) } else { self.to() }
    }

    /// The same move for the other colour.
    pub const fn mirrored(self) -> Self {
        Self::pack(self.from().mirrored(), self.to().mirrored(), self.0 >> 12)
    }

    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// Any bits make a move; ask the position whether it is legal.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL {
            return f.write_str("0000");
        }
        write!(f, "{}{}", Move::from(*self), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter().to_ascii_lowercase()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
