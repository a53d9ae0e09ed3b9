//! Two enemy men on one line of a line piece: the shape of every pin and skewer.

use super::worth;
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// `slider` attacks `front`, and would attack `back` without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    pub slider: Square,
    pub front: Square,
    pub back: Square,
}

impl Alignment {
    pub fn targets(self) -> Bitboard {
        Bitboard::of(self.front) | self.back
    }

    /// Whether the man behind would be lost if the one in front were gone.
    pub fn exposes_back(self, position: &Position) -> bool {
        let Some(back) = position.piece_at(self.back) else { return false };
        let occupied = position.occupied() - self.front;
        back.role() == Role::King || position.exchange_through(self.back, back.role(), !back.color(), occupied) > 0
    }

    /// Whether the man in front shields the king, or a piece that is worth more and would be lost.
    pub fn is_pin(self, position: &Position) -> bool {
        let on_file = self.front.file() == self.back.file();
        // A pawn walks along a file, so only the king's pin takes anything from it.
        let is_free = position.role_at(self.front) == Some(Role::Pawn)
            && on_file
            && position.role_at(self.back) != Some(Role::King);
        worth(position, self.back) > worth(position, self.front) && !is_free && self.exposes_back(position)
    }

    /// Whether the same men already stood so, wherever the line piece was.
    pub fn is_among(self, others: &[Self]) -> bool {
        others.iter().any(|other| (other.front, other.back) == (self.front, self.back))
    }
}

/// Every alignment that `side` has.
pub fn alignments(position: &Position, side: Color) -> Vec<Alignment> {
    let (occupied, enemies) = (position.occupied(), position.by_color(!side));
    let mut found = Vec::new();
    for slider in position.diagonal_sliders(side) | position.heavies(side) {
        let Some(piece) = position.piece_at(slider) else { continue };
        let seen = position.attacks_from(slider);
        for back in (attacks::of(piece, slider, occupied - (seen & enemies)) - seen) & enemies {
            found.extend((attacks::between(slider, back) & occupied).single().map(|front| Alignment {
                slider,
                front,
                back,
            }));
        }
    }
    found
}
