//! The ways in which the board ends a game.

use std::fmt;

use super::{Bitboard, Color, Position, Role};

/// An ending that the board and its history show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Checkmate { winner: Color },
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Repetition,
}

impl Outcome {
    pub fn winner(self) -> Option<Color> {
        if let Self::Checkmate { winner } = self { Some(winner) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "the fifty-move rule",
            Self::Repetition => "threefold repetition",
        })
    }
}

impl Position {
    /// The halfmove clock at which the fifty-move rule ends the game.
    pub const FIFTY_MOVES: u32 = 100;

    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_move()
    }

    /// Bare kings, one knight in all, or only bishops, all on one colour.
    #[inline(always)]
    pub fn is_insufficient_material(&self) -> bool {
        let men = self.occupied() - self.by_role(Role::King);
        (men == self.by_role(Role::Knight) && !men.more_than_one())
            || (men == self.by_role(Role::Bishop) && is_one_shade(men))
    }

    /// Whether `color` could mate with the other side's help, which decides a fallen flag.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let own = self.by_color(color) - self.by_role(Role::King);
        if own.is_empty() {
            false
        } else if own == self.men(color, Role::Knight) && !own.more_than_one() {
            // A queen that shuts in its own king can always take the knight.
            (self.by_color(!color) - self.by_role(Role::King) - self.by_role(Role::Queen)).any()
        } else if own == self.men(color, Role::Bishop) {
            !is_one_shade(self.by_role(Role::Bishop)) || (self.by_role(Role::Pawn) | self.by_role(Role::Knight)).any()
        } else {
            true
        }
    }

    /// Every ending but repetition, which needs a [`History`](super::History). Mate comes first.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.has_legal_move() {
            Some(if self.is_check() { Outcome::Checkmate { winner: !self.turn } } else { Outcome::Stalemate })
        } else if self.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else {
            (self.halfmoves >= Self::FIFTY_MOVES).then_some(Outcome::FiftyMoves)
        }
    }
}

#[inline(always)]
fn is_one_shade(squares: Bitboard) -> bool {
    Bitboard::LIGHT.contains_all(squares) || Bitboard::DARK.contains_all(squares)
}
