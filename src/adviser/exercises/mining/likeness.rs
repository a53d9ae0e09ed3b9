//! How much one exercise repeats another.

use crate::adviser::exercises::Exercise;
use crate::chess::{Bitboard, Color, Role, Square};

/// What each repetition costs, in flaws.
const SAME_BOARD: f32 = 6.0;
const SAME_PLACE: f32 = 0.8;
const SAME_STORY: f32 = 0.4;
/// Each near miss should show another of the card's conditions.
const SAME_LACK: f32 = 1.0;
const SAME_SIDE: f32 = 0.3;

/// An exercise as its side sees it.
pub(super) struct Picture {
    men: Vec<Bitboard>,
    /// The first marked square, and where the first move ends.
    place: [Option<Square>; 2],
    /// The referee's sentence without its squares, moves and sides.
    story: Vec<String>,
    side: Option<Color>,
    is_hit: bool,
}

impl Picture {
    pub fn of(exercise: &Exercise) -> Self {
        let (position, viewer) = (exercise.position(), exercise.viewer());
        let men_of = |side: Color| Role::ALL.map(|role| position.men(side, role).relative(viewer));
        let place = [exercise.squares.first().copied(), exercise.line.first().map(|mv| mv.to())];
        let is_told = |word: &&str| {
            !word.contains(|c: char| c.is_ascii_digit() || c == '-')
                && !word.starts_with("White")
                && !word.starts_with("Black")
        };
        let is_named = |word: &&str| !exercise.is_hit() && Role::ALL.iter().any(|role| word.starts_with(role.name()));
        let words = exercise.reason.split_whitespace().filter(is_told).filter(|word| !is_named(word));
        Self {
            men: [men_of(viewer), men_of(!viewer)].concat(),
            place: place.map(|square| square.map(|square| square.relative(viewer))),
            story: words.map(str::to_owned).collect(),
            side: exercise.side,
            is_hit: exercise.is_hit(),
        }
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        let count = |men: &[Bitboard]| men.iter().map(|kind| kind.count()).sum::<u32>();
        let shared = |turn: fn(Bitboard) -> Bitboard| {
            self.men.iter().zip(&other.men).map(|(&one, &other)| (one & turn(other)).count()).sum::<u32>()
        };
        let other_wing = |men: Bitboard| Bitboard(men.0.reverse_bits()).mirrored();
        let overlap = shared(|men| men).max(shared(other_wing)) as f32 / count(&self.men).max(count(&other.men)) as f32;
        let costs = [
            (self.place == other.place, SAME_PLACE),
            (self.story == other.story, if self.is_hit { SAME_STORY } else { SAME_LACK }),
            (self.side == other.side, SAME_SIDE),
        ];
        SAME_BOARD * overlap.powi(3) + costs.iter().filter(|(is_same, _)| *is_same).map(|(_, cost)| cost).sum::<f32>()
    }
}
