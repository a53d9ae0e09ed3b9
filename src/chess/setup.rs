//! A position that has not been checked yet, and its defects.

use std::fmt;

use super::position::VACANT;
use super::{Bitboard, ByColor, Castling, Color, Piece, Position, Role, Square, Wing, zobrist};
use crate::cpu::Portable;

bitflags::bitflags! {
    /// What keeps a [`Setup`] from being a position.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Defects: u8 {
        const NO_WHITE_KING = 1;
        const NO_BLACK_KING = 2;
        const EXTRA_WHITE_KING = 4;
        const EXTRA_BLACK_KING = 8;
        const PAWN_ON_BACK_RANK = 16;
        const WAITING_SIDE_IN_CHECK = 32;
    }
}

impl fmt::Display for Defects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            (Self::NO_WHITE_KING, "White has no king"),
            (Self::NO_BLACK_KING, "Black has no king"),
            (Self::EXTRA_WHITE_KING, "White has more than one king"),
            (Self::EXTRA_BLACK_KING, "Black has more than one king"),
            (Self::PAWN_ON_BACK_RANK, "a pawn stands on the first or last rank"),
            (Self::WAITING_SIDE_IN_CHECK, "the side that has just moved is in check"),
        ];
        let found: Vec<_> = names.iter().filter(|(defect, _)| self.contains(*defect)).map(|(_, name)| *name).collect();
        f.write_str(&found.join(", and "))
    }
}

impl std::error::Error for Defects {}

/// Any men on any squares.
#[derive(Clone, Debug)]
pub struct Setup {
    pub board: [Option<Piece>; 64],
    pub turn: Color,
    pub castling: Castling,
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: u32,
}

impl Setup {
    pub fn empty(turn: Color) -> Self {
        Self { board: [None; 64], turn, castling: Castling::NONE, en_passant: None, halfmoves: 0, fullmoves: 1 }
    }

    pub fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::all().filter(|square| self.board[square.index()] == Some(piece)).collect()
    }

    /// Whether king and rook stand where they could castle on `wing`, in Chess960 at least.
    pub(super) fn could_castle(&self, color: Color, wing: Wing, rook: Square) -> bool {
        let home = Bitboard::rank(0).relative(color);
        let king = (self.squares_of(Role::King.of(color)) & home).first();
        (self.squares_of(Role::Rook.of(color)) & home).contains(rook)
            && king.is_some_and(|king| (rook > king) == (wing == Wing::King))
    }

    /// Whether a pawn can just have passed over `square`. A returned piece may stand where it came from.
    pub(super) fn could_have_passed(&self, square: Square) -> bool {
        let pawn = square.forward(!self.turn).and_then(|ahead| self.board[ahead.index()]);
        square.relative_rank(self.turn) == 5
            && self.board[square.index()].is_none()
            && pawn == Some(Role::Pawn.of(!self.turn))
    }

    /// Checks the setup. Castling and en passant rights that the board does not bear out are dropped.
    pub fn validate(&self) -> Result<Position, Defects> {
        let mut position = self.placed();
        let kings = |color| position.men(color, Role::King).count();
        let mut defects = Defects::empty();
        defects.set(Defects::NO_WHITE_KING, kings(Color::White) == 0);
        defects.set(Defects::NO_BLACK_KING, kings(Color::Black) == 0);
        defects.set(Defects::EXTRA_WHITE_KING, kings(Color::White) > 1);
        defects.set(Defects::EXTRA_BLACK_KING, kings(Color::Black) > 1);
        defects.set(Defects::PAWN_ON_BACK_RANK, position.by_role(Role::Pawn).intersects(Bitboard::BACK_RANKS));
        let waiting_king = position.men(!self.turn, Role::King).single();
        defects.set(
            Defects::WAITING_SIDE_IN_CHECK,
            waiting_king.is_some_and(|king| position.attackers(king, self.turn).any()),
        );
        if !defects.is_empty() {
            return Err(defects);
        }
        for (color, wing, rook) in self.castling.iter().filter(|&(c, w, rook)| self.could_castle(c, w, rook)) {
            position.castling.grant(color, wing, rook);
        }
        position.key ^= zobrist::castling(position.castling.rights);
        position.find_checks_and_pins();
        if let Some(square) = self.en_passant.filter(|&square| self.could_have_passed(square)) {
            position.offer_en_passant(Portable, square);
        }
        Ok(position)
    }

    fn placed(&self) -> Position {
        let mut position = Position {
            roles: [Bitboard::EMPTY; 6],
            colors: ByColor::default(),
            board: [VACANT; 64],
            key: self.turn.pick(0, zobrist::BLACK_TO_MOVE),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves.max(1),
            castling: Castling::NONE,
            turn: self.turn,
            passed_over: None,
            en_passant_is_legal: false,
        };
        for square in Square::all() {
            if let Some(piece) = self.board[square.index()] {
                position.put(piece, square);
            }
        }
        position
    }
}

impl Position {
    /// The position as a setup that can be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: std::array::from_fn(|index| self.piece_at(Square::new(index as u8))),
            turn: self.turn,
            castling: self.castling,
            en_passant: self.passed_over,
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves,
        }
    }

    /// The board upside down with the colours swapped. The counters stay.
    pub fn mirrored(&self) -> Self {
        let mut setup = Setup { halfmoves: self.halfmoves, fullmoves: self.fullmoves, ..Setup::empty(!self.turn) };
        for square in self.occupied() {
            setup.board[square.mirrored().index()] = self.piece_at(square).map(|man| man.role().of(!man.color()));
        }
        for (color, wing, rook) in self.castling.iter() {
            setup.castling.grant(!color, wing, rook.mirrored());
        }
        setup.en_passant = self.passed_over.map(Square::mirrored);
        setup.validate().expect("the mirror image of a valid position is valid")
    }
}
