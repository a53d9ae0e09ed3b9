//! The men of a table.

use super::MOST_MEN;
use crate::chess::{Color, Position, Role};

/// Each side's number of men of each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Material([[u8; 6]; 2]);

impl Material {
    /// White is the first side.
    pub fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|color| Role::ALL.map(|role| position.men(color, role).count() as u8)))
    }

    pub fn of_men(men: &[(Color, Role)]) -> Self {
        let count = |man| men.iter().filter(|&&other| other == man).count() as u8;
        Self(Color::ALL.map(|color| Role::ALL.map(|role| count((color, role)))))
    }

    /// Reads a file's name, such as `KRPvKR`.
    pub fn from_name(name: &str) -> Option<Self> {
        let count = |side: &str| {
            let mut counts = [0; 6];
            for letter in side.chars() {
                counts["PNBRQK".find(letter)?] += 1;
            }
            (counts[Role::King.index()] == 1).then_some(counts)
        };
        let (first, second) = name.split_once('v').filter(|_| name.len() <= MOST_MEN + 1)?;
        Some(Self([count(first)?, count(second)?]))
    }

    fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// The same whichever side is White.
    pub fn unordered(self) -> Self {
        self.max(self.swapped())
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    pub fn men(self) -> u32 {
        self.0.as_flattened().iter().map(|&count| u32::from(count)).sum()
    }

    /// How many men have no twin.
    pub fn unique_men(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count == 1)).sum()
    }

    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Role::Pawn.index()] > 0).count()
    }
}
