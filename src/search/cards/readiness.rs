//! How many valid cards each side holds in a position of the tree.

use super::interpreted::Watched;
use super::prospects::{ONE_CARD, Prospects};
use crate::cards::{BuiltInSet, CardSet, quick};
use crate::chess::{Bitboard, ByColor, Color, Position};
use crate::cpu::Tier;
use crate::search::hash::{GOLDEN, SPLIT_MIX};

const CACHE_BITS: u32 = 9;

/// Counts cards, and remembers those of the pawn structures, which seldom change.
#[derive(Clone)]
pub(super) struct Readiness {
    structures: Vec<(ByColor<Bitboard>, BuiltInSet)>,
    own: Watched,
}

impl Readiness {
    pub fn new(prospects: &Prospects) -> Self {
        let no_pawns = (ByColor::default(), quick::pawns(Bitboard::EMPTY, Bitboard::EMPTY).built_in());
        Self { structures: vec![no_pawns; 1 << CACHE_BITS], own: Watched::new(prospects.visible) }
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
        let Prospects { visible, chance, luck, .. } = prospects;
        tier.enter(
            #[inline(always)]
            || {
                let seen = |side| CardSet::from(visible[side].built_in());
                let wanted = seen(Color::White) | seen(Color::Black);
                let valid =
                    self.of_pawns(position) | quick::material(position) | quick::placement(tier, position, wanted);
                let own = self.own.count(position);
                let ready = |side| {
                    ((valid & seen(side)).len() + own[side]) as i32 * chance[side] + luck[side]
                        - ONE_CARD * i32::from(spent[side])
                };
                ByColor::new(ready(Color::White).max(0) as i16, ready(Color::Black).max(0) as i16)
            },
        )
    }

    #[inline(always)]
    fn of_pawns(&mut self, position: &Position) -> CardSet {
        let (white, black) = (position.pawns(Color::White), position.pawns(Color::Black));
        let hash = white.0.wrapping_mul(GOLDEN) ^ black.0.swap_bytes().wrapping_mul(SPLIT_MIX);
        let entry = &mut self.structures[(hash >> (64 - CACHE_BITS)) as usize];
        if entry.0 != ByColor::new(white, black) {
            *entry = (ByColor::new(white, black), quick::pawns(white, black).built_in());
        }
        entry.1.into()
    }
}
