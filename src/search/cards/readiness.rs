//! How many valid cards each side holds in a position of the tree.

use super::interpreted::Watched;
use super::prospects::{ONE_CARD, Prospects};
use crate::cards::{BuiltInSet, CardSet, quick};
use crate::chess::{Bitboard, ByColor, Color, Position};
use crate::cpu::{AnyTier, Tier};
use crate::search::hash::{GOLDEN, SPLIT_MIX};
use crate::search::params::Params;

const STRUCTURE_BITS: u32 = 10;
const POSITION_BITS: u32 = 13;

/// Counts cards. It remembers those of the pawn structures, which seldom change, and the counts of whole positions,
/// to which each deeper iteration comes back.
#[derive(Clone)]
pub(super) struct Readiness {
    structures: Vec<(ByColor<Bitboard>, BuiltInSet)>,
    /// A position's key, with a byte for each side's count in place of its lowest two.
    positions: Vec<u64>,
    own: Watched,
    /// The valid cards that the search cannot see, as far as it counts on them.
    luck: ByColor<i32>,
    /// The held cards that read more than the pawns.
    placements_in_hand: BuiltInSet,
    /// How many such cards that the opponent may hold are valid at the root. They are many, and each is only perhaps
    /// held, so their number changes too little to be worth counting at each node.
    pub unseen_placements: usize,
}

impl Readiness {
    pub fn new(prospects: &Prospects, root: &Position, params: &Params) -> Self {
        let unused = (ByColor::new(Bitboard::ALL, Bitboard::ALL), CardSet::EMPTY.built_in());
        let (structures, positions) = (vec![unused; 1 << STRUCTURE_BITS], vec![0; 1 << POSITION_BITS]);
        let placements = |side: Color| prospects.visible[side] & (quick::COVERED - quick::PAWNS);
        let trust = |side| if side == prospects.me { params.card_own_luck } else { params.card_other_luck };
        Self {
            luck: ByColor::from_fn(|side| (prospects.luck[side] * trust(side) + ONE_CARD / 2) / ONE_CARD),
            structures,
            positions,
            own: Watched::new(prospects.visible),
            placements_in_hand: placements(prospects.me).built_in(),
            unseen_placements: quick::valid(AnyTier::best(), root, placements(!prospects.me)).len(),
        }
    }

    /// In fractions of a card. Those `spent` earlier in the line are taken to be among the ones valid now, which errs on
    /// the safe side.
    #[inline(always)]
    pub fn count(
        &mut self,
        tier: impl Tier,
        prospects: &Prospects,
        position: &Position,
        spent: ByColor<u8>,
    ) -> ByColor<i16> {
        // Some cards read the move number.
        let key = position.key() ^ u64::from(position.fullmoves()).wrapping_mul(GOLDEN);
        let slot = (key >> (64 - POSITION_BITS)) as usize;
        if (self.positions[slot] ^ key) >> 16 != 0 {
            let [white, black] = self.judge(tier, prospects, position).0;
            self.positions[slot] = key & !0xffff | (black << 8 | white) as u64;
        }
        let counts = self.positions[slot].to_le_bytes();
        let ready = |side: Color| {
            i32::from(counts[side.index()]) * prospects.chance[side] + self.luck[side]
                - ONE_CARD * i32::from(spent[side])
        };
        ByColor::new(ready(Color::White).max(0) as i16, ready(Color::Black).max(0) as i16)
    }

    #[inline(always)]
    fn judge(&mut self, tier: impl Tier, prospects: &Prospects, position: &Position) -> ByColor<usize> {
        tier.enter(
            #[inline(always)]
            || {
                let (me, mut counts) = (prospects.me, self.own.count(position));
                let (of_pawns, in_hand) = (self.of_pawns(tier, position), self.placements_in_hand);
                let seen = |side: Color| CardSet::from(prospects.visible[side].built_in());
                counts[me] +=
                    (CardSet::from(of_pawns.union(quick::placement(tier, position, in_hand))) & seen(me)).len();
                counts[!me] += (CardSet::from(of_pawns) & seen(!me)).len() + self.unseen_placements;
                counts
            },
        )
    }

    #[inline(always)]
    fn of_pawns(&mut self, tier: impl Tier, position: &Position) -> BuiltInSet {
        let (white, black) = (position.pawns(Color::White), position.pawns(Color::Black));
        let hash = white.0.wrapping_mul(GOLDEN) ^ black.0.swap_bytes().wrapping_mul(SPLIT_MIX);
        let entry = &mut self.structures[(hash >> (64 - STRUCTURE_BITS)) as usize];
        if entry.0 != ByColor::new(white, black) {
            *entry = (ByColor::new(white, black), quick::pawns(tier, position));
        }
        entry.1
    }
}
