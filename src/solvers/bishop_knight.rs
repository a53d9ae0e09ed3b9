//! Bishop and knight against a bare king, solved backwards from the mates when a game gets there.
//!
//! The mate is too far for a quick search. One bitboard holds all squares of the bare king for a placing of the three
//! other men, which makes solving a matter of some hundredths of a second.

use std::mem::take;

use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// King, knight, and a bishop on one colour.
const PLACINGS: usize = 64 * 64 * 32;
/// The longest mate takes 33 moves.
const DISTANCE_BITS: usize = 6;

#[derive(Clone, Copy)]
struct Placing {
    king: Square,
    knight: Square,
    bishop: Square,
}

impl Placing {
    fn of(position: &Position, strong: Color) -> Option<Self> {
        let (knight, bishop) = (position.men(strong, Role::Knight), position.men(strong, Role::Bishop));
        let placing = Self { king: position.king(strong), knight: knight.single()?, bishop: bishop.single()? };
        (position.occupied().count() == 4).then_some(placing)
    }

    fn all(bishop_squares: Bitboard) -> impl Iterator<Item = Self> {
        Square::all().flat_map(move |king| {
            (!Bitboard::of(king)).iter().flat_map(move |knight| {
                let free = bishop_squares - Bitboard::of(king) - Bitboard::of(knight);
                free.iter().map(move |bishop| Self { king, knight, bishop })
            })
        })
    }

    fn index(self) -> usize {
        (self.king.index() * 64 + self.knight.index()) * 32 + self.bishop.index() / 2
    }

    fn men(self) -> Bitboard {
        Bitboard::of(self.king) | Bitboard::of(self.knight) | Bitboard::of(self.bishop)
    }

    fn attacked(self) -> Bitboard {
        attacks::king(self.king) | attacks::knight(self.knight) | attacks::bishop(self.bishop, self.men())
    }

    /// The placings one move away. A bare king in the bishop's way would be in check, which is ruled out later.
    fn for_each_neighbour(self, mut visit: impl FnMut(Self)) {
        let men = self.men();
        (attacks::king(self.king) - men).iter().for_each(|king| visit(Self { king, ..self }));
        (attacks::knight(self.knight) - men).iter().for_each(|knight| visit(Self { knight, ..self }));
        (attacks::bishop(self.bishop, men) - men).iter().for_each(|bishop| visit(Self { bishop, ..self }));
    }
}

/// The squares a king's step from any of these.
pub(super) fn around(squares: Bitboard) -> Bitboard {
    let row = squares | squares.beside();
    squares.beside() | row.forward(Color::White) | row.forward(Color::Black)
}

/// Each list has, for each placing, squares of the bare king.
struct Solution {
    bishop_squares: Bitboard,
    /// The stronger side is to move, and wins.
    won: Vec<Bitboard>,
    /// The bare king is to move, and loses.
    lost: Vec<Bitboard>,
    /// One move from a position that the last round found lost.
    reached: Vec<Bitboard>,
    /// The round in which a position was found lost, one list for each binary digit.
    distances: [Vec<Bitboard>; DISTANCE_BITS],
    round: usize,
    is_complete: bool,
}

impl Solution {
    fn new(bishop_squares: Bitboard) -> Self {
        let empty = || vec![Bitboard::EMPTY; PLACINGS];
        let distances = std::array::from_fn(|_| empty());
        Self { bishop_squares, won: empty(), lost: empty(), reached: empty(), distances, round: 0, is_complete: false }
    }

    /// Finds the mates that take one move more than those known.
    fn advance(&mut self) {
        let mut newly_lost = Vec::new();
        Placing::all(self.bishop_squares).for_each(|placing| {
            let (index, men) = (placing.index(), placing.men());
            let reached = take(&mut self.reached[index]) - self.won[index];
            if reached.is_empty() && self.round > 0 {
                return;
            }
            let attacked = placing.attacked();
            self.won[index] |= reached - attacked - men;
            // These include the squares of unguarded pieces, whose capture draws.
            let open = !(attacked | Bitboard::of(placing.king));
            let no_stalemate = (attacked | around(open)) - men - attacks::king(placing.king);
            let lost = no_stalemate - around(open - self.won[index]) - self.lost[index];
            newly_lost.extend(lost.any().then_some((placing, lost)));
        });
        for &(placing, lost) in &newly_lost {
            self.lost[placing.index()] |= lost;
            for bit in (0..DISTANCE_BITS).filter(|bit| self.round >> bit & 1 == 1) {
                self.distances[bit][placing.index()] |= lost;
            }
            placing.for_each_neighbour(|before| self.reached[before.index()] |= lost);
        }
        self.round += 1;
        self.is_complete = newly_lost.is_empty();
    }

    /// The moves to mate with the bare king to move, if it is known to be lost.
    fn distance(&self, position: &Position) -> Option<usize> {
        let (index, prey) = (Placing::of(position, !position.turn())?.index(), position.king(position.turn()));
        let digit = |bit: usize| usize::from(self.distances[bit][index].contains(prey)) << bit;
        self.lost[index].contains(prey).then(|| (0..DISTANCE_BITS).map(digit).sum())
    }

    fn quickest(&self, position: &Position, moves: &[Move]) -> Option<Vec<Move>> {
        let distance = |mv: Move| self.distance(&position.after(mv));
        let least = moves.iter().filter_map(|&mv| distance(mv)).min()?;
        Some(moves.iter().copied().filter(|&mv| distance(mv) == Some(least)).collect())
    }
}

/// Takes its 9 MB only when the ending arises, and keeps its work from move to move.
#[derive(Default)]
pub struct BishopKnightSolver(Option<Solution>);

impl BishopKnightSolver {
    /// Those of `moves` that mate soonest. None in another ending, in a draw, or if the time ran out first.
    pub fn quickest(&mut self, position: &Position, moves: &[Move], has_time: impl Fn() -> bool) -> Option<Vec<Move>> {
        let bishop_squares = Bitboard::shade_of(Placing::of(position, position.turn())?.bishop);
        self.0.take_if(|solution| solution.bishop_squares != bishop_squares);
        loop {
            let quickest = self.0.as_ref().and_then(|solution| solution.quickest(position, moves));
            if quickest.is_some() || !has_time() {
                return quickest;
            }
            match &mut self.0 {
                None => self.0 = Some(Solution::new(bishop_squares)),
                Some(solution) if solution.is_complete => return None,
                Some(solution) => solution.advance(),
            }
        }
    }
}
