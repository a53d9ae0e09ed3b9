//! The order in which the mate solver and the count of material try moves.

use arrayvec::ArrayVec;

use super::checks::Checks;
use crate::chess::movegen::{Moves, Sink};
use crate::chess::{MAX_MOVES, Move, Piece, Position, Role};
use crate::cpu::Portable;

pub const MAX_PLY: usize = 64;

const HINTED: i32 = 30_000;
const GOOD_CAPTURE: i32 = 20_000;
const KILLER: i32 = 15_000;
const CHECK: i32 = 12_000;
const BAD_CAPTURE: i32 = 10_000;
const MOST_HISTORY: i32 = 8_000;

/// Which quiet moves have worked so far in this search.
pub struct Experience {
    killers: [[Move; 2]; MAX_PLY],
    history: [[i16; 64]; Piece::COUNT],
}

impl Default for Experience {
    fn default() -> Self {
        Self { killers: [[Move::NULL; 2]; MAX_PLY], history: [[0; 64]; Piece::COUNT] }
    }
}

impl Experience {
    pub fn reward(&mut self, position: &Position, mv: Move, ply: usize, depth: i32) {
        if self.killers[ply][0] != mv {
            self.killers[ply] = [mv, self.killers[ply][0]];
        }
        let history = &mut self.history[position.mover(mv).index()][mv.to().index()];
        *history = (i32::from(*history) + depth * depth).min(MOST_HISTORY) as i16;
    }

    fn rank(&self, position: &Position, mv: Move, ply: usize, checks: &Checks) -> i32 {
        let gain = gain(position, mv);
        if gain > 0 {
            let sound = position.gains_at_least_on(Portable, mv, 0);
            let class = if sound { GOOD_CAPTURE } else { BAD_CAPTURE };
            class + gain - position.mover(mv).role().index() as i32
        } else if self.killers[ply].contains(&mv) {
            KILLER + i32::from(self.killers[ply][0] == mv)
        } else if checks.given_by(position, mv) {
            CHECK
        } else {
            i32::from(self.history[position.mover(mv).index()][mv.to().index()])
        }
    }
}

/// The material that a move takes or makes.
#[inline]
pub fn gain(position: &Position, mv: Move) -> i32 {
    position.victim(mv).map_or(0, Role::value) + mv.promotion().map_or(0, |role| role.value() - Role::Pawn.value())
}

/// Moves with their ranks in the upper half, handed out best first.
#[derive(Default)]
pub struct Queue(ArrayVec<u32, MAX_MOVES>);

impl Sink for Queue {
    #[inline]
    fn push(&mut self, mv: Move) {
        self.0.push(u32::from(mv.to_bits()));
    }
}

impl Queue {
    #[inline]
    pub fn fill(&mut self, position: &Position, which: Moves) {
        position.generate_on(Portable, which, self);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Ranks every move, and drops those without a rank.
    #[inline]
    pub fn rank(&mut self, mut rank: impl FnMut(Move) -> Option<i32>) {
        self.0.retain(|entry| rank(Move::from_bits(*entry as u16)).map(|rank| *entry |= (rank as u32) << 16).is_some());
    }

    /// The ranking of the main search, where `hint` goes first.
    #[inline]
    pub fn rank_by_experience(
        &mut self,
        position: &Position,
        experience: &Experience,
        (hint, ply): (Move, usize),
        mut wanted: impl FnMut(Move, &Checks) -> bool,
    ) {
        let checks = Checks::of(position);
        self.rank(|mv| {
            wanted(mv, &checks).then(|| if mv == hint { HINTED } else { experience.rank(position, mv, ply, &checks) })
        });
    }

    #[inline]
    pub fn take_best(&mut self) -> Option<Move> {
        let best = *self.0.iter().max()?;
        let place = self.0.iter().position(|&entry| entry == best)?;
        Some(Move::from_bits(self.0.swap_remove(place) as u16))
    }
}
