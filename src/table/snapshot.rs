//! The table as the person in front of it may see it. No hidden card is in here.

use std::collections::BTreeMap;

use serde::Serialize;

use super::settings::MAX_PLIES;
use super::{Frame, Gate, Hand, Marks, Ruling, Table};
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

#[derive(Clone, Debug, Serialize)]
pub struct Snapshot {
    pub revision: u64,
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
    pub can_take_back: bool,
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
    pub marks: Marks,
    /// Once the card is contested.
    pub ruling: Option<Ruling>,
}

#[derive(Clone, Debug, Serialize)]
pub struct GameResult {
    pub score: &'static str,
    pub text: String,
}

impl Table {
    pub fn snapshot(&self) -> Snapshot {
        let (game, stage, thinking) = (&self.game, self.stage(), self.is_engines_turn());
        let awaits = |wanted| stage == wanted && !thinking && !self.is_full();
        let full = self.is_full().then(|| format!("The game has reached the limit of {MAX_PLIES} plies."));
        Snapshot {
            revision: self.revision,
            phase: stage,
            actor: (stage != Stage::Over).then(|| game.actor()),
            thinking,
            running: self.running_clock(),
            players: Color::ALL.into_iter().map(|side| (side, self.player_state(side))).collect(),
            frames: Frame::of_game(game),
            moves: if awaits(Stage::Move) { game.position().legal_moves().to_vec() } else { Vec::new() },
            returns: if awaits(Stage::Return) { game.history().legal_returns().to_vec() } else { Vec::new() },
            attack: self.gate.clone(),
            hand: self.visible_hand(),
            spent: game.spent().iter().collect(),
            deck_cards: game.deck_cards(),
            texts: self.deck.cards().iter().filter_map(|card| Some((card, self.own_text(card)?))).collect(),
            claim: self.open_card(),
            draw_offer: self.draw_offer,
            can_take_back: self.plies_to_take_back().is_some(),
            notice: self.notice.clone().or(full).or_else(|| self.news()),
            result: game
                .ending()
                .map(|ending| GameResult { score: ending.result().as_str(), text: ending.to_string() }),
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
        let (seat, captured) = (&self.seats[side], self.game.history().captured());
        let letters = captured.kinds(side).flat_map(|kind| {
            std::iter::repeat_n(kind.role().letter().to_ascii_lowercase(), captured.count(side, kind).into())
        });
        PlayerState {
            name: seat.name.clone(),
            engine: seat.engine,
            elo: seat.elo,
            cards: self.game.hand(side).len(),
            draws: seat.draws,
            captured: letters.collect(),
            material: self.game.position().material(side),
            clock_ms: self.game.clock(side).map(|time| time.as_millis() as u64),
        }
    }

    fn own_text(&self, card: CardId) -> Option<OwnText> {
        let (name, phrase) = (self.deck.name(card), self.deck.phrase(card));
        (card.is_own() || name != card.name() || phrase.is_some())
            .then(|| OwnText { name: name.into_owned(), phrase: phrase.unwrap_or(&card.text().phrase).to_owned() })
    }

    fn open_card(&self) -> Option<OpenCard> {
        let (ruling, play) = (self.ruling.as_ref()?, self.game.turns().last()?.cards.last()?);
        let pointed = Some(Marks::on(play.spoken.on.iter().copied())).filter(|_| ruling.marks.squares.is_empty());
        Some(OpenCard {
            card: play.card,
            attacker: self.game.attacker(),
            phrase: play.spoken.said.as_ref().unwrap_or(&ruling.report.phrase).clone(),
            marks: pointed.unwrap_or_else(|| ruling.marks.clone()),
            ruling: self.contested.then(|| ruling.clone()),
        })
    }

    /// What became of the last card, until the person has moved again.
    fn news(&self) -> Option<String> {
        let recent = if self.seats[self.game.attacker()].engine { 2 } else { 1 };
        let (turn, play) =
            self.game.turns().iter().rev().take(recent).find_map(|turn| Some((turn, turn.cards.last()?)))?;
        let (name, card) = (&self.seats[turn.mover].name, self.deck.name(play.card));
        let whose = if self.engine() == Some(!turn.mover) { "Your".to_owned() } else { format!("{name}’s") };
        match play.result {
            CardResult::Returned(Return { role, square }) => Some(format!("{whose} {role} came back on {square}.")),
            CardResult::Lost => Some(format!("{whose} card {card} was lost.")),
            CardResult::Pending | CardResult::Won => None,
        }
    }
}
