//! The pawn structure from one side's view. Each set is a few shifts, so none is stored.

use super::regions::{self, Shift, ranks};
use crate::chess::{Bitboard, Color, Position};

const OUTPOST_FILES: Bitboard = regions::files("bcdefg");

/// Both sides' pawns, seen by `side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pawns {
    pub side: Color,
    pub ours: Bitboard,
    pub theirs: Bitboard,
}

impl Pawns {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self { side, ours: position.pawns(side), theirs: position.pawns(!side) }
    }

    /// The same pawns, seen by the enemy.
    #[inline(always)]
    pub fn enemy(self) -> Self {
        Self { side: !self.side, ours: self.theirs, theirs: self.ours }
    }

    #[inline(always)]
    pub fn all(self) -> Bitboard {
        self.ours | self.theirs
    }

    /// The squares that our pawns attack.
    #[inline(always)]
    pub fn attacks(self) -> Bitboard {
        self.ours.pawn_attacks(self.side)
    }

    /// The squares that our pawns attack, or could after advancing.
    #[inline(always)]
    pub fn reach(self) -> Bitboard {
        self.attacks().onward(self.side)
    }

    #[inline(always)]
    pub fn open_files(self) -> Bitboard {
        !self.all().whole_files()
    }

    /// Files with an enemy pawn and none of ours.
    #[inline(always)]
    pub fn half_open_files(self) -> Bitboard {
        self.theirs.whole_files() & !self.ours.whole_files()
    }

    #[inline(always)]
    pub fn isolated(self) -> Bitboard {
        self.ours & !self.ours.whole_files().beside()
    }

    /// Our pawns that stand face to face with an enemy pawn.
    #[inline(always)]
    pub fn rammed(self) -> Bitboard {
        self.ours & self.theirs.backward(self.side)
    }

    /// Our pawns that are rammed, or whose next square an enemy pawn guards and none of ours.
    #[inline(always)]
    pub fn fixed(self) -> Bitboard {
        self.ours & (self.theirs | (self.enemy().attacks() & !self.attacks())).backward(self.side)
    }

    /// Our pawns with no pawn ahead on their file.
    #[inline(always)]
    pub fn unopposed(self) -> Bitboard {
        self.ours & !self.all().behind(self.side)
    }

    #[inline(always)]
    pub fn passed(self) -> Bitboard {
        self.unopposed() & !self.enemy().reach()
    }

    /// Squares on ranks 4 to 6, files b to g, that our pawns guard and enemy pawns never can.
    #[inline(always)]
    pub fn outposts(self) -> Bitboard {
        Self::outpost_region(self.side) & self.attacks() & !self.enemy().reach() & !self.all()
    }

    #[inline(always)]
    pub fn outpost_region(side: Color) -> Bitboard {
        ranks(side, 4, 6) & OUTPOST_FILES
    }

    /// The largest groups on neighbouring files in which both sides have pawns, passed pawns left aside.
    #[inline(always)]
    pub fn main_group(self) -> Bitboard {
        let mut rest = self.all() - self.passed() - self.enemy().passed();
        let (mut main, mut most) = (Bitboard::EMPTY, 0);
        while rest.any() {
            let files = rest.whole_files().0 & Bitboard::rank(0).0;
            // Adding the lowest bit clears the first run of files.
            let run = files & !(files + (files & files.wrapping_neg()));
            let group = rest & Bitboard(run).whole_files();
            rest -= group;
            if group.intersects(self.ours) && group.intersects(self.theirs) && group.count() >= most {
                main = if group.count() > most { group } else { main | group };
                most = group.count();
            }
        }
        main
    }
}
