//! The table as the person in front of it may see it. No hidden card is in here.

use std::collections::BTreeMap;

use serde::Serialize;

use super::access::Keys;
use super::frames::letters;
use super::settings::MAX_PLIES;
use super::{Frame, Gate, Hand, Marks, Ruling, Table, Viewer};
use crate::cards::CardId;
use crate::chess::{Color, Move, Return};
use crate::game::{CardResult, Phase};

/// What the table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Move,
    Attack,
    /// The defender accepts or contests the card.
    Answer,
    /// The verdict on a contested card is shown.
    Verdict,
    Return,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Engine,
    OneScreen,
    TwoDevices,
    Paper,
}

#[derive(Clone, Debug, Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of the JSON")]
pub struct Snapshot {
    pub revision: u64,
    pub mode: Mode,
    /// The side that the viewer plays, unless they play both or neither.
    pub you: Option<Color>,
    /// Between two devices, the seat that nobody has taken yet.
    pub free_seat: Option<Color>,
    /// Whether the viewer may take it.
    pub invited: bool,
    pub keys: Keys,
    pub phase: Stage,
    pub actor: Option<Color>,
    pub thinking: bool,
    /// Whose clock runs.
    pub running: Option<Color>,
    pub players: BTreeMap<Color, PlayerState>,
    pub frames: Vec<Frame>,
    pub moves: Vec<Move>,
    pub returns: Vec<Return>,
    pub attack: Option<Gate>,
    pub hand: Option<Hand>,
    pub spent: Vec<CardId>,
    pub deck_cards: usize,
    /// The cards to which the deck gives its own name or phrase, and those that it defines.
    pub texts: BTreeMap<CardId, OwnText>,
    pub claim: Option<OpenCard>,
    pub draw_offer: Option<Color>,
    pub take_back_offer: Option<Color>,
    pub can_take_back: bool,
    /// Whether the game is played with hints.
    pub hints: bool,
    /// Whether a hand that lies face down may be turned up now.
    pub can_reveal: bool,
    pub notice: Option<String>,
    pub result: Option<GameResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerState {
    pub name: String,
    pub engine: bool,
    pub elo: Option<u32>,
    pub cards: usize,
    pub draws: u8,
    /// This side's pieces that could come back.
    pub captured: Vec<char>,
    pub material: i32,
    pub clock_ms: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct OwnText {
    name: String,
    phrase: String,
}

/// The card on the table.
#[derive(Clone, Debug, Serialize)]
pub struct OpenCard {
    pub card: CardId,
    pub attacker: Color,
    pub phrase: String,
    /// The phrase is the one on the card, which nobody has adapted to the board.
    pub printed: bool,
    pub marks: Marks,
    /// Once the card is contested.
    pub ruling: Option<Ruling>,
}

#[derive(Clone, Debug, Serialize)]
pub struct GameResult {
    pub score: &'static str,
    pub text: String,
    pub winner: Option<Color>,
}

impl Table {
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        let (game, stage, thinking) = (&self.game, self.stage(), self.is_engines_turn());
        let may_act = self.acts_for(viewer, game.actor()) && !self.is_full() && self.free_seat().is_none();
        let full = self.is_full().then(|| format!("The game has reached the limit of {MAX_PLIES} plies."));
        Snapshot {
            revision: self.revision,
            mode: self.mode(),
            you: self.addressed(viewer),
            free_seat: self.free_seat(),
            invited: viewer == Viewer::Invited,
            keys: self.keys_for(viewer),
            phase: stage,
            actor: (stage != Stage::Over).then(|| game.actor()),
            thinking,
            running: self.running_clock(),
            players: Color::ALL.into_iter().map(|side| (side, self.player_state(side))).collect(),
            frames: Frame::of_game(game),
            moves: if may_act && self.awaits_move() { game.position().legal_moves().to_vec() } else { Vec::new() },
            returns: if may_act && stage == Stage::Return {
                game.history().legal_returns().to_vec()
            } else {
                Vec::new()
            },
            attack: self.gate_for(viewer),
            hand: self.visible_hand(viewer),
            spent: game.spent().iter().collect(),
            deck_cards: game.deck_cards(),
            texts: self.deck.cards().iter().filter_map(|card| Some((card, self.own_text(card)?))).collect(),
            claim: self.open_card(),
            draw_offer: self.draw_offer(),
            take_back_offer: self.take_back_offer(),
            can_take_back: self.can_take_back(viewer),
            hints: self.gives_hints(),
            can_reveal: viewer == Viewer::Screen && self.holder(viewer).is_none() && self.alone_at_screen().is_some(),
            notice: self.notice.clone().or(full).or_else(|| self.news(viewer)),
            result: game.ending().map(|ending| GameResult {
                score: ending.result().as_str(),
                text: ending.to_string(),
                winner: ending.winner,
            }),
        }
    }

    pub fn mode(&self) -> Mode {
        match self.engine() {
            Some(_) => Mode::Engine,
            None if self.game.is_on_paper() => Mode::Paper,
            None if self.has_two_devices() => Mode::TwoDevices,
            None => Mode::OneScreen,
        }
    }

    fn stage(&self) -> Stage {
        match self.game.phase() {
            Phase::Move => Stage::Move,
            Phase::Attack => Stage::Attack,
            Phase::Contest(_) if self.contested => Stage::Verdict,
            Phase::Contest(_) => Stage::Answer,
            Phase::Return(_) => Stage::Return,
            Phase::Over => Stage::Over,
        }
    }

    fn player_state(&self, side: Color) -> PlayerState {
        let seat = &self.seats[side];
        PlayerState {
            name: seat.name.clone(),
            engine: seat.engine,
            elo: seat.elo,
            cards: self.game.hand(side).len(),
            draws: seat.draws,
            captured: letters(&self.game.history().captured(), side).collect(),
            material: self.game.position().material(side),
            clock_ms: self.game.clock(side).map(|time| time.as_millis() as u64),
        }
    }

    fn own_text(&self, card: CardId) -> Option<OwnText> {
        let (name, phrase) = (self.deck.name(card), self.deck.phrase(card));
        (card.is_own() || name != card.name() || phrase.is_some())
            .then(|| OwnText { name: name.into_owned(), phrase: phrase.unwrap_or(&card.text().phrase).to_owned() })
    }

    /// Until the card is contested, it shows only what its player said and pointed at, and so nothing of the verdict.
    pub(super) fn open_card(&self) -> Option<OpenCard> {
        let (ruling, play) = (self.ruling.as_ref()?, self.game.turns().last()?.cards.last()?);
        let (card, attacker) = (play.card, self.game.attacker());
        // The engine says and points at the claim that it has in mind, be it true or a near miss.
        let by_engine = self.seats[attacker].engine && !ruling.report.claims.is_empty();
        let said = play.spoken.said.as_ref().or(by_engine.then_some(&ruling.report.phrase));
        let shows_claim = (by_engine || self.contested) && !ruling.marks.squares.is_empty();
        Some(OpenCard {
            card,
            attacker,
            phrase: said
                .map_or_else(|| self.deck.phrase(card).unwrap_or(&card.text().phrase).to_owned(), String::clone),
            printed: said.is_none(),
            marks: if shows_claim { ruling.marks.clone() } else { Marks::on(play.spoken.on.iter().copied()) },
            ruling: self.contested.then(|| ruling.clone()),
        })
    }

    /// What became of the last card, until a person has moved again.
    fn news(&self, viewer: Viewer) -> Option<String> {
        let recent = if self.seats[self.game.attacker()].engine { 2 } else { 1 };
        let (turn, play) =
            self.game.turns().iter().rev().take(recent).find_map(|turn| Some((turn, turn.cards.last()?)))?;
        let (name, card) = (&self.seats[turn.mover].name, self.deck.name(play.card));
        let (who, whose) = if self.addressed(viewer) == Some(turn.mover) {
            ("You", "Your".to_owned())
        } else {
            (&**name, format!("{name}’s"))
        };
        match play.result {
            CardResult::Returned(Return { role, square }) => Some(format!("{whose} {role} came back on {square}.")),
            CardResult::Lost => Some(format!("{who} lost the card “{card}”.")),
            CardResult::Pending | CardResult::Won => None,
        }
    }
}
