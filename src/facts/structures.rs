//! Pawn formations that have a name, and the room that pawns claim.

use super::Pawns;
use super::regions::{CENTRAL_FILES, Shift, files, rank, ranks, squares};
use crate::chess::{Bitboard, Square};

/// A formation as White would have it.
#[derive(Clone, Copy, Debug)]
pub struct Formation {
    /// Each of these squares has one of our pawns.
    pub ours: Bitboard,
    pub theirs: Bitboard,
    /// One of these squares has an enemy pawn, unless there are none.
    pub theirs_one_of: Bitboard,
    /// We have no pawn on these files.
    pub our_gaps: Bitboard,
    pub their_gaps: Bitboard,
}

const NONE: Bitboard = Bitboard::EMPTY;
const ANY: Formation = Formation { ours: NONE, theirs: NONE, theirs_one_of: NONE, our_gaps: NONE, their_gaps: NONE };

pub const CLASSICAL_CENTRE: Formation = Formation { ours: squares("d4 e4"), ..ANY };
pub const STONEWALL: Formation = Formation { ours: squares("c3 d4 e3 f4"), ..ANY };
pub const CARLSBAD: Formation =
    Formation { ours: squares("d4 e3"), our_gaps: files("c"), theirs: squares("c6 d5"), their_gaps: files("e"), ..ANY };
pub const MAROCZY_BIND: Formation = Formation {
    ours: squares("c4 e4"),
    our_gaps: files("d"),
    theirs_one_of: squares("d6 d7"),
    their_gaps: files("c"),
    ..ANY
};
pub const HEDGEHOG: Formation = Formation {
    ours: squares("a3 b3 d3 e3"),
    our_gaps: files("c"),
    theirs: squares("c5"),
    their_gaps: files("d"),
    ..ANY
};

/// A lead in [`Pawns::room`] that is a space advantage.
pub const CLEAR_ROOM_LEAD: i32 = 4;
/// An outside passed pawn is this many files from the main group.
pub const OUTSIDE_FILES: u8 = 3;

impl Pawns {
    #[inline(always)]
    pub fn form(self, formation: &Formation) -> bool {
        let (ours, theirs) = (self.ours.relative(self.side), self.theirs.relative(self.side));
        ours.contains_all(formation.ours)
            && theirs.contains_all(formation.theirs)
            && (formation.theirs_one_of.is_empty() || theirs.intersects(formation.theirs_one_of))
            && !ours.intersects(formation.our_gaps)
            && !theirs.intersects(formation.their_gaps)
    }

    #[inline(always)]
    pub fn is_centre_open(self) -> bool {
        !self.all().intersects(Bitboard::CENTRE) && self.open_files().intersects(Bitboard::CENTRE)
    }

    #[inline(always)]
    pub fn is_centre_closed(self) -> bool {
        self.rammed().whole_files().contains_all(Bitboard::CENTRE)
    }

    /// Our foremost pawns on rank 4 or beyond that are not isolated, nor left hanging to a pawn in the enemy half.
    #[inline(always)]
    pub fn front_line(self) -> Bitboard {
        let hanging = self.levers() - self.defended() - rank(self.side, 4);
        (self.ours & ranks(self.side, 4, 7)) - self.doubled() - self.isolated() - hanging
    }

    /// A score for the room behind the front line. Central pawns count most, and most of all in the enemy half.
    #[inline(always)]
    pub fn room(self) -> i32 {
        let (front, fourth) = (self.front_line(), rank(self.side, 4));
        let (central, wings) = (front & CENTRAL_FILES, front - CENTRAL_FILES);
        let central_room = 2 * central.count() + 3 * (central - fourth).count();
        (central_room + wings.count() + (wings - fourth).count()) as i32
    }

    /// Whether we have three pawns, two of them in the front line.
    #[inline(always)]
    pub fn has_front(self) -> bool {
        self.front_line().more_than_one() && self.ours.count() > 2
    }

    #[inline(always)]
    pub fn has_more_room(self) -> bool {
        self.has_front() && self.room() - self.enemy().room() >= CLEAR_ROOM_LEAD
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

    /// Our passed pawns on a wing that are far from the main group, and further than any of the enemy's.
    #[inline(always)]
    pub fn outside_passed(self) -> Bitboard {
        let mut outside = self.passed() - const { files("de") };
        let mut near = if outside.any() { self.main_group().whole_files() } else { Bitboard::EMPTY };
        if near.is_empty() {
            return Bitboard::EMPTY;
        }
        let rivals = self.enemy().passed();
        let mut reach = 0;
        while reach + 1 < OUTSIDE_FILES || !near.contains_all(rivals) {
            near |= near.beside();
            outside -= near;
            reach += 1;
        }
        outside
    }

    /// The enemy pawns that could one day attack `square`.
    #[inline(always)]
    pub fn challengers(self, square: Square) -> Bitboard {
        self.theirs & Bitboard::of(square).pawn_attacks(self.side).onward(self.side)
    }
}
