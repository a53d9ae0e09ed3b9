//! `CardHand` and `CardHints`: the cards that are playable after the engine's move.

use std::time::{Duration, Instant};

use crate::adviser::panel::{Panel, needs_proof};
use crate::cards::{CardId, CardSet};
use crate::chess::{Move, san};
use crate::game::{Deck, SetupError, View};
use crate::search::{Limits, Signals};

/// The part of a move's time that goes to proofs.
const SHARE: f64 = 0.25;
/// What is kept of that for wording the hints.
const ANSWER_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Hints {
    /// It also keeps the own cards known that the jobs before the next deck name.
    deck: Deck,
    pub hand: CardSet,
    pub of_every_card: bool,
}

/// The engine's move, and how long its hints may take.
pub(super) struct Occasion<'a> {
    pub view: &'a View,
    pub mv: Move,
    pub time: Option<Duration>,
    pub signals: &'a Signals,
}

impl Hints {
    /// The hand keeps the cards whose ids the new deck knows.
    pub fn change_deck(&mut self, deck: Deck) {
        self.hand = self.hand.iter().filter_map(|card| deck.own_cards().by_id(&card.id())).collect();
        self.deck = deck;
    }

    /// The hand first.
    fn cards(&self) -> Vec<CardId> {
        let others = if self.of_every_card { self.deck.cards().difference(self.hand) } else { CardSet::EMPTY };
        self.hand.iter().chain(others.iter()).collect()
    }

    pub fn are_wanted(&self) -> bool {
        self.of_every_card || !self.hand.is_empty()
    }

    /// Takes the time for proofs out of the search's limits. None if there is no limit on time.
    pub fn reserve(&self, limits: &mut Limits, overhead: Duration) -> Option<Duration> {
        if !self.cards().into_iter().any(needs_proof) {
            return None;
        }
        let mut usable = limits.clone();
        usable.clock.iter_mut().for_each(|clock| clock.remaining = clock.remaining.saturating_sub(overhead));
        let clock_times = limits.clock.iter_mut().flat_map(|clock| [&mut clock.remaining, &mut clock.increment]);
        for time in limits.movetime.iter_mut().chain(clock_times) {
            *time = time.mul_f64(1.0 - SHARE);
        }
        usable.share(SHARE).movetime.map(|time| time.saturating_sub(ANSWER_TIME))
    }

    /// What to tell the user, line by line.
    pub fn lines(&self, panel: &mut Panel, occasion: &Occasion) -> Vec<String> {
        let &Occasion { view, mv, time, signals } = occasion;
        let started = Instant::now();
        let after = format!("after {}", san::write(view.history.position(), mv));
        let mut view = view.clone();
        view.history.push_move(mv);
        if view.history.start().needs_chess960() {
            return vec![SetupError::Chess960.to_string()];
        } else if !view.blocked().is_empty() {
            return vec![format!("no card can be played {after}: {}", view.blocked().reason())];
        }
        let has_time = || !signals.is_stopped() && time.is_none_or(|time| started.elapsed() < time);
        let mut findings = panel.judge(&view.history, &self.cards(), |_| has_time());
        findings.valid.sort_by_key(|judgement| !self.hand.contains(judgement.card));
        let playable = findings.valid.iter().filter_map(|judgement| judgement.claims.first()).map(|claim| {
            let kind = if self.hand.contains(claim.card) { "card" } else { "pattern" };
            format!("{kind} {} is playable {after}: {}", claim.card, claim.phrase())
        });
        let lines: Vec<String> = playable.chain(findings.left_out_remark()).collect();
        if lines.is_empty() { vec![format!("no card fits the board {after}")] } else { lines }
    }
}
