//! What a person can do at the table.

use serde::Deserialize;

use super::offers::Offer;
use super::settings::MAX_PLIES;
use super::{Key, Ruling, Table, TableError, Viewer, hear};
use crate::adviser::referee::Referee;
use crate::cards::speech::Utterance;
use crate::cards::{CardId, Judgement};
use crate::chess::{Color, Return, san};
use crate::game::{Phase, Refusal};

#[derive(Clone, Debug, Deserialize)]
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
    /// At a real board: a card as in `Card`, with the piece that came back for it, or with none if it was lost.
    Settle {
        card: String,
        side: Option<Color>,
        #[serde(default)]
        on: Vec<String>,
        #[serde(rename = "return")]
        placement: Option<String>,
    },
    /// At a real board, this side's flag has fallen.
    Flag {
        side: Color,
    },
    /// Takes the free seat of a game between two devices, under a key of the newcomer's choice.
    Join {
        key: Key,
        #[serde(default)]
        name: String,
    },
    TakeBack,
    AcceptTakeBack,
    DeclineTakeBack,
    /// Two people at one screen may say which of them does it. Otherwise it is whoever is to act.
    Resign {
        side: Option<Color>,
    },
    OfferDraw {
        side: Option<Color>,
    },
    AcceptDraw,
    DeclineDraw,
    /// Between two people at one screen, turns the hand of whoever is to act face up.
    Reveal,
    Conceal,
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
    pub(super) fn act(&mut self, viewer: Viewer, action: &Action) -> Result<(), TableError> {
        match action {
            Action::Join { key, name } => {
                self.begin_event();
                self.join(viewer, key, name)?;
            }
            _ if matches!(viewer, Viewer::Watcher | Viewer::Invited) => {
                return Err(TableError::Forbidden("this link is only for watching".to_owned()));
            }
            Action::Reveal => self.reveal(viewer)?,
            Action::Conceal => self.revealed = None,
            Action::Sort { card, pile } => self.sort(viewer, self.find_card(card)?, pile)?,
            Action::AutoSort { on } => self.sort_automatically(viewer, *on)?,
            _ if self.free_seat().is_some() => return Err(TableError::illegal("the other player has not joined yet")),
            _ => {
                let offer = self.begin_event();
                self.play(viewer, action, offer)?;
                // On the other device a draw offer may not have been read yet, so it outlasts its maker's turn.
                let standing =
                    offer.filter(|&offer| matches!(offer, Offer::Draw(side) if viewer == Viewer::Seat(side)));
                self.offer = self.offer.or(standing);
                self.end_event();
            }
        }
        Ok(())
    }

    /// Clears what lasts only until the next event, and gives back the offer that was among it.
    pub(super) fn begin_event(&mut self) -> Option<Offer> {
        self.revision += 1;
        self.notice = None;
        self.offer.take()
    }

    pub(super) fn end_event(&mut self) {
        let phase = self.game.phase();
        if !matches!(phase, Phase::Contest(_)) {
            (self.ruling, self.contested) = (None, false);
        }
        self.offer = self.offer.filter(|_| phase != Phase::Over);
        self.revealed = self.revealed.filter(|&side| self.alone_at_screen() == Some(side));
        self.note_gate();
    }

    /// Whether the viewer may act in this side's name.
    pub(super) fn acts_for(&self, viewer: Viewer, side: Color) -> bool {
        viewer == Viewer::Seat(side) || (viewer == Viewer::Screen && !self.seats[side].engine)
    }

    /// In whose name the viewer resigns or offers a draw.
    fn speaker(&self, viewer: Viewer, named: Option<Color>) -> Result<Color, TableError> {
        let side = named.unwrap_or(if let Viewer::Seat(side) = viewer { side } else { self.person() });
        if self.acts_for(viewer, side) { Ok(side) } else { Err(TableError::Illegal(format!("you do not play {side}"))) }
    }

    fn play(&mut self, viewer: Viewer, action: &Action, offer: Option<Offer>) -> Result<(), TableError> {
        let is_undo = matches!(action, Action::TakeBack) && self.game.is_on_paper();
        if self.game.phase() == Phase::Over && !is_undo {
            return Err(Refusal::OutOfTurn(Phase::Over).into());
        }
        match action {
            Action::Resign { side } => self.game.resign(self.speaker(viewer, *side)?)?,
            Action::TakeBack => {
                self.take_back(viewer)?;
                self.gate = None;
            }
            Action::OfferDraw { side } => self.offer_draw(self.speaker(viewer, *side)?)?,
            Action::AcceptDraw | Action::DeclineDraw => {
                let offer = offer.filter(|offer| matches!(offer, Offer::Draw(_)));
                let offer = offer.ok_or_else(|| TableError::illegal("no draw has been offered"))?;
                self.answer_offer(viewer, offer, matches!(action, Action::AcceptDraw))?;
            }
            Action::AcceptTakeBack | Action::DeclineTakeBack => {
                let offer = offer.filter(|offer| matches!(offer, Offer::TakeBack(_)));
                let offer = offer.ok_or_else(|| TableError::illegal("nobody has asked to take a move back"))?;
                self.answer_offer(viewer, offer, matches!(action, Action::AcceptTakeBack))?;
            }
            // Either player's dissent loses a contested card.
            Action::Reject => self.answer(action)?,
            _ if self.is_engines_turn() => return Err(TableError::illegal("it is the engine's turn")),
            _ if viewer == Viewer::Seat(!self.game.actor()) => return Err(TableError::illegal("it is not your turn")),
            Action::Move { text } => self.play_move(text)?,
            Action::Card { card, side, on } => self.offer_card(viewer, hear(&self.deck, card, *side, on)?)?,
            Action::Pass => self.game.pass()?,
            Action::Return { text } => self.game.return_piece(read_return(text)?)?,
            Action::Settle { card, side, on, placement } => {
                self.settle(hear(&self.deck, card, *side, on)?, placement.as_deref().map(read_return).transpose()?)?;
            }
            Action::Flag { side } => {
                self.paper_game()?;
                self.game.lose_on_time(*side)?;
            }
            answer => self.answer(answer)?,
        }
        Ok(())
    }

    fn find_card(&self, text: &str) -> Result<CardId, TableError> {
        self.deck.find(text).map_err(TableError::bad_input)
    }

    fn play_move(&mut self, text: &str) -> Result<(), TableError> {
        if !self.awaits_move() {
            return Err(Refusal::OutOfTurn(self.game.phase()).into());
        }
        self.game.make_way_for_move();
        if self.is_full() {
            return Err(TableError::Illegal(format!("the game has reached the limit of {MAX_PLIES} plies")));
        }
        let mv = san::parse(self.game.position(), text).map_err(TableError::illegal)?;
        Ok(self.game.play_move(mv)?)
    }

    fn offer_card(&mut self, viewer: Viewer, utterance: Utterance) -> Result<(), TableError> {
        // Outside an attack the game would answer about the other hand, which would give it away.
        if self.game.phase() != Phase::Attack {
            let blocked = self.gate_for(viewer).filter(|gate| !gate.allowed && self.game.phase() == Phase::Move);
            let why = blocked.map(|gate| format!(", and the last move allowed no attack: {}", gate.reason));
            return Err(TableError::Illegal(format!("a card is played right after moving{}", why.unwrap_or_default())));
        }
        let held = utterance.among(self.game.playable());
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
        self.ruling = Some(Ruling::new(judgement, self.game.history(), &self.deck).keeping(self.shown.take()));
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
            (Action::Accept | Action::Reject, true) if people_decide => matches!(answer, Action::Accept),
            (_, true) if people_decide => return Err(TableError::illegal("the card must be accepted or rejected")),
            (Action::Continue, true) => verdict.is_valid(),
            (_, true) => return Err(TableError::illegal("against the engine the verdict decides: continue")),
        };
        Ok(self.game.decide(won, self.contested.then_some(verdict))?)
    }
}

fn read_return(text: &str) -> Result<Return, TableError> {
    text.parse().map_err(TableError::bad_input)
}
