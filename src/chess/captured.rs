//! The pieces that are off the board and can come back.

use std::fmt;
use std::str::FromStr;

use super::{Bitboard, ByColor, Color, Move, Piece, Position, Return, Role, Square};

/// A kind of captured piece. A bishop keeps the colour of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Captive {
    Knight,
    LightBishop,
    DarkBishop,
    Rook,
    Queen,
}

impl Captive {
    pub const ALL: [Self; 5] = [Self::Knight, Self::LightBishop, Self::DarkBishop, Self::Rook, Self::Queen];

    /// What a man becomes when it is taken on `square`; nothing for a pawn or king.
    #[inline(always)]
    pub const fn of(role: Role, square: Square) -> Option<Self> {
        match role {
            Role::Knight => Some(Self::Knight),
            Role::Bishop if square.is_light() => Some(Self::LightBishop),
            Role::Bishop => Some(Self::DarkBishop),
            Role::Rook => Some(Self::Rook),
            Role::Queen => Some(Self::Queen),
            Role::Pawn | Role::King => None,
        }
    }

    #[inline(always)]
    pub const fn role(self) -> Role {
        [Role::Knight, Role::Bishop, Role::Bishop, Role::Rook, Role::Queen][self as usize]
    }

    /// The squares on which it may stand.
    #[inline(always)]
    pub const fn domain(self) -> Bitboard {
        match self {
            Self::LightBishop => Bitboard::LIGHT,
            Self::DarkBishop => Bitboard::DARK,
            _ => Bitboard::ALL,
        }
    }

    /// Its starting squares in standard chess.
    #[inline(always)]
    pub fn homes(self, color: Color) -> Bitboard {
        const WHITE: [Bitboard; 4] = [
            Bitboard::from_squares(&[Square::B1, Square::G1]),
            Bitboard::from_squares(&[Square::C1, Square::F1]),
            Bitboard::from_squares(&[Square::A1, Square::H1]),
            Bitboard::of(Square::D1),
        ];
        WHITE[self.role().index() - 1].relative(color) & self.domain()
    }

    const fn suffix(self) -> &'static str {
        ["", "l", "d", "", ""][self as usize]
    }
}

/// How many pieces of each kind each side has lost. Written as `N,Bl,q,bd`, or `-` for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Captured(ByColor<[u8; 5]>);

impl Captured {
    pub const NONE: Self = Self(ByColor([[0; 5]; 2]));
    /// A side starts with fifteen men that can be taken.
    const MOST_PER_SIDE: u32 = 15;

    /// The pieces that are missing from the starting set.
    pub fn missing_from(position: &Position) -> Self {
        Self(ByColor::from_fn(|color| {
            Captive::ALL.map(|kind| {
                let present = position.men(color, kind.role()) & kind.domain();
                kind.homes(color).count().saturating_sub(present.count()) as u8
            })
        }))
    }

    #[inline(always)]
    pub fn count(&self, color: Color, kind: Captive) -> u8 {
        self.0[color][kind as usize]
    }

    #[inline(always)]
    pub fn minors(&self, color: Color) -> u8 {
        self.count(color, Captive::Knight)
            + self.count(color, Captive::LightBishop)
            + self.count(color, Captive::DarkBishop)
    }

    #[inline(always)]
    pub fn total(&self, color: Color) -> u32 {
        self.0[color].iter().map(|&count| u32::from(count)).sum()
    }

    /// Whether `color` has lost a piece that could come back.
    #[inline(always)]
    pub fn any(&self, color: Color) -> bool {
        self.0[color] != [0; 5]
    }

    /// The kinds of which `color` has lost at least one, cheapest first.
    #[inline(always)]
    pub fn kinds(self, color: Color) -> impl Iterator<Item = Captive> {
        Captive::ALL.into_iter().filter(move |&kind| self.count(color, kind) > 0)
    }

    #[inline(always)]
    pub fn add(&mut self, color: Color, kind: Captive) {
        let count = &mut self.0[color][kind as usize];
        *count = count.saturating_add(1);
    }

    /// The captured pieces once `mv` is played in `position`.
    #[inline(always)]
    pub fn after(mut self, position: &Position, mv: Move) -> Self {
        if let Some(kind) = position.victim(mv).and_then(|role| Captive::of(role, mv.to())) {
            self.add(!position.turn(), kind);
        }
        self
    }

    /// The captured pieces once `owner` has had one back.
    #[inline(always)]
    pub fn after_return(mut self, owner: Color, placement: Return) -> Self {
        if let Some(kind) = Captive::of(placement.role, placement.square) {
            let count = &mut self.0[owner][kind as usize];
            *count = count.saturating_sub(1);
        }
        self
    }

    /// The same for the mirrored board, on which light squares are dark.
    pub fn mirrored(self) -> Self {
        Self(self.0.swapped().map(|[knights, light, dark, rooks, queens]| [knights, dark, light, rooks, queens]))
    }
}

/// A list of captured pieces that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CapturedError {
    #[error("{0:?} is not a captured piece: write Q, R, N, Bl or Bd for White's, and q, r, n, bl or bd for Black's")]
    Unknown(String),
    #[error("the captured bishop {0:?} needs its square colour: {0}l for light or {0}d for dark")]
    BishopWithoutShade(String),
    #[error("{0:?} cannot be among the captured pieces: pawns and kings never return")]
    NeverReturns(String),
    #[error("{0} cannot have lost more than {most} pieces", most = Captured::MOST_PER_SIDE)]
    TooMany(Color),
}

impl FromStr for Captured {
    type Err = CapturedError;

    fn from_str(text: &str) -> Result<Self, CapturedError> {
        let mut captured = Self::NONE;
        for name in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !matches!(*name, "" | "-")) {
            let piece = name.chars().next().and_then(Piece::from_letter);
            let piece = piece.ok_or_else(|| CapturedError::Unknown(name.to_owned()))?;
            let fits = |kind: &Captive| kind.role() == piece.role() && kind.suffix().eq_ignore_ascii_case(&name[1..]);
            let kind = Captive::ALL.into_iter().find(fits).ok_or_else(|| match (piece.role(), name.len()) {
                (Role::Bishop, 1) => CapturedError::BishopWithoutShade(name.to_owned()),
                (Role::Pawn | Role::King, 1) => CapturedError::NeverReturns(name.to_owned()),
                _ => CapturedError::Unknown(name.to_owned()),
            })?;
            captured.add(piece.color(), kind);
            if captured.total(piece.color()) > Self::MOST_PER_SIDE {
                return Err(CapturedError::TooMany(piece.color()));
            }
        }
        Ok(captured)
    }
}

impl fmt::Display for Captured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Vec::new();
        for color in Color::ALL {
            for kind in Captive::ALL {
                let name = format!("{}{}", kind.role().of(color).letter(), kind.suffix());
                names.extend(std::iter::repeat_n(name, self.count(color, kind).into()));
            }
        }
        if names.is_empty() { f.write_str("-") } else { f.write_str(&names.join(",")) }
    }
}
