//! The built-in patterns as compiled code that tells only whether each holds: no squares, no words, no allocation.
//!
//! For the search, Black's cards are White's on the mirrored board. That halves the code, which barely fits the cache.

use super::pattern::board::Board;
use super::pattern::vocabulary as w;
use super::{BuiltInSet, CardId, CardSet};
use crate::chess::{Bitboard, ByColor, Color, Position};
use crate::cpu::{AnyTier, Tier};
use crate::facts::{Attacks, Facts};
use crate::with_tier;

/// Makes a function of each card, one that runs each group, and the set of each group.
macro_rules! forms {
    (|$board:ident, $me:ident, $them:ident| $($set:ident, $group:ident {
        $($name:ident, $id:literal, $sides:literal, $is_short:literal => $form:expr;)*
    })+) => {
        $(
            $(#[inline(always)]
            fn $name($board: impl Board, $me: Color) -> bool {
                let $them = !$me;
                $form
            })*

            pub const $set: CardSet = CardSet::of(&[$($id),*]).difference(TOO_DEAR);

            /// White's valid cards, and those of neither side if `is_first`. A short form is not worth a test of `wanted`.
            #[inline(always)]
            pub(super) fn $group(board: impl Board, is_first: bool, wanted: BuiltInSet) -> BuiltInSet {
                let mut valid = BuiltInSet::EMPTY;
                $(let place = const { CardId::of($id).place };
                if const { $set.contains(CardId::of($id)) } && ($sides == 2 || is_first) && ($is_short || wanted.contains(place)) {
                    valid.add_if(place, $name(board, Color::White));
                })*
                valid
            }
        )+

        pub(super) static FORMS: [Option<fn(&Facts) -> bool>; CardId::COUNT] = {
            let mut forms = [None; CardId::COUNT];
            $($(forms[CardId::of($id).index().unwrap()] = Some(
                (|facts| $name(facts, Color::White) || ($sides == 2 && $name(facts, Color::Black))) as fn(&Facts) -> bool
            );)*)+
            forms
        };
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

use self::generated::{FORMS, of_pawns, of_posts, of_threats};
pub use self::generated::{PAWNS, POSTS, THREATS};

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

/// The cards that the search judges: [`PAWNS`] read only the pawns, [`THREATS`] need maps of attacks, and [`POSTS`] neither.
pub const COVERED: CardSet = PAWNS.union(POSTS).union(THREATS);

/// Whether the card is valid, if it has a compiled form.
#[inline]
pub(super) fn holds(card: CardId, facts: &Facts) -> Option<bool> {
    FORMS[card.index()?].map(|form| form(facts))
}

/// The valid cards among `wanted`, as far as they are [`COVERED`].
pub fn valid(tier: AnyTier, position: &Position, wanted: CardSet) -> CardSet {
    let valid = with_tier!(tier, |tier| tier.enter(
        #[inline(always)]
        || pawns(tier, position).union(placement(tier, position, wanted.built_in()))
    ));
    wanted & valid.into()
}

/// The valid cards of [`PAWNS`].
#[inline(always)]
pub fn pawns(tier: impl Tier, position: &Position) -> BuiltInSet {
    let of_white = |position: &Position, is_first| {
        tier.enter(
            #[inline(always)]
            || of_pawns((tier, position, None), is_first, PAWNS.built_in()),
        )
    };
    of_white(position, true).union(of_white(&position.mirrored_board(), false))
}

/// The valid cards among `wanted` but for [`PAWNS`], and maybe others.
#[inline(always)]
pub fn placement(tier: impl Tier, position: &Position, wanted: BuiltInSet) -> BuiltInSet {
    if !(COVERED - PAWNS).intersects(wanted.into()) {
        return BuiltInSet::EMPTY;
    }
    let mirrored = position.mirrored_board();
    let posts = |position: &Position, is_first, wanted| {
        tier.enter(
            #[inline(always)]
            || of_posts((tier, position, None), is_first, wanted),
        )
    };
    let threats = |position: &Position, maps: &ByColor<Attacks>, is_first, wanted| {
        tier.enter(
            #[inline(always)]
            || of_threats((tier, position, Some(maps)), is_first, wanted),
        )
    };
    let mut valid = posts(position, true, wanted);
    valid = valid.union(posts(&mirrored, false, wanted.difference(valid)));
    if THREATS.intersects(wanted.into()) {
        let maps = ByColor::new(Attacks::of(tier, position, Color::White), Attacks::of(tier, position, Color::Black));
        valid = valid.union(threats(position, &maps, true, wanted));
        valid =
            valid.union(threats(&mirrored, &maps.swapped().map(|map| map.mirrored()), false, wanted.difference(valid)));
    }
    valid
}
