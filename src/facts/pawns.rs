//! The pawn structure from one side's view. Each set is a few shifts, so none is stored.

use super::regions::{self, CENTRAL_FILES, HALVES, Shift, rank, ranks};
use crate::chess::{Bitboard, Color, Position, Square};

const OUTPOST_FILES: Bitboard = regions::files("bcdefg");
const QUEEN_FILE: Bitboard = regions::files("d");
/// The left pawn of a hanging pair stands on one of these.
const HANGING_FILES: Bitboard = regions::files("cde");
const MANY_ISLANDS: u32 = 3;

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

    /// Our pawns with one of ours ahead on the file.
    #[inline(always)]
    pub fn doubled(self) -> Bitboard {
        self.ours & self.ours.behind(self.side)
    }

    /// Our pawns with two of ours ahead on the file.
    #[inline(always)]
    pub fn tripled(self) -> Bitboard {
        self.ours & self.doubled().behind(self.side)
    }

    #[inline(always)]
    pub fn isolated(self) -> Bitboard {
        self.ours & !self.ours.whole_files().beside()
    }

    /// The isolated d-pawn on rank 4 or 5 with no enemy pawn on its file.
    #[inline(always)]
    pub fn isolani(self) -> Bitboard {
        self.isolated() & QUEEN_FILE & ranks(self.side, 4, 5) & !self.theirs.whole_files()
    }

    /// Our pawns that have neighbours, all further advanced.
    #[inline(always)]
    pub fn stragglers(self) -> Bitboard {
        self.ours & !self.isolated() & !self.ours.beside().onward(self.side)
    }

    /// The stragglers that an enemy pawn would take if they advanced.
    #[inline(always)]
    pub fn held_back(self) -> Bitboard {
        self.stragglers() & !self.rammed() & self.enemy().attacks().backward(self.side)
    }

    /// The left pawn of each hanging pair.
    #[inline(always)]
    pub fn hanging(self) -> Bitboard {
        let files = self.ours.whole_files();
        let unopposed = self.ours & rank(self.side, 4) & !self.theirs.whole_files();
        unopposed & unopposed.west() & HANGING_FILES & !files.east() & !files.west().west()
    }

    /// Our pawns that a pawn defends.
    #[inline(always)]
    pub fn defended(self) -> Bitboard {
        self.ours & self.attacks()
    }

    /// Our pawns with two more behind them on one diagonal.
    #[inline(always)]
    pub fn chain_heads(self) -> Bitboard {
        let (side, ours) = (self.side, self.ours);
        let (rightward, leftward) = (ours & ours.forward(side).east(), ours & ours.forward(side).west());
        ours & (rightward.forward(side).east() | leftward.forward(side).west())
    }

    /// Our pawns on rank 4 or beyond with a neighbour abreast.
    #[inline(always)]
    pub fn phalanx(self) -> Bitboard {
        self.ours & self.ours.beside() & ranks(self.side, 4, 7)
    }

    #[inline(always)]
    pub fn islands(self) -> u32 {
        let files = self.ours.whole_files().0 as u8;
        (files & !(files << 1)).count_ones()
    }

    /// Whether we have three islands or more, and more than the enemy.
    #[inline(always)]
    pub fn has_more_islands(self) -> bool {
        self.islands() >= MANY_ISLANDS && self.islands() > self.enemy().islands()
    }

    /// Our pawns that stand face to face with an enemy pawn.
    #[inline(always)]
    pub fn rammed(self) -> Bitboard {
        self.ours & self.theirs.backward(self.side)
    }

    /// Our pawns that attack an enemy pawn.
    #[inline(always)]
    pub fn levers(self) -> Bitboard {
        self.ours & self.enemy().attacks()
    }

    /// Our pawns that are rammed, or whose next square an enemy pawn guards and none of ours.
    #[inline(always)]
    pub fn fixed(self) -> Bitboard {
        self.ours & (self.theirs | (self.enemy().attacks() & !self.attacks())).backward(self.side)
    }

    /// The fixed pawns on files c to f, which make a bishop good or bad.
    #[inline(always)]
    pub fn fixed_centre(self) -> Bitboard {
        self.fixed() & CENTRAL_FILES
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

    /// Passed pawns with another on a neighbouring file.
    #[inline(always)]
    pub fn connected_passed(self) -> Bitboard {
        let passed = self.passed();
        passed & passed.whole_files().beside()
    }

    /// The enemy pawns ahead of our pawn on the neighbouring files.
    #[inline(always)]
    pub fn sentries(self, pawn: Square) -> Bitboard {
        self.theirs & Bitboard::of(pawn).beside().ahead(self.side)
    }

    /// Our pawns level with this one or behind it on the neighbouring files.
    #[inline(always)]
    pub fn helpers(self, pawn: Square) -> Bitboard {
        self.ours & Bitboard::of(pawn).beside().onward(!self.side)
    }

    /// Our unopposed pawns, not yet passed, with as many helpers as sentries.
    #[inline(always)]
    pub fn candidates(self) -> Bitboard {
        let mut candidates = Bitboard::EMPTY;
        for pawn in self.unopposed() & self.enemy().reach() {
            if self.helpers(pawn).count() >= self.sentries(pawn).count() {
                candidates |= Bitboard::of(pawn);
            }
        }
        candidates
    }

    /// Whether we have more pawns than the enemy among these squares.
    #[inline(always)]
    pub fn outnumber(self, region: Bitboard) -> bool {
        (self.ours & region).count() > (self.theirs & region).count()
    }

    /// The halves of the board on which we have a majority.
    #[inline(always)]
    pub fn majorities(self) -> impl Iterator<Item = Bitboard> {
        HALVES.into_iter().filter(move |&half| self.outnumber(half))
    }

    /// Whether our majority on this half is all in its doubled pawns, and promises no passed pawn.
    #[inline(always)]
    pub fn is_crippled(self, half: Bitboard) -> bool {
        (self.ours & half & !self.doubled()).count() <= (self.theirs & half).count()
            && ((self.passed() | self.candidates()) & half).is_empty()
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

    /// Our pawns in the enemy half, not passed, that no pawn defends or can come to defend.
    #[inline(always)]
    pub fn stranded(self) -> Bitboard {
        let mut within_reach = self.ours;
        // A supporter stands on rank 6 at most, four steps from home.
        for _ in 0..4 {
            within_reach |= within_reach.forward(self.side) & !self.theirs;
        }
        self.ours & regions::enemy_half(self.side) & !self.passed() & !within_reach.pawn_attacks(self.side)
    }
}
