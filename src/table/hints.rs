//! Help in steps, from a nudge to the answer. It uses only what the player may know.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::hand::covered;
use super::{Marks, Table, TableError, Viewer};
use crate::adviser::hints::{LAST_STEP, hint, unless_unjudged};
use crate::adviser::player::{Player, Style};
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::chess::san;
use crate::game::{Blocked, Deck, Phase, View};
use crate::search::{Limits, Signals};

const SEARCH_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    pub text: String,
    pub marks: Marks,
    /// The card to play, in the last step of a hint for an attack.
    pub card: Option<CardId>,
}

impl Hint {
    fn new(text: String, marks: Marks) -> Self {
        Self { text, marks, card: None }
    }
}

/// A player's request for help, to be answered away from the table.
pub struct Question {
    phase: Phase,
    view: View,
    deck: Deck,
}

impl Table {
    pub fn question(&self, viewer: Viewer) -> Result<Question, TableError> {
        let phase = self.game.phase();
        if !self.acts_for(viewer, self.game.actor()) || matches!(phase, Phase::Contest(_) | Phase::Over) {
            return Err(TableError::illegal("hints are for your own move, attack or return"));
        }
        Ok(Question { phase, view: self.game.view(self.holder(viewer).ok_or_else(covered)?), deck: self.deck.clone() })
    }
}

impl Question {
    pub fn steps(&self, signals: &Arc<Signals>) -> Vec<Hint> {
        let limits = Limits { movetime: Some(SEARCH_TIME), ..Limits::default() };
        match self.phase {
            Phase::Attack => self.for_attack(signals),
            Phase::Return(_) => self.for_return(&limits, signals),
            _ => self.for_move(&limits, signals),
        }
    }

    fn for_attack(&self, signals: &Arc<Signals>) -> Vec<Hint> {
        let (history, mut referee) = (&self.view.history, Referee::cancelled_by(Arc::clone(signals)));
        let judged = referee.patterns(history, self.view.hand.iter().copied().collect());
        // The same card that the adviser's steps lead to: the one that is easiest to see.
        let Some(easiest) = judged.iter().min_by_key(|judgement| (judgement.card.level(), judgement.card.kind()))
        else {
            let text = format!("None of your cards fits this board{}.", unless_unjudged(&self.view.hand));
            return vec![Hint::new(text, Marks::default())];
        };
        let nudges = (1..=LAST_STEP)
            .map(|step| hint(&judged, Blocked::empty(), step))
            .map(|hint| Hint::new(hint.text, Marks::on(hint.squares)));
        let answer = Hint {
            text: format!("Play {}. {}", self.deck.name(easiest.card), easiest.reason()),
            marks: easiest.claims.first().map(Marks::of_claim).unwrap_or_default(),
            card: Some(easiest.card),
        };
        nudges.chain([answer]).collect()
    }

    fn for_return(&self, limits: &Limits, signals: &Signals) -> Vec<Hint> {
        let Some(best) = Player::new(Style::Aware).choose_return(&self.view, limits, signals) else {
            return Vec::new();
        };
        vec![
            Hint::new(format!("Give back a {}.", best.role), Marks::default()),
            Hint::new(format!("Put the {} on {}.", best.role, best.square), Marks::on([best.square])),
        ]
    }

    fn for_move(&self, limits: &Limits, signals: &Signals) -> Vec<Hint> {
        let position = self.view.history.position();
        let report = Player::new(Style::Aware).choose_move(&self.view, limits, signals, &mut |_| {});
        let Some(mv) = report.best_move() else { return Vec::new() };
        vec![
            Hint::new(format!("Look at your {} on {}.", position.mover(mv).role(), mv.from()), Marks::on([mv.from()])),
            Hint::new(format!("Try {}.", san::write(position, mv)), Marks::default().with_arrow(Some(mv))),
        ]
    }
}
