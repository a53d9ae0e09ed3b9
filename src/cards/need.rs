//! What a card cannot do without. The piles measure how far a game is from each need.

use super::words;
use crate::chess::{Bitboard, Color, Move, Position, Role};

/// Whose men or view are meant: those of the side that has the pattern, or its enemy's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Own,
    Enemy,
}

impl Whose {
    pub fn of(self, side: Color) -> Color {
        if self == Self::Own { side } else { !side }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Own { Self::Enemy } else { Self::Own }
    }

    /// Turns the side's view of some squares into this one, or back.
    pub(super) fn view(self, squares: Bitboard) -> Bitboard {
        squares.relative(self.of(Color::White))
    }
}

bitflags::bitflags! {
    /// Kinds of man, each at its [`Role::index`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Roles: u8 {
        const PAWN = 1;
        const PIECES = 0b1_1110;
        const ALL = 0b11_1111;
    }
}

impl Roles {
    pub const fn of(roles: &[Role]) -> Self {
        match roles {
            [] => Self::empty(),
            [first, rest @ ..] => Self::of(rest).union(Self::from_bits_retain(1 << first.index())),
        }
    }

    pub fn each(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(move |&role| self.contains(Self::of(&[role])))
    }

    pub fn on_board(self, position: &Position, side: Color) -> u32 {
        self.each().map(|role| position.men(side, role).count()).sum()
    }

    /// "two rooks", or "one knight or bishop".
    pub fn in_words(self, number: u32) -> String {
        let mut roles = self.each();
        let Some(first) = roles.next().filter(|_| self != Self::PIECES) else { return words::count(number, "piece") };
        let others = roles.map(|role| format!("{role}{}", if number > 1 { "s" } else { "" }));
        words::join(&std::iter::once(words::count(number, first.name())).chain(others).collect::<Vec<_>>(), "or")
    }
}

/// Squares are given as if their pawns were White's. For a `could` card, a pawn counts as what it may promote to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    AnyPawn,
    Pawns(Whose, u32),
    /// A pawn on each of these squares.
    PawnsOn(Whose, Bitboard),
    /// So many pawns among these squares.
    PawnsIn(Whose, u32, Bitboard),
    /// A white and a black pawn that have not passed each other.
    PawnsFacing,
    /// So many pieces of these kinds.
    Pieces(Whose, u32, Roles),
    CastlingRight(Whose),
    ThroughMove(u32),
    AfterMove(u32),
    NoEndgame,
    Endgame,
    /// No piece of any other kind on the board.
    Only(Roles),
    /// The game is not yet so many plies old, after which the card is decided.
    UndecidedUntil(usize),
    FirstMove(Move),
}

impl Need {
    /// Whether `other` is met whenever this is.
    pub(super) fn implies(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pawns(..) | Self::PawnsIn(..) | Self::PawnsOn(..), Self::AnyPawn) => true,
            (Self::Pawns(a, many), Self::Pawns(b, few)) => a == b && many >= few,
            (Self::PawnsIn(a, many, part), Self::PawnsIn(b, few, whole)) => {
                a == b && many >= few && whole.contains_all(part)
            }
            (Self::Pieces(a, many, part), Self::Pieces(b, few, whole)) => a == b && many >= few && whole.contains(part),
            _ => self == other,
        }
    }
}
