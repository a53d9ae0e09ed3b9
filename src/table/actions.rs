//! What a person can do at the table.

use serde::Deserialize;

use super::settings::MAX_PLIES;
use super::{Gate, Ruling, Table, TableError, hear};
use crate::adviser::referee::Referee;
use crate::cards::speech::Utterance;
use crate::cards::{CardId, Judgement};
use crate::chess::{Color, san};
use crate::game::{Phase, Refusal};

/// The engine agrees to a draw when it is this far behind, in centipawns,
const LOSING: i32 = -200;
/// or when it is no further ahead than this after `LEVEL_FROM_PLY`.
const LEVEL: i32 = 25;
const LEVEL_FROM_PLY: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// In SAN or UCI form.
    Move {
        #[serde(rename = "move")]
        text: String,
    },
    Card {
        /// A card's name, or the sentence that plays it.
        card: String,
        side: Option<Color>,
        #[serde(default)]
        on: Vec<String>,
    },
    Pass,
    /// The defender grants the card.
    Accept,
    /// The defender asks for the verdict.
    Contest,
    /// Two people have seen the verdict and do not agree, so the card is lost.
    Reject,
    /// Against the engine the verdict has been read, and decides.
    Continue,
    Return {
        #[serde(rename = "return")]
        text: String,
    },
    TakeBack,
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Between two people, turns the hand of whoever is to act face up.
    Reveal,
    Sort {
        card: String,
        pile: String,
    },
    AutoSort {
        on: bool,
    },
}

impl From<Refusal> for TableError {
    fn from(refusal: Refusal) -> Self {
        Self::illegal(refusal)
    }
}

impl Table {
    /// May leave the table half changed on an error, so `Sitting` tries it on a copy.
    pub(super) fn act(&mut self, action: &Action) -> Result<(), TableError> {
        match action {
            Action::Reveal => self.revealed = Some(self.person()),
            Action::Sort { card, pile } => self.sort(self.find_card(card)?, pile)?,
            Action::AutoSort { on } => self.sort_automatically(*on)?,
            _ => {
                let offer = self.begin_event();
                self.play(action, offer)?;
                self.end_event();
            }
        }
        Ok(())
    }

    /// Clears what lasts only until the next event, and gives back the draw offer that was among it.
    pub(super) fn begin_event(&mut self) -> Option<Color> {
        self.revision += 1;
        self.notice = None;
        self.draw_offer.take()
    }

    pub(super) fn end_event(&mut self) {
        let (phase, attacker) = (self.game.phase(), self.game.attacker());
        if !matches!(phase, Phase::Contest(_)) {
            (self.ruling, self.contested) = (None, false);
        }
        self.revealed = self.revealed.filter(|&side| side == self.game.actor());
        if !self.seats[attacker].engine {
            let moved = self.game.has_cards() && !self.game.turns().is_empty();
            let addressed = self.engine().is_some();
            self.gate = moved.then(|| Gate::new(attacker, self.game.blocked(), self.game.time_trouble(), addressed));
        }
    }

    fn play(&mut self, action: &Action, offer: Option<Color>) -> Result<(), TableError> {
        if self.game.phase() == Phase::Over {
            return Err(Refusal::OutOfTurn(Phase::Over).into());
        }
        match action {
            Action::Resign => self.game.resign(self.person())?,
            Action::TakeBack => {
                self.game.take_back(self.plies_to_take_back().ok_or(Refusal::NothingToTakeBack)?)?;
                self.gate = None;
            }
            Action::OfferDraw => self.offer_draw()?,
            Action::AcceptDraw | Action::DeclineDraw if offer.is_none() => {
                return Err(TableError::illegal("no draw has been offered"));
            }
            Action::AcceptDraw => self.game.agree_draw()?,
            Action::DeclineDraw => self.notice = Some("The draw was declined.".to_owned()),
            _ if self.is_engines_turn() => return Err(TableError::illegal("it is the engine's turn")),
            Action::Move { text } => self.play_move(text)?,
            Action::Card { card, side, on } => self.offer_card(hear(&self.deck, card, *side, on)?)?,
            Action::Pass => self.game.pass()?,
            Action::Return { text } => self.game.return_piece(text.parse().map_err(TableError::bad_input)?)?,
            answer => self.answer(answer)?,
        }
        Ok(())
    }

