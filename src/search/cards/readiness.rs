//! How many valid cards each side holds in a position of the tree.

use super::interpreted::Watched;
use super::prospects::{ONE_CARD, Prospects};
use crate::cards::{CardId, CardSet, quick};
use crate::chess::{ByColor, Color, Position};
use crate::cpu::{AnyTier, Tier};
use crate::facts::AttackMaps;
use crate::search::hash::{GOLDEN, SPLIT_MIX};
use crate::search::params::Params;

const MEMO_BITS: u32 = 12;

/// A number of valid cards for each side.
pub(super) type Counts = ByColor<u8>;

/// Counts that are known. An entry is a key, with the count in place of its lowest two bytes.
#[derive(Clone)]
struct Memo(Box<[u64; 1 << MEMO_BITS]>);

impl Memo {
    fn new() -> Self {
        Self(vec![u64::MAX; 1 << MEMO_BITS].try_into().expect("it has that length"))
    }

    #[inline(always)]
    fn get_or(&mut self, key: u64, count: impl FnOnce() -> u16) -> u16 {
        let entry = &mut self.0[(key >> (64 - MEMO_BITS)) as usize];
        if (*entry ^ key) >> 16 != 0 {
            *entry = key & !0xffff | u64::from(count());
        }
        *entry as u16
    }
}

/// Compiled cards, each with what it adds to the count.
#[derive(Clone)]
struct Compiled(Vec<(CardId, u16)>);

impl Compiled {
    fn of_one(cards: CardSet) -> Self {
        Self(cards.iter().map(|card| (card, 1)).collect())
    }

    /// Its count has a byte for each side.
    fn of_both(cards: ByColor<CardSet>) -> Self {
        let holders = |card| u16::from_le_bytes(cards.0.map(|cards| cards.contains(card).into()));
        Self((cards[Color::White] | cards[Color::Black]).iter().map(|card| (card, holders(card))).collect())
    }

    #[inline(always)]
    fn count(&self, tier: impl Tier, position: &Position) -> u16 {
        let (maps, mut count) = (AttackMaps::default(), 0);
        for &(card, adds) in &self.0 {
            count += adds * u16::from(quick::holds_on(tier, card, position, &maps) == Some(true));
        }
        count
    }
}

/// Counts cards. It remembers the counts of pawn structures, which seldom change, and of whole positions, to which each
/// deeper iteration comes back.
#[derive(Clone)]
pub(super) struct Readiness {
    of_pawns: Compiled,
    structures: Memo,
    /// The held cards that read more than the pawns.
    placements: ByColor<Compiled>,
    own: Watched,
    positions: Memo,
    chance: ByColor<i32>,
    /// The valid cards that are not judged in the tree, in fractions of a card, as far as the search counts on them. Among
    /// them are the opponent's placements that are valid at the root: they are many, and each is only perhaps held, so
    /// their number changes too little to be worth counting at each node.
    pub unseen: ByColor<i32>,
}

impl Readiness {
    pub fn new(prospects: &Prospects, root: &Position, params: &Params) -> Self {
        let Prospects { me, visible, chance, luck, .. } = *prospects;
        let trust = |side| if side == me { params.card_own_luck } else { params.card_other_luck };
        let mut unseen = ByColor::from_fn(|side| (luck[side] * trust(side) + ONE_CARD / 2) / ONE_CARD);
        let mut placements = visible.map(|cards| cards & quick::PLACEMENTS);
        unseen[!me] +=
            chance[!me] * quick::valid(AnyTier::best(), root, std::mem::take(&mut placements[!me])).len() as i32;
        Self {
            of_pawns: Compiled::of_both(visible.map(|cards| cards & quick::PAWNS)),
            structures: Memo::new(),
            placements: placements.map(Compiled::of_one),
            own: Watched::new(visible),
            positions: Memo::new(),
            chance,
            unseen,
        }
    }

    /// The side's valid cards that read more than the pawns.
    #[inline(always)]
    pub fn placed(&mut self, tier: impl Tier, position: &Position, side: Color) -> u8 {
        if self.placements[side].0.is_empty() && self.own.is_idle(side) {
            return 0;
        }
        // Some cards read the move number.
        let key = position.key() ^ (2 * u64::from(position.fullmoves()) + side as u64).wrapping_mul(GOLDEN);
        let count = || self.placements[side].count(tier, position) + u16::from(self.own.count(position, side));
        self.positions.get_or(key, count) as u8
    }

    /// In fractions of a card. Those `spent` earlier in the line are taken to be among the ones valid now, which errs on
    /// the safe side.
    #[inline(always)]
    pub fn count(&mut self, tier: impl Tier, position: &Position, placed: Counts, spent: Counts) -> ByColor<i16> {
        let white = position.pawns(Color::White).0.wrapping_mul(GOLDEN);
        let key = (white ^ white >> 32 ^ position.pawns(Color::Black).0.swap_bytes()).wrapping_mul(SPLIT_MIX);
        let of_pawns = ByColor(self.structures.get_or(key, || self.of_pawns.count(tier, position)).to_le_bytes());
        let ready = |side: Color| {
            let valid = i32::from(of_pawns[side] + placed[side]) * self.chance[side] + self.unseen[side];
            (valid - ONE_CARD * i32::from(spent[side])).max(0) as i16
        };
        ByColor::new(ready(Color::White), ready(Color::Black))
    }
}
