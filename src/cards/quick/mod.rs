//! The built-in patterns as compiled code that tells only whether each holds: no squares, no words, no allocation.
//!
//! Each card is a function of its own, so a search runs, and keeps in its cache, only the code of the cards that it asks for.

use super::pattern::board::Board;
use super::pattern::vocabulary as w;
use super::{CardId, CardSet};
use crate::chess::{Bitboard, Color, Position};
use crate::cpu::{AnyTier, Tier};
use crate::facts::{AttackMaps, Facts};
use crate::with_tier;

type Form<T> = fn(T, &Position, &AttackMaps) -> bool;

/// Makes a function of each card, the set of each group, and the table of the functions.
macro_rules! forms {
    (|$board:ident, $me:ident, $them:ident| $($set:ident {
        $($name:ident, $id:literal, $sides:literal => $form:expr;)*
    })+) => {
        $(
            $(fn $name<T: Tier>(tier: T, position: &Position, maps: &AttackMaps) -> bool {
                #[inline(always)]
                fn of_side($board: impl Board, $me: Color) -> bool {
                    let $them = !$me;
                    $form
                }
                let board = (tier, position, maps);
                tier.enter(#[inline(always)] move || of_side(board, Color::White) || ($sides == 2 && of_side(board, Color::Black)))
            })*

            pub const $set: CardSet = CardSet::of(&[$($id),*]).difference(TOO_DEAR);
        )+

        #[inline(always)]
        pub(super) fn forms<T: Tier>() -> &'static [Option<Form<T>>; CardId::COUNT] {
            &const {
                let mut forms = [None; CardId::COUNT];
                $($(forms[CardId::of($id).index().unwrap()] = Some($name as Form<T>);)*)+
                forms
            }
        }
    };
}

// Loops are macros, as a closure may lose the tier's instructions.
macro_rules! any {
    ($item:ident in $items:expr => $test:expr) => {
        'search: {
            for $item in $items {
                if $test {
                    break 'search true;
                }
            }
            false
        }
    };
}

macro_rules! fold {
    ($all:expr, $add:tt, $item:ident in $set:expr => $value:expr) => {{
        let mut all = $all;
        for $item in squares($set) {
            all $add $value;
        }
        all
    }};
}

#[allow(unused_parens, unused_variables, clippy::all, clippy::pedantic)]
#[rustfmt::skip]
mod generated;

use self::generated::forms;
pub use self::generated::{PAWNS, PLACEMENTS};

#[inline(always)]
fn squares(set: Bitboard) -> impl Iterator<Item = Bitboard> {
    set.iter().map(Bitboard::of)
}

/// These take longer than they are worth at each node, so the search counts them by their rates.
const TOO_DEAR: CardSet = CardSet::of(&[
    "cramped-position",
    "cut-off-king",
    "dominated-knight",
    "good-knight-vs-bad-bishop",
    "key-square",
    "outnumbered-king",
    "raking-bishops",
    "spare-tempo",
]);

/// Each of these takes as long as twenty others, which pays for a card in the hand but not for one that may be held.
pub const DEAR: CardSet =
    CardSet::of(&["backward-pawn", "king-queen-aligned", "loose-piece", "open-file-control", "underdefended-piece"]);

/// The cards that the search judges: [`PAWNS`] read only the pawns, and [`PLACEMENTS`] more.
pub const COVERED: CardSet = PAWNS.union(PLACEMENTS);

/// Whether the card is valid, if it has a compiled form.
#[inline]
pub(super) fn holds(card: CardId, facts: &Facts) -> Option<bool> {
    with_tier!(AnyTier::best(), |tier| holds_on(tier, card, facts.position(), facts.attack_maps()))
}

/// As [`holds`], with the maps that the cards of one position share.
#[inline(always)]
pub fn holds_on<T: Tier>(tier: T, card: CardId, position: &Position, maps: &AttackMaps) -> Option<bool> {
    Some(forms::<T>()[card.index()?]?(tier, position, maps))
}

/// The valid cards among `wanted`, as far as they are [`COVERED`].
pub fn valid(tier: AnyTier, position: &Position, wanted: CardSet) -> CardSet {
    let (cards, maps) = ((wanted & COVERED).iter(), AttackMaps::default());
    with_tier!(tier, |tier| cards.filter(|&card| holds_on(tier, card, position, &maps) == Some(true)).collect())
}
