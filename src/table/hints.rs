//! Help in steps, from a nudge to the answer. It uses only what the player may know.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::hand::covered;
use super::{Marks, Ruling, Table, TableError, Viewer};
use crate::adviser::hints::{LAST_STEP, hint, unless_unjudged};
use crate::adviser::player::{Player, Style, cheapest_first, danger, risk_of_attack, why_move, why_return};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, words};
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
    /// The steps for a card that the player has to accept or contest, which need no search.
    for_answer: Vec<Hint>,
}

impl Table {
    /// On another device the opponent cannot see that a hint is taken, so there they must be agreed.
    pub(super) fn gives_hints(&self) -> bool {
        self.hints.unwrap_or(!self.has_two_devices())
    }

    pub fn question(&self, viewer: Viewer) -> Result<Question, TableError> {
        let phase = self.game.phase();
        if !self.gives_hints() {
            return Err(TableError::illegal("this game is played without hints"));
        }
        if !self.acts_for(viewer, self.game.actor()) || self.contested || phase == Phase::Over {
            return Err(TableError::illegal("hints are for your own move, attack, answer or return"));
        }
        // The hint for an answer tells nothing of a hand, so that may stay face down.
        let holder = self.holder(viewer).or(self.ruling.as_ref().map(|_| self.game.actor()));
        let view = self.game.view(holder.ok_or_else(covered)?);
        Ok(Question { phase, view, deck: self.deck.clone(), for_answer: self.hints_for_answer() })
    }

    /// Between two people only a contest shows the verdict, and to both at once.
    fn hints_for_answer(&self) -> Vec<Hint> {
        let Some((Ruling { report, marks, .. }, open)) = self.ruling.as_ref().zip(self.open_card()) else {
            return Vec::new();
        };
        let idea = if report.plain.is_empty() { String::new() } else { format!(" The card's idea: {}", report.plain) };
        let nudge = Hint::new(format!("Check it on the board, and contest it if you are not sure.{idea}"), open.marks);
        let advice = if report.verdict.is_valid() { "The card is right, so accept it." } else { "Contest it." };
        let verdict = self.engine().map(|_| Hint::new(format!("{advice} {}", report.reason), marks.clone()));
        [nudge].into_iter().chain(verdict).collect()
    }
}

impl Question {
    pub fn steps(&self, signals: &Arc<Signals>) -> Vec<Hint> {
        let limits = Limits { movetime: Some(SEARCH_TIME), ..Limits::default() };
        match self.phase {
            Phase::Attack => self.for_attack(signals),
            Phase::Contest(_) => self.for_answer.clone(),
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
        let risk = risk_of_attack(history).map(|risk| format!(" {risk}")).unwrap_or_default();
        let answer = Hint {
            text: format!("Play {}. {}{risk}", self.deck.name(easiest.card), easiest.reason()),
            marks: easiest.claims.first().map(Marks::of_claim).unwrap_or_default(),
            card: Some(easiest.card),
        };
        nudges.chain([answer]).collect()
    }

    fn for_return(&self, limits: &Limits, signals: &Signals) -> Vec<Hint> {
        let mut ranked = Player::new(Style::Aware).rank_returns(&self.view, limits, signals);
        cheapest_first(&mut ranked);
        let Some(best) = ranked.first().map(|best| best.placement) else { return Vec::new() };
        let has_choice = ranked.iter().any(|other| other.placement.role != best.role);
        let piece = has_choice.then(|| Hint::new(format!("Give back a {}.", best.role), Marks::default()));
        piece
            .into_iter()
            .chain([Hint::new(why_return(&self.view.history, &ranked), Marks::on([best.square]))])
            .collect()
    }

    fn for_move(&self, limits: &Limits, signals: &Signals) -> Vec<Hint> {
        let position = self.view.history.position();
        let report = Player::new(Style::Aware).move_for_learner(&self.view, limits, signals);
        let Some(mv) = report.best_move() else { return Vec::new() };
        let mates = report.score().mate().is_some_and(|moves| moves > 0);
        let warning =
            danger(position, mv).filter(|_| !mates).map(|(text, square)| Hint::new(text, Marks::on([square])));
        let piece = Hint::new(format!("Look at your {}.", words::man(position, mv.from())), Marks::on([mv.from()]));
        let is_told = warning.as_ref().is_some_and(|warning| warning.marks.squares == [mv.from()]);
        let why = why_move(&self.view, &report.lines[0], &self.deck);
        let answer = Hint::new(format!("Try {}{why}", san::write(position, mv)), Marks::default().with_arrow(Some(mv)));
        warning.into_iter().chain((!is_told).then_some(piece)).chain([answer]).collect()
    }
}
