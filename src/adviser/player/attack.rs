//! Whether to play a card now or hold it, and which.

use super::{Budget, Player, RankedReturn};
use crate::cards::CardId;
use crate::game::View;
use crate::search::cards::{Insight, Learnt};
use crate::search::{Limits, Score, Signals};

/// Two searches disagree by more the larger the score, so waiting must also be better by one part in so many of it.
const SCORE_NOISE: i32 = 8;
/// What the evaluation gives for a held card, which is lost if no later chance comes.
const UNPLAYABLE_CARD: i32 = 40;
/// With the defender's clock within this part of time trouble, there may be no later.
const LAST_CHANCE: f64 = 1.15;

/// A card, and what playing it comes to.
pub(super) struct Weighing {
    pub card: CardId,
    /// The defender's best answer.
    pub answer: RankedReturn,
    pub is_worth_playing: bool,
}

impl Player {
    /// The card to play now, if any, for the side that has just moved. `playable` is its valid cards in drawing order.
    pub fn choose_card(
        &mut self,
        view: &View,
        playable: &[CardId],
        limits: &Limits,
        signals: &Signals,
    ) -> Option<CardId> {
        if !view.blocked().is_empty() {
            return None;
        }
        if self.strength.is_limited || !self.insight.contains(Insight::TIMING) {
            return playable.first().copied();
        }
        self.weigh_attack(view, playable, limits, signals).filter(|w| w.is_worth_playing).map(|weighing| weighing.card)
    }

    pub(super) fn weigh_attack(
        &mut self,
        view: &View,
        playable: &[CardId],
        limits: &Limits,
        signals: &Signals,
    ) -> Option<Weighing> {
        // Every card buys the same return, so the one least likely to be valid again goes first.
        let learnt = Learnt::built_in();
        let card = *playable.iter().min_by(|&&a, &&b| learnt.rate(a).total_cmp(&learnt.rate(b)))?;
        let mut budget = Budget::new(limits, view.history.legal_returns().len() + 1);
        let held = self.prospects(view, self.insight);
        let waiting =
            -self.engine.search_with_cards(&held, &view.history, &budget.next(), signals, &mut |_| {}).score();
        let played = self.prospects(&spending(view, card), self.insight);
        let answer = self.rank_returns_by(&played, &view.history, &mut budget, signals).into_iter().next()?;
        let is_last_chance =
            view.clocks.is_some_and(|clocks| clocks[!view.me] <= view.time_trouble.mul_f64(LAST_CHANCE));
        let allowance = self.engine.reason_to_wait()
            + waiting.cp().abs() / SCORE_NOISE
            + if is_last_chance { UNPLAYABLE_CARD } else { 0 };
        let attacking = -answer.score;
        let is_proved = attacking.mate().is_some() || waiting.mate().is_some();
        let is_worth_playing =
            if is_proved { attacking >= waiting } else { Score::from_cp(attacking.cp() + allowance) >= waiting };
        Some(Weighing { card, answer, is_worth_playing })
    }
}

/// The view once `card` has left the hand.
pub(super) fn spending(view: &View, card: CardId) -> View {
    let hand = view.hand.iter().copied().filter(|&held| held != card).collect();
    View { hand, spent: view.spent.with(card), ..view.clone() }
}
