//! Bitboard forms of the `is` cards, for the search: no squares, no words, no allocation.
//!
//! A form is true only where its detector finds a valid claim for one side or the other. Those in [`EXACT`] are true
//! wherever it does; the rest leave out cases that are rare or need a long exchange.
//!
//! Everything is inlined, so that it gets the caller's instruction set. Call it from one function of each tier.

/// Defines a function that tells which of some cards are valid, and the set of those cards.
///
/// With `if WANTED`, a form is worked out only if its card is in that set.
macro_rules! forms {
    (
        $visibility:vis const $set:ident;
        fn $name:ident($($argument:ident: $type:ty),* $(,)?) if $wanted:expr;
        $($id:literal => $form:expr,)+
    ) => {
        $visibility const $set: $crate::cards::CardSet = $crate::cards::CardSet::of(&[$($id),+]);

        #[inline(always)]
        $visibility fn $name($($argument: $type),*) -> $crate::cards::CardSet {
            let mut valid = $crate::cards::CardSet::EMPTY;
            $(
                let card = const { $crate::cards::CardId::of($id) };
                if $wanted.contains(card) {
                    valid = valid.with_if(card, $form);
                }
            )+
            valid
        }
    };
}

mod balance;
mod posts;
mod structure;
mod threats;

use super::CardSet;
use crate::chess::{Bitboard, Color, Position};
use crate::cpu::Tier;
use crate::facts::Pawns;

/// The cards that depend on the pawns alone.
pub const PAWNS: CardSet = structure::OF_A_SIDE.union(structure::OF_BOTH);
/// The cards that depend only on how many men of each kind there are, and on the bishops' colours.
pub const MATERIAL: CardSet = balance::OF_A_SIDE.union(balance::OF_BOTH);
/// The cards that depend on where the pieces stand.
pub const PLACEMENT: CardSet = posts::CARDS.union(threats::CARDS);
/// The part of [`PLACEMENT`] that needs maps of attacks, and takes most of its time.
pub const THREATS: CardSet = threats::CARDS;
/// Every card that has a quick form.
pub const COVERED: CardSet = PAWNS.union(MATERIAL).union(PLACEMENT);
/// The cards whose quick form misses no valid claim.
pub const EXACT: CardSet = COVERED.difference(CardSet::of(&[
    "backward-pawn",
    "centralised-queen",
    "king-queen-aligned",
    "loose-piece",
    "open-file-control",
    "outpost",
    "underdefended-piece",
]));

/// The valid cards among `wanted`, as far as they are [`COVERED`].
#[inline(always)]
pub fn valid(tier: impl Tier, position: &Position, wanted: CardSet) -> CardSet {
    let mut valid = placement(tier, position, wanted);
    if wanted.intersects(PAWNS) {
        valid |= pawns(position.pawns(Color::White), position.pawns(Color::Black));
    }
    if wanted.intersects(MATERIAL) {
        valid |= material(position);
    }
    valid & wanted
}

/// The valid cards of [`PAWNS`].
#[inline(always)]
pub fn pawns(white: Bitboard, black: Bitboard) -> CardSet {
    let pawns = Pawns { side: Color::White, ours: white, theirs: black };
    structure::of_a_side(pawns) | structure::of_a_side(pawns.enemy()) | structure::of_both(pawns)
}

/// The valid cards of [`MATERIAL`].
#[inline(always)]
pub fn material(position: &Position) -> CardSet {
    balance::valid(position)
}

/// The valid cards of [`PLACEMENT`] that are among `wanted`. Each card that is not wanted saves its work.
#[inline(always)]
pub fn placement(tier: impl Tier, position: &Position, wanted: CardSet) -> CardSet {
    let is_endgame = crate::facts::material::is_endgame(position);
    let mut valid = posts::valid(position, is_endgame, wanted);
    if wanted.intersects(threats::CARDS) {
        valid |= threats::valid(tier, position, is_endgame, wanted);
    }
    valid
}
