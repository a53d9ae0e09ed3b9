//! A mated king and the squares around it.

use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// A checkmate, seen from one of the men that give it.
pub(super) struct Net<'a> {
    pub position: &'a Position,
    /// The side that mates.
    pub side: Color,
    pub king: Square,
    pub checker: Square,
}

impl<'a> Net<'a> {
    /// One view for each checker of a mate.
    pub fn all(position: &'a Position) -> impl Iterator<Item = Self> {
        let side = !position.turn();
        let checkers = crate::facts::regions::from_home(side, position.checkers());
        checkers.map(move |checker| Self { position, side, king: position.king(!side), checker })
    }

    pub fn ring(&self) -> Bitboard {
        attacks::king(self.king)
    }

    /// The king's own men next to it.
    pub fn walls(&self) -> Bitboard {
        self.ring() & self.position.by_color(!self.side)
    }

    /// What the man on `from` attacks, also through the king.
    pub fn covered_by(&self, from: Square) -> Bitboard {
        let occupied = self.position.occupied() - self.king;
        self.position.piece_at(from).map_or(Bitboard::EMPTY, |man| attacks::of(man, from, occupied))
    }

    /// The squares next to the king that neither its own men nor the checker deny it.
    pub fn flights(&self) -> Bitboard {
        self.ring() - self.walls() - self.covered_by(self.checker) - self.checker
    }

    /// The mating side's men of one kind, the checker aside.
    pub fn others(&self, role: Role) -> Bitboard {
        self.position.men(self.side, role) - self.checker
    }

    pub fn other_heavies(&self) -> Bitboard {
        self.position.heavies(self.side) - self.checker
    }

    /// Those of `men` that cover any of `squares`.
    pub fn covering(&self, men: Bitboard, squares: impl Into<Bitboard>) -> Bitboard {
        let squares = squares.into();
        men.iter().filter(|&man| self.covered_by(man).intersects(squares)).collect()
    }

    /// Everything that `men` cover between them.
    pub fn cover_of(&self, men: Bitboard) -> Bitboard {
        men.iter().map(|man| self.covered_by(man)).collect()
    }

    /// The men of one kind that defend the checker.
    pub fn backers(&self, role: Role) -> Bitboard {
        self.covering(self.others(role), self.checker)
    }

    pub fn all_backers(&self) -> Bitboard {
        self.position.attackers(self.checker, self.side)
    }

    pub fn is_contact(&self) -> bool {
        self.ring().contains(self.checker)
    }

    pub fn is_cornered(&self) -> bool {
        Bitboard::CORNERS.contains(self.king)
    }

    pub fn is_on_edge(&self) -> bool {
        Bitboard::EDGE.contains(self.king)
    }

    /// The whole line on which the check is given.
    pub fn check_line(&self) -> Bitboard {
        attacks::line(self.king, self.checker)
    }

    pub fn is_straight(&self) -> bool {
        attacks::orthogonals(self.king).contains(self.checker)
    }

    pub fn is_along_edge(&self) -> bool {
        self.is_straight() && Bitboard::EDGE.contains_all(self.check_line())
    }

    /// The checker touches the king, and the king has the edge at its back.
    pub fn is_face_to_face(&self) -> bool {
        let (files, ranks) = self.direction();
        self.is_contact() && self.is_straight() && self.king.offset(files, ranks).is_none()
    }

    /// One step from the checker toward the king, in files and ranks.
    pub fn direction(&self) -> (i8, i8) {
        let toward = |from: u8, to: u8| (to as i8 - from as i8).signum();
        (toward(self.checker.file(), self.king.file()), toward(self.checker.rank(), self.king.rank()))
    }

    /// The two squares at these steps from the king, if the king's own men fill both.
    pub fn walled_pair(&self, steps: [(i8, i8); 2]) -> Option<Bitboard> {
        let pair: Bitboard = steps.iter().filter_map(|&(files, ranks)| self.king.offset(files, ranks)).collect();
        Some(pair).filter(|pair| pair.more_than_one() && self.walls().contains_all(*pair))
    }
}
