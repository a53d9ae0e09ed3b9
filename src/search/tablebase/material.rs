//! The men of a table, as its file name gives them.

use crate::chess::{Color, Position, Role};

/// Each side's number of men of each role. Either side may be White.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material(pub [[u32; 6]; 2]);

impl Material {
    /// Reads a name such as `KRPvKR`.
    pub fn from_name(name: &str) -> Option<Self> {
        let count = |side: &str| {
            let mut counts = [0; 6];
            for letter in side.chars() {
                counts["PNBRQK".find(letter)?] += 1;
            }
            (counts[Role::King.index()] == 1).then_some(counts)
        };
        let (first, second) = name.split_once('v')?;
        Some(Self([count(first)?, count(second)?]))
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn men(self) -> u32 {
        self.0.as_flattened().iter().sum()
    }

    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Role::Pawn.index()] > 0).count()
    }

    /// Whether captures and promotions can leave just these men.
    pub fn can_arise_from(self, position: &Position) -> bool {
        let can_arise = |color: Color, wanted: [u32; 6]| {
            let lacking = |role: Role| wanted[role.index()].saturating_sub(position.men(color, role).count());
            let promotions: u32 = Role::ALL.into_iter().filter(|&role| role != Role::Pawn).map(lacking).sum();
            wanted[Role::Pawn.index()] + promotions <= position.pawns(color).count()
        };
        [self, self.swapped()].iter().any(|men| can_arise(Color::White, men.0[0]) && can_arise(Color::Black, men.0[1]))
    }
}
