//! Which moves check or mate, told without playing them all.

use crate::chess::movegen::{Moves, Sink};
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks};
use crate::cpu::Portable;

/// Where the side to move checks from.
#[derive(Clone, Copy, Debug)]
pub struct Checks {
    king: Square,
    /// By the role of the man that lands there.
    squares: [Bitboard; 6],
    /// The men that uncover a check by leaving their line to the king.
    screens: Bitboard,
}

impl Checks {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let (us, occupied) = (position.turn(), position.occupied());
        let king = position.king(!us);
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let snipers = (attacks::diagonals(king) & position.diagonal_sliders(us))
            | (attacks::orthogonals(king) & position.heavies(us));
        let blockers = snipers.iter().map(|sniper| attacks::between(king, sniper) & occupied);
        Self {
            king,
            squares: [
                attacks::pawn(!us, king),
                attacks::knight(king),
                diagonal,
                straight,
                diagonal | straight,
                Bitboard::EMPTY,
            ],
            screens: blockers.filter(|blockers| !blockers.more_than_one()).collect::<Bitboard>()
                & position.by_color(us),
        }
    }

    /// Whether a legal move of that position checks.
    #[inline]
    pub fn given_by(&self, position: &Position, mv: Move) -> bool {
        if !mv.is_ordinary() {
            return position.gives_check(mv);
        }
        self.squares[position.mover(mv).role().index()].contains(mv.to())
            || (self.screens.contains(mv.from()) && !attacks::line(self.king, mv.from()).contains(mv.to()))
    }
}

/// Keeps the first mate among the moves that it is given.
struct MateFinder<'a> {
    position: &'a Position,
    checks: Checks,
    mate: Option<Move>,
}

impl Sink for MateFinder<'_> {
    #[inline]
    fn push(&mut self, mv: Move) {
        if self.mate.is_none() && self.checks.given_by(self.position, mv) && !self.position.after(mv).has_legal_move() {
            self.mate = Some(mv);
        }
    }

    #[inline]
    fn piece_moves(&mut self, from: Square, mut targets: Bitboard) {
        if !self.checks.screens.contains(from) {
            targets &= self.checks.squares[self.position.role_at(from).unwrap_or(Role::King).index()];
        }
        for to in targets {
            self.push(Move::new(from, to));
        }
    }
}

/// A move with which the side to move mates at once.
pub fn mate_in_one(position: &Position) -> Option<Move> {
    let mut finder = MateFinder { position, checks: Checks::of(position), mate: None };
    position.generate_on(Portable, Moves::All, &mut finder);
    finder.mate
}

/// A move with which the side that has just moved would mate, if it could move again.
pub fn mate_threat(position: &Position) -> Option<Move> {
    mate_in_one(&position.passed()?)
}
