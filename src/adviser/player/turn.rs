//! The decisions of a turn, as every front end asks for them.

use super::Player;
use crate::adviser::referee::{Referee, needs_proof};
use crate::cards::proof::NoProver;
use crate::cards::{self, CardId, CardSet};
use crate::chess::{History, Move, Return};
use crate::facts::Facts;
use crate::game::{Phase, View};
use crate::platform::Instant;
use crate::search::cards::{Insight, Learnt};
use crate::search::{Limits, Signals};

/// The parts of an attack's time that may go to proofs, and that the choice of a card gets however long those took.
const PROOF_SHARE: f64 = 0.5;
const LEAST_CHOICE_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Move(Move),
    Card(CardId),
    Pass,
    Return(Return),
}

/// Where a player gets the verdicts that need a proof.
pub trait Proofs {
    /// Judges the cards in their order until one is valid, or until `goes_on` says no.
    fn first_valid(&mut self, history: &History, cards: &[CardId], goes_on: &dyn Fn() -> bool) -> Found;
}

/// What a player has found in its hand.
#[derive(Default)]
pub struct Found {
    /// The cards that it takes to be valid. At full strength they are.
    pub cards: Vec<CardId>,
    /// How many cards it had no time for, if it found none.
    pub left_out: usize,
}

/// A proof that has begun is finished, unless the referee is cancelled.
impl Proofs for Referee {
    fn first_valid(&mut self, history: &History, cards: &[CardId], goes_on: &dyn Fn() -> bool) -> Found {
        for (index, &card) in cards.iter().enumerate() {
            if !goes_on() {
                return Found { cards: Vec::new(), left_out: cards.len() - index };
            } else if self.is_valid(history, card) {
                return Found { cards: vec![card], left_out: 0 };
            }
        }
        Found::default()
    }
}

impl Player {
    /// Whatever the game waits for. None if that is nothing that a player decides.
    pub fn decide(
        &mut self,
        phase: Phase,
        view: &View,
        proofs: &mut dyn Proofs,
        limits: &Limits,
        signals: &Signals,
    ) -> Option<Decision> {
        match phase {
            Phase::Move => self.choose_move(view, limits, signals, &mut |_| {}).best_move().map(Decision::Move),
            Phase::Attack => Some(self.attack(view, proofs, limits, signals).0.map_or(Decision::Pass, Decision::Card)),
            Phase::Return(_) => self.choose_return(view, limits, signals).map(Decision::Return),
            Phase::Contest(_) | Phase::Over => None,
        }
    }

    /// The card to play now, if any, and how many cards there was no time to judge.
    pub fn attack(
        &mut self,
        view: &View,
        proofs: &mut dyn Proofs,
        limits: &Limits,
        signals: &Signals,
    ) -> (Option<CardId>, usize) {
        let started = Instant::now();
        // Only a running clock is reason enough to pass with a hand that is not yet judged.
        let time = limits.clock.and(limits.share(PROOF_SHARE).movetime);
        let has_time = || !signals.is_stopped() && time.is_none_or(|time| started.elapsed() < time);
        let found = self.find_cards(view, proofs, &has_time);
        let (whole, least) = (limits.share(1.0), limits.share(LEAST_CHOICE_SHARE).movetime);
        let movetime = whole.movetime.map(|time| time.saturating_sub(started.elapsed())).max(least);
        (self.choose_card(view, &found.cards, &Limits { movetime, ..whole }, signals), found.left_out)
    }

    /// The cards to choose among. Every card buys the same return, so proofs are asked for only until there is one.
    pub fn find_cards(&self, view: &View, proofs: &mut dyn Proofs, goes_on: &dyn Fn() -> bool) -> Found {
        if !view.blocked().is_empty() {
            return Found::default();
        }
        let elo = self.strength.limit();
        if let Some(card) = elo.and_then(|elo| self.slip(elo, view)) {
            return Found { cards: vec![card], left_out: 0 };
        }
        let in_mind = elo.map_or_else(|| view.hand.clone(), |elo| self.cards_in_mind(elo, view));
        if elo.is_none() && self.insight.is_empty() {
            return proofs.first_valid(&view.history, &in_mind, goes_on);
        }
        let (mut slow, mut quick): (Vec<CardId>, Vec<CardId>) = in_mind.iter().partition(|&&card| needs_proof(card));
        let (facts, wanted) = (Facts::new(view.history.position()), quick.iter().copied().collect::<CardSet>());
        let valid = cards::valid_among(wanted, &view.history, &facts, &mut NoProver);
        quick.retain(|&card| valid.contains(card));
        if !quick.is_empty() {
            return Found { cards: quick, left_out: 0 };
        }
        if elo.is_none() && self.insight.contains(Insight::TIMING) {
            // The card that is least likely to be valid again is the one to spend.
            slow.sort_by(|&a, &b| Learnt::built_in().rate(a).total_cmp(&Learnt::built_in().rate(b)));
        }
        proofs.first_valid(&view.history, &slow, goes_on)
    }
}
