//! Kinds of endgame, and the textbook positions.

use super::Shift;
use super::regions::{EDGE_FILES, promotion_square, rank, ranks};
use crate::chess::{Bitboard, Color, Position, Role, Square};

/// Each side has a piece of this kind, and there is no other kind of piece.
#[inline(always)]
pub fn is_ending_of(position: &Position, role: Role) -> bool {
    let (white, black) = (position.pieces(Color::White), position.pieces(Color::Black));
    white.any() && black.any() && position.by_role(role) == white | black
}

/// One bishop each, on opposite colours.
#[inline(always)]
pub fn has_opposite_bishops(position: &Position) -> bool {
    let [white, black] = Color::ALL.map(|side| position.men(side, Role::Bishop).single());
    white.zip(black).is_some_and(|(white, black)| white.is_light() != black.is_light())
}

/// Bishops on both colours.
#[inline(always)]
pub fn has_both_bishops(position: &Position, side: Color) -> bool {
    let bishops = position.men(side, Role::Bishop);
    bishops.intersects(Bitboard::LIGHT) && bishops.intersects(Bitboard::DARK)
}

/// The side's piece, if it has just one and that is of this kind.
#[inline(always)]
pub fn lone_piece(position: &Position, side: Color, role: Role) -> Option<Square> {
    position.pieces(side).single().filter(|&square| position.by_role(role).contains(square))
}

/// The men of an ending of rook and pawn against rook.
#[derive(Clone, Copy, Debug)]
pub struct RookAndPawn {
    /// The side with the pawn.
    pub strong: Color,
    pub pawn: Square,
    pub strong_rook: Square,
    pub weak_rook: Square,
    pub strong_king: Square,
    pub weak_king: Square,
}

impl RookAndPawn {
    #[inline(always)]
    pub fn of(position: &Position, strong: Color) -> Option<Self> {
        Some(Self {
            strong,
            pawn: position.by_role(Role::Pawn).single().filter(|&pawn| position.by_color(strong).contains(pawn))?,
            strong_rook: lone_piece(position, strong, Role::Rook)?,
            weak_rook: lone_piece(position, !strong, Role::Rook)?,
            strong_king: position.king(strong),
            weak_king: position.king(!strong),
        })
    }

    /// What keeps this from being the Lucena position.
    #[inline(always)]
    pub fn lucena_flaw(self) -> Option<&'static str> {
        let (pawn, king) = (self.pawn.file(), self.weak_king.file());
        if EDGE_FILES.contains(self.pawn) {
            Some("the pawn is a rook pawn")
        } else if !rank(self.strong, 7).contains(self.pawn) {
            Some("the pawn is not on the seventh rank")
        } else if self.strong_king != promotion_square(self.strong, self.pawn) {
            Some("the king does not stand in front of its pawn")
        } else if !(pawn.min(king) + 1..pawn.max(king)).contains(&self.strong_rook.file()) {
            Some("the rook does not cut the enemy king off from the pawn")
        } else {
            None
        }
    }

    /// What keeps this from being the Philidor position, if the defending king may be `slack` files off the pawn's.
    #[inline(always)]
    pub fn philidor_flaw(self, position: &Position, slack: u8) -> Option<&'static str> {
        let (weak, home) = (!self.strong, ranks(!self.strong, 1, 3));
        if home.contains(self.pawn) {
            Some("the pawn has already reached the defender's third rank")
        } else if !ranks(weak, 1, 2).contains(self.weak_king)
            || self.weak_king.file().abs_diff(self.pawn.file()) > slack
        {
            Some("the defending king does not stand in front of the pawn on its first two ranks")
        } else if !rank(weak, 3).contains(self.weak_rook) {
            Some("the defending rook is not on its third rank")
        } else if home.contains(self.strong_king) {
            Some("the attacking king has already reached the defender's third rank")
        } else if position.exchange_on(self.weak_rook, self.strong) > 0 {
            Some("the defending rook can be taken where it stands")
        } else {
            None
        }
    }
}

/// The side's lone bishop and its foremost pawn, if all its pawns are on one edge file and the enemy has no piece.
#[inline(always)]
pub fn bishop_and_rook_pawn(position: &Position, side: Color) -> Option<(Square, Square)> {
    let (bishop, pawns) = (lone_piece(position, side, Role::Bishop)?, position.pawns(side));
    let pawn = (pawns - pawns.behind(side)).single()?;
    (EDGE_FILES.contains(pawn) && position.pieces(!side).is_empty()).then_some((bishop, pawn))
}

#[inline(always)]
pub fn has_wrong_bishop(position: &Position, side: Color) -> bool {
    bishop_and_rook_pawn(position, side).is_some_and(|(bishop, pawn)| {
        let corner = promotion_square(side, pawn);
        corner.is_light() != bishop.is_light() && position.king(!side).distance(corner) <= 1
    })
}
