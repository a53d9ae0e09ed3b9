//! Colours and men.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` for White and `black` for Black.
    #[inline(always)]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// "white" or "black". `Display` writes it with a capital.
    pub fn name(self) -> &'static str {
        self.pick("white", "black")
    }

    /// Reads `white`, `black`, `w` or `b` in any letter case.
    pub fn from_name(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|c| text.eq_ignore_ascii_case(c.name()) || text.eq_ignore_ascii_case(&c.name()[..1]))
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A value for each side, White's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColor<T>(pub [T; 2]);

impl<T> ByColor<T> {
    pub const fn new(white: T, black: T) -> Self {
        Self([white, black])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self([value(Color::White), value(Color::Black)])
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ByColor<U> {
        ByColor(self.0.map(change))
    }

    pub fn swapped(mut self) -> Self {
        self.0.reverse();
        self
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self.0[color.index()]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color.index()]
    }
}

/// A kind of man, in order of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    /// What the rules call pieces: the men that can be promoted to and returned.
    pub const PIECES: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1, 3, 3, 5, 9, and 0 for the king.
    #[inline(always)]
    pub const fn points(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self.index()]
    }

    /// [`points`](Self::points) in centipawns.
    #[inline(always)]
    pub const fn value(self) -> i32 {
        [100, 300, 300, 500, 900, 0][self.index()]
    }

    #[inline(always)]
    pub const fn is_minor(self) -> bool {
        matches!(self, Self::Knight | Self::Bishop)
    }

    /// The upper-case letter.
    pub const fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }

    /// Reads a letter of either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }

    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece(self as u8 * 2 + color as u8)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A man of one colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(pub(super) u8);

impl Piece {
    pub const COUNT: usize = 12;

    #[inline(always)]
    pub const fn role(self) -> Role {
        match self.0 >> 1 {
            0 => Role::Pawn,
            1 => Role::Knight,
            2 => Role::Bishop,
            3 => Role::Rook,
            4 => Role::Queen,
            _ => Role::King,
        }
    }

    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0 & 1 == 0 { Color::White } else { Color::Black }
    }

    /// Twice the role's index, plus the colour's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter of FEN: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.role().letter();
        self.color().pick(letter, letter.to_ascii_lowercase())
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Role::from_letter(letter).map(|role| role.of(color))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
