//! What a player can expect of both hands, from no more than a player may know.

use std::sync::Arc;

use super::interpreted::Watched;
use super::network::CardNetwork;
use super::weights::{Learnt, NETWORK_TERM, TERMS};
use crate::cards::{CardSet, quick};
use crate::chess::{ByColor, Color};
use crate::game::View;

/// Numbers of cards are kept in these fractions, since the opponent's are only expected values.
pub const ONE_CARD: i32 = 64;

bitflags::bitflags! {
    /// The parts of playing for the cards. Each can be switched off, to measure what it is worth.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Insight: u8 {
        /// Returns happen inside the search.
        const SEARCH = 1;
        /// The opponent's attacks are expected.
        const OPPONENT = 2;
        /// Cards are held back when that is better, played rarest first, and the clock is minded.
        const TIMING = 4;
        /// A return is chosen with the cards in mind.
        const RETURNS = 8;
        /// The evaluation has the learnt terms.
        const EVALUATION = 16;
    }
}

/// Both sides' chances to attack, as one of them sees it.
#[derive(Clone, Debug)]
pub struct Prospects {
    pub(super) me: Color,
    /// The cards that the search can judge: those in the hand, and those that the opponent may hold.
    pub(super) visible: ByColor<CardSet>,
    /// The chance that the side holds one of its `visible` cards, in fractions of a card.
    pub(super) chance: ByColor<i32>,
    /// The side's other cards that can be expected to be valid, in fractions of a card.
    pub(super) luck: ByColor<i32>,
    /// How many useful cards the side holds, and how many it will draw, in fractions of a card.
    pub(super) held: ByColor<i32>,
    pub(super) to_draw: ByColor<i32>,
    pub weights: [i32; TERMS],
    pub network: Option<Arc<CardNetwork>>,
}

impl Prospects {
    pub fn new(view: &View, insight: Insight) -> Self {
        let (learnt, me) = (Learnt::built_in(), view.me);
        let (hand, unseen): (CardSet, _) = (view.hand.iter().copied().collect(), view.unseen());
        let share = |cards: usize| (cards as f32 / unseen.len().max(1) as f32).min(1.0);
        let next_draw = |side: Color| view.deck_cards.min(view.draws[side].into());
        let chance = share(view.opponent_cards + next_draw(!me));
        let seen = |cards: CardSet| (cards & quick::COVERED) | Watched::choose(cards, view.history.position());
        let (seen_in_hand, seen_elsewhere) = (seen(hand), seen(unseen - quick::DEAR));
        let own_luck =
            learnt.expected_valid(hand - seen_in_hand) + share(next_draw(me)) * learnt.expected_valid(unseen);
        let other_luck = chance * learnt.expected_valid(unseen - seen_elsewhere);
        let all_draws = (usize::from(view.draws[me]) + usize::from(view.draws[!me])).max(1);
        let at_least = |cards: f32| (cards * ONE_CARD as f32).ceil() as i32;
        let useful = learnt.expected_useful(unseen);
        let to_draw =
            |side: Color| at_least(share(view.deck_cards * usize::from(view.draws[side]) / all_draws) * useful);
        let is_learnt = insight.contains(Insight::EVALUATION);
        let other_held = share(view.opponent_cards) * useful;
        let fractions = |cards: f32| (cards * ONE_CARD as f32).round() as i32;
        let mut prospects = Self {
            me,
            visible: seat(me, seen_in_hand, seen_elsewhere),
            chance: seat(me, ONE_CARD, fractions(chance)),
            luck: seat(me, fractions(own_luck), fractions(other_luck)),
            held: seat(me, at_least(learnt.expected_useful(hand)), at_least(other_held)),
            to_draw: ByColor::from_fn(to_draw),
            weights: if is_learnt { learnt.weights } else { NETWORK_ALONE },
            network: CardNetwork::built_in().filter(|_| is_learnt),
        };
        for side in Color::ALL {
            let defender_is_immune = view.clocks.is_some_and(|clocks| clocks[!side] <= view.time_trouble);
            let is_ignored = !insight.contains(Insight::SEARCH) || (side != me && !insight.contains(Insight::OPPONENT));
            if defender_is_immune || is_ignored {
                (prospects.visible[side], prospects.luck[side]) = (CardSet::EMPTY, 0);
                (prospects.held[side], prospects.to_draw[side]) = (0, 0);
            }
        }
        prospects
    }

    /// Whether no card will ever be played.
    pub(super) fn is_plain_chess(&self) -> bool {
        [self.held, self.to_draw] == [ByColor::default(); 2] && self.visible == ByColor::default()
    }
}

const NETWORK_ALONE: [i32; TERMS] = {
    let mut weights = [0; TERMS];
    weights[NETWORK_TERM] = 100;
    weights
};

fn seat<T>(me: Color, mine: T, theirs: T) -> ByColor<T> {
    let seats = ByColor::new(mine, theirs);
    if me == Color::White { seats } else { seats.swapped() }
}