    fn find_card(&self, text: &str) -> Result<CardId, TableError> {
        self.deck.find(text).map_err(TableError::bad_input)
    }

    fn play_move(&mut self, text: &str) -> Result<(), TableError> {
        if self.game.phase() != Phase::Move {
            return Err(Refusal::OutOfTurn(self.game.phase()).into());
        }
        if self.is_full() {
            return Err(TableError::Illegal(format!("the game has reached the limit of {MAX_PLIES} plies")));
        }
        let mv = san::parse(self.game.position(), text).map_err(TableError::illegal)?;
        Ok(self.game.play_move(mv)?)
    }

    fn offer_card(&mut self, utterance: Utterance) -> Result<(), TableError> {
        // Outside an attack the game would answer about the other hand, which would give it away.
        if self.game.phase() != Phase::Attack {
            let blocked = self.gate.as_ref().filter(|gate| !gate.allowed && self.game.phase() == Phase::Move);
            let why = blocked.map(|gate| format!(", and the last move allowed no attack: {}", gate.reason));
            return Err(TableError::Illegal(format!("a card is played right after moving{}", why.unwrap_or_default())));
        }
        let held = utterance.among(self.game.hand(self.game.attacker()).iter().copied().collect());
        let (judgement, spoken) = Referee::new().rule(self.game.history(), &held);
        self.game.play_card(judgement.card, spoken)?;
        self.take_ruling(&judgement);
        Ok(())
    }

    /// Finds the verdict on the card that is on the table, if one is.
    pub(super) fn judge_open_card(&mut self) {
        let open = self.game.turns().last().and_then(|turn| turn.cards.last());
        let Some(play) = open.filter(|_| matches!(self.game.phase(), Phase::Contest(_))) else { return };
        let judgement = Referee::new().judge(self.game.history(), play.card, &play.spoken);
        self.take_ruling(&judgement);
    }

    /// The engine contests every card.
    fn take_ruling(&mut self, judgement: &Judgement) {
        self.ruling = Some(Ruling::new(judgement, &self.deck).keeping(self.shown.take()));
        self.contested |= self.seats[self.game.actor()].engine;
    }

    fn answer(&mut self, answer: &Action) -> Result<(), TableError> {
        let Some(verdict) = self.ruling.as_ref().map(|ruling| ruling.report.verdict) else {
            return Err(TableError::illegal("no card is waiting for an answer"));
        };
        let people_decide = self.engine().is_none();
        let won = match (answer, self.contested) {
            (Action::Contest, false) => {
                self.contested = true;
                return Ok(());
            }
            (Action::Accept, false) => true,
            (_, false) => return Err(TableError::illegal("the card must be accepted or contested")),
            (Action::Accept | Action::Reject, true) if people_decide => *answer == Action::Accept,
            (_, true) if people_decide => return Err(TableError::illegal("the card must be accepted or rejected")),
            (Action::Continue, true) => verdict.is_valid(),
            (_, true) => return Err(TableError::illegal("against the engine the verdict decides: continue")),
        };
        Ok(self.game.decide(won, self.contested.then_some(verdict))?)
    }

    /// Back to just before the last move that a person made.
    pub(super) fn plies_to_take_back(&self) -> Option<usize> {
        let since = self.game.turns().iter().rev().position(|turn| !self.seats[turn.mover].engine)?;
        (self.game.phase() != Phase::Over).then_some(since + 1)
    }

    fn offer_draw(&mut self) -> Result<(), Refusal> {
        let Some(engine) = self.engine() else {
            self.draw_offer = Some(self.person());
            return Ok(());
        };
        if self.outlook <= LOSING || (self.outlook <= LEVEL && self.game.turns().len() >= LEVEL_FROM_PLY) {
            return self.game.agree_draw();
        }
        self.notice = Some(format!("{} would like to play on.", self.seats[engine].name));
        Ok(())
    }
}
