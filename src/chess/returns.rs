//! Where a captured piece may be put back.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use once_cell::sync::Lazy;

use super::{Bitboard, ByColor, Captive, Captured, Color, Position, Role, Square, StepError};

/// Five kinds of piece, each with at most twelve squares at one distance.
pub type ReturnList = arrayvec::ArrayVec<Return, 60>;

/// A piece of the side that is not to move, put back on a square. Written `N@b1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Return {
    pub role: Role,
    pub square: Square,
}

impl Return {
    pub const fn mirrored(self) -> Self {
        Self { role: self.role, square: self.square.mirrored() }
    }
}

/// For each kind of piece, its squares grouped by their distance from its starting squares, nearest first.
static RINGS: Lazy<ByColor<[Vec<Bitboard>; 5]>> = Lazy::new(|| {
    let squared = |a: Square, b: Square| a.file().abs_diff(b.file()).pow(2) + a.rank().abs_diff(b.rank()).pow(2);
    ByColor::from_fn(|color| {
        Captive::ALL.map(|kind| {
            let mut rings = BTreeMap::<_, Bitboard>::new();
            for square in kind.domain() {
                *rings.entry(kind.homes(color).iter().map(|home| squared(home, square)).min()).or_default() |= square;
            }
            rings.into_values().collect()
        })
    })
});

impl Position {
    /// The empty squares nearest to the starting squares of `owner`'s piece.
    #[inline(always)]
    pub fn return_squares(&self, owner: Color, kind: Captive) -> Bitboard {
        let free_homes = kind.homes(owner) - self.occupied();
        if free_homes.any() { free_homes } else { self.squares_near_home(owner, kind) }
    }

    fn squares_near_home(&self, owner: Color, kind: Captive) -> Bitboard {
        let rings = RINGS[owner][kind as usize].iter();
        rings.map(|&ring| ring - self.occupied()).find(|free| free.any()).unwrap_or_default()
    }

    /// Every return that the side to move may choose, cheapest piece first.
    pub fn legal_returns(&self, captured: Captured) -> ReturnList {
        let mut list = ReturnList::new();
        for kind in captured.kinds(!self.turn) {
            list.extend(
                self.return_squares(!self.turn, kind).iter().map(|square| Return { role: kind.role(), square }),
            );
        }
        list
    }
}

impl FromStr for Return {
    type Err = StepError;

    /// Also reads a lower-case letter, and a check or mate sign at the end.
    fn from_str(text: &str) -> Result<Self, StepError> {
        let read = || {
            let (letter, square) = text.trim_end_matches(['+', '#', '!', '?']).split_once('@')?;
            let role = Role::from_letter(letter.parse().ok()?).filter(|role| Role::PIECES.contains(role))?;
            Some(Self { role, square: square.parse().ok()? })
        };
        read().ok_or_else(|| StepError::UnreadableReturn(text.to_owned()))
    }
}

impl fmt::Display for Return {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.role.letter(), self.square)
    }
}

impl fmt::Debug for Return {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Return {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
