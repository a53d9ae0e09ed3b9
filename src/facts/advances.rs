//! Pawns that march on a wing: the minority attack and the pawn storm.

use super::regions::{HALVES, WINGS, ranks};
use super::{Pawns, Shift, king};
use crate::chess::{Bitboard, Color, Position};

const MINORITY: u32 = 2;

/// Our two pawns against three on one wing.
#[derive(Clone, Copy, Debug)]
pub struct Minority {
    pawns: Pawns,
    wing: usize,
}

impl Minority {
    /// `wing` is 0 for the queenside and 1 for the kingside.
    #[inline(always)]
    pub fn on(pawns: Pawns, wing: usize) -> Option<Self> {
        let (ours, theirs) = (pawns.ours & WINGS[wing], pawns.theirs & WINGS[wing]);
        (ours.count() == MINORITY && !pawns.doubled().intersects(ours) && theirs.count() == MINORITY + 1)
            .then_some(Self { pawns, wing })
    }

    /// The enemy pawns on the wing's half-open file.
    #[inline(always)]
    pub fn targets(self) -> Bitboard {
        self.pawns.theirs & self.pawns.half_open_files() & WINGS[self.wing]
    }

    /// Our pawns on rank 4 or beyond that have a target ahead on the next file.
    #[inline(always)]
    pub fn marching(self) -> Bitboard {
        let side = self.pawns.side;
        self.pawns.ours & WINGS[self.wing] & ranks(side, 4, 7) & self.targets().beside().behind(side)
    }

    /// The square from which `pawn` attacks a target that has left home, if no pawn bars the way there.
    #[inline(always)]
    pub fn lever(self, pawn: Bitboard) -> Bitboard {
        let side = self.pawns.side;
        let barred = (self.pawns.all() & pawn.ahead(side)).onward(side);
        (pawn.onward(side) - barred) & (self.targets() & ranks(side, 1, 6)).pawn_attacks(!side)
    }

    /// Whether the pawns would leave their own king.
    #[inline(always)]
    pub fn bares_king(self, position: &Position) -> bool {
        HALVES[self.wing].contains(position.king(self.pawns.side))
    }

    /// Whether the side to move has fewer pawns and can take one back on this half of the board.
    #[inline(always)]
    pub fn is_mid_exchange(self, position: &Position) -> bool {
        let mover = position.turn();
        position.pawns(mover).count() < position.pawns(!mover).count()
            && (position.pawns(!mover) & HALVES[self.wing]).iter().any(|pawn| position.exchange_on(pawn, mover) > 0)
    }
}

#[inline(always)]
pub fn has_minority_attack(position: &Position, pawns: Pawns) -> bool {
    [0, 1].into_iter().filter_map(|wing| Minority::on(pawns, wing)).any(|minority| {
        minority.lever(minority.marching()).any()
            && !minority.bares_king(position)
            && !minority.is_mid_exchange(position)
    })
}

/// The side's pawns on rank 4 or beyond on the wing of the enemy king.
#[inline(always)]
pub fn facing_the_king(position: &Position, side: Color) -> Bitboard {
    position.pawns(side) & king::wing(position, !side) & ranks(side, 4, 7)
}

/// Those of them that no enemy pawn blocks, or that attack one.
#[inline(always)]
pub fn storming(position: &Position, side: Color) -> Bitboard {
    let pawns = Pawns::of(position, side);
    facing_the_king(position, side) - (pawns.rammed() - pawns.levers())
}
