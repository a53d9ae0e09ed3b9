//! A deck's own cards inside the tree. Their patterns are interpreted, so only a few are watched.

use crate::cards::{CardId, CardSet, Kind, Pattern, own};
use crate::chess::{ByColor, Color, Position};
use crate::facts::Facts;

/// The most cards that are watched for one side. The rest count by their rates, as cards that need a proof do.
const MOST_WATCHED: usize = 6;
/// A pattern that may take more work than this would keep the search from its clock.
const MOST_WORK: u64 = 20_000;

/// The own cards that each side may hold and that the search judges.
#[derive(Clone, Debug, Default)]
pub(super) struct Watched(ByColor<Vec<Pattern>>);

impl Watched {
    /// Of these cards, those that are on the board come first, and then the commonest.
    pub fn choose(cards: CardSet, root: &Position) -> CardSet {
        let is_quick = |pattern: Pattern| pattern.kind() == Kind::Is && pattern.work() <= MOST_WORK;
        let mut quick: Vec<CardId> = cards.own().iter().filter(|card| card.pattern().is_some_and(is_quick)).collect();
        if quick.len() > MOST_WATCHED {
            let facts = Facts::new(root);
            let holds = |card: CardId| card.pattern().is_some_and(|pattern| pattern.holds(&facts));
            // Rates are positive, so their bits are in their order.
            quick.sort_by_cached_key(|&card| std::cmp::Reverse((holds(card), own::rate(card).to_bits())));
        }
        quick.into_iter().take(MOST_WATCHED).collect()
    }

    pub fn new(visible: ByColor<CardSet>) -> Self {
        Self(visible.map(|cards| cards.own().iter().filter_map(CardId::pattern).collect()))
    }

    #[inline(always)]
    pub fn is_idle(&self, side: Color) -> bool {
        self.0[side].is_empty()
    }

    /// How many of the side's are valid.
    #[inline(always)]
    pub fn count(&self, position: &Position, side: Color) -> u8 {
        if self.is_idle(side) { 0 } else { self.interpret(position, side) }
    }

    #[inline(never)]
    fn interpret(&self, position: &Position, side: Color) -> u8 {
        let facts = Facts::new(position);
        self.0[side].iter().filter(|pattern| pattern.holds(&facts)).count() as u8
    }
}
