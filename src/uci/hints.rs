//! `CardHand`, `CardHints` and `CardSide`: the cards that are playable after their holder's move.

use std::time::{Duration, Instant};

use crate::adviser::panel::{Panel, left_out_remark};
use crate::adviser::referee::needs_proof;
use crate::cards::{CardId, CardSet};
use crate::chess::{Color, Move, san};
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
    /// None for whichever side the engine moves for.
    pub holder: Option<Color>,
}

/// The holder's move, and how long its hints may take.
pub(super) struct Occasion<'a> {
    pub view: &'a View,
    /// None if it is on the board already.
    pub mv: Option<Move>,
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

    /// Whether this side is the holder.
    pub fn are_about(&self, side: Color) -> bool {
        self.holder.is_none_or(|holder| holder == side)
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
        let (started, cards, mut view) = (Instant::now(), self.cards(), view.clone());
        if cards.is_empty() {
            return Vec::new();
        }
        if let Some(mv) = mv {
            view.history.push_move(mv);
        }
        let last = view.history.moves().next_back().map(|(before, mv)| format!("after {}", san::write(before, mv)));
        let after = match (mv, last) {
            (Some(_), Some(last)) => last,
            (None, Some(last)) => format!("now, {last}"),
            (_, None) => "now".to_owned(),
        };
        if view.history.start().needs_chess960() {
            return vec![SetupError::Chess960.to_string()];
        } else if !view.blocked().is_empty() {
            return vec![format!("no card can be played {after}: {}", view.blocked().reason())];
        }
        let has_time = || !signals.is_stopped() && time.is_none_or(|time| started.elapsed() < time);
        let mut findings = panel.judge(&view.history, &cards, &has_time);
        findings.valid.sort_by_key(|judgement| !self.hand.contains(judgement.card));
        let playable = findings.valid.iter().filter_map(|judgement| judgement.claims.first()).map(|claim| {
            let kind = if self.hand.contains(claim.card) { "card" } else { "pattern" };
            format!("{kind} {} is playable {after}: {}", claim.card, claim.phrase())
        });
        let lines: Vec<String> = playable.chain(left_out_remark(findings.left_out)).collect();
        if lines.is_empty() { vec![format!("no card fits the board {after}")] } else { lines }
    }
}
