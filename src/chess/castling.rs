//! Castling rights, for standard chess and Chess960 alike.

use super::{Color, Square};

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    /// The wing of a castling move that ends on `king_target`.
    #[inline(always)]
    pub const fn of(king_target: Square) -> Self {
        if king_target.file() > 4 { Self::King } else { Self::Queen }
    }

    #[inline(always)]
    pub const fn king_target(self, color: Color) -> Square {
        [Square::G1, Square::C1][self as usize].relative(color)
    }

    #[inline(always)]
    pub const fn rook_target(self, color: Color) -> Square {
        [Square::F1, Square::D1][self as usize].relative(color)
    }

    /// Where the rook starts in standard chess.
    pub const fn corner(self, color: Color) -> Square {
        [Square::H1, Square::A1][self as usize].relative(color)
    }
}

bitflags::bitflags! {
    /// Which of the four castlings are still allowed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CastlingRights: u8 {
        const WHITE_KING = 1;
        const WHITE_QUEEN = 2;
        const BLACK_KING = 4;
        const BLACK_QUEEN = 8;
    }
}

#[inline(always)]
const fn slot(color: Color, wing: Wing) -> usize {
    color as usize * 2 + wing as usize
}

impl CastlingRights {
    #[inline(always)]
    pub const fn one(color: Color, wing: Wing) -> Self {
        Self::from_bits_retain(1 << slot(color, wing))
    }

    #[inline(always)]
    pub const fn both(color: Color) -> Self {
        Self::one(color, Wing::King).union(Self::one(color, Wing::Queen))
    }
}

/// The rights, and the rook that each belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Castling {
    pub(super) rights: CastlingRights,
    rooks: [Square; 4],
}

impl Castling {
    pub const NONE: Self = Self { rights: CastlingRights::empty(), rooks: [Square::A1; 4] };

    #[inline(always)]
    pub const fn rights(self) -> CastlingRights {
        self.rights
    }

    /// The rook with which `color` may still castle on `wing`.
    #[inline(always)]
    pub const fn rook(self, color: Color, wing: Wing) -> Option<Square> {
        if self.rights.intersects(CastlingRights::one(color, wing)) {
            Some(self.rooks[slot(color, wing)])
        } else {
            None
        }
    }

    pub fn grant(&mut self, color: Color, wing: Wing, rook: Square) {
        self.rights |= CastlingRights::one(color, wing);
        self.rooks[slot(color, wing)] = rook;
    }

    /// Every right that stands, in the order of FEN.
    pub fn iter(self) -> impl Iterator<Item = (Color, Wing, Square)> {
        let all = Color::ALL.into_iter().flat_map(|color| Wing::ALL.map(|wing| (color, wing)));
        all.filter_map(move |(color, wing)| Some((color, wing, self.rook(color, wing)?)))
    }

    /// The rights whose rook starts on one of two squares.
    #[inline(always)]
    pub(super) fn touching(self, a: Square, b: Square) -> CastlingRights {
        let mut bits = 0;
        for slot in 0..4 {
            bits |= u8::from(self.rooks[slot] == a || self.rooks[slot] == b) << slot;
        }
        CastlingRights::from_bits_retain(bits)
    }
}

impl PartialEq for Castling {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Castling {}
