//! What each side has left, and the stage of the game.

use crate::chess::{Bitboard, Color, Position, Role};

/// An endgame has at most this many points of pieces on each side.
pub const ENDGAME_POINTS: i32 = 13;
pub const LAST_OPENING_MOVE: u32 = 15;

/// How many men of each kind a side has, or how many more than the enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Army {
    pub pawns: i8,
    pub knights: i8,
    pub bishops: i8,
    pub rooks: i8,
    pub queens: i8,
}

impl Army {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self::among(position, position.by_color(side))
    }

    /// The men on these squares, of either side.
    #[inline(always)]
    pub fn among(position: &Position, squares: Bitboard) -> Self {
        let count = |role| (position.by_role(role) & squares).count() as i8;
        Self {
            pawns: count(Role::Pawn),
            knights: count(Role::Knight),
            bishops: count(Role::Bishop),
            rooks: count(Role::Rook),
            queens: count(Role::Queen),
        }
    }

    /// How many more of each kind this army has. A shortfall is negative.
    #[inline(always)]
    pub const fn over(self, other: Self) -> Self {
        Self {
            pawns: self.pawns - other.pawns,
            knights: self.knights - other.knights,
            bishops: self.bishops - other.bishops,
            rooks: self.rooks - other.rooks,
            queens: self.queens - other.queens,
        }
    }

    #[inline(always)]
    pub const fn minors(self) -> i8 {
        self.knights + self.bishops
    }

    /// The number of knights, bishops, rooks and queens.
    #[inline(always)]
    pub const fn pieces(self) -> i8 {
        self.minors() + self.rooks + self.queens
    }

    /// The points of the pieces, without pawns.
    #[inline(always)]
    pub const fn piece_points(self) -> i32 {
        self.minors() as i32 * Role::Knight.points()
            + self.rooks as i32 * Role::Rook.points()
            + self.queens as i32 * Role::Queen.points()
    }

    #[inline(always)]
    pub const fn points(self) -> i32 {
        self.piece_points() + self.pawns as i32
    }
}

#[inline(always)]
pub fn is_endgame(position: &Position) -> bool {
    position.piece_material(Color::White).max(position.piece_material(Color::Black)) <= ENDGAME_POINTS
}

/// Only kings and pawns, with at least one pawn.
#[inline(always)]
pub fn is_pawn_endgame(position: &Position) -> bool {
    (position.pieces(Color::White) | position.pieces(Color::Black)).is_empty() && position.by_role(Role::Pawn).any()
}

/// The side's pieces of each kind of which it has more than the enemy.
#[inline(always)]
pub fn surplus(position: &Position, side: Color) -> Bitboard {
    let has_more = |&role: &Role| position.men(side, role).count() > position.men(!side, role).count();
    Role::PIECES.into_iter().filter(has_more).map(|role| position.men(side, role)).collect()
}
