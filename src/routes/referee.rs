//! One question to the referee about a position. Nothing is kept.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Answer, Fault, Request, catalogue};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, Spoken};
use crate::chess::{Color, Return};
use crate::formats::time;
use crate::game::Deck;
use crate::search::Signals;
use crate::table::{Frame, Gate, Ruling, Scene, Source, Table, hear, squares};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    /// This field and the next four are a `Source`.
    position: Option<String>,
    #[serde(default)]
    game: usize,
    step: Option<usize>,
    captured: Option<String>,
    #[serde(default)]
    up_to_fault: bool,
    clock: Option<String>,
    /// A card's name, or the sentence that was spoken.
    card: Option<String>,
    side: Option<Color>,
    #[serde(default)]
    on: Vec<String>,
    #[serde(default)]
    list_valid: bool,
    /// The text of a deck file, in place of the server's.
    deck: Option<String>,
}

#[derive(Serialize)]
struct Call {
    frames: Vec<Frame>,
    captured: String,
    attack: Gate,
    returns: Vec<Return>,
    ruling: Option<Ruling>,
    valid: Option<Vec<CardId>>,
    spent: Vec<CardId>,
    ending: Option<String>,
    games: Vec<String>,
    warnings: Vec<String>,
    /// The cards that a pasted record defines, which replace the deck's own.
    own_cards: Vec<catalogue::Entry>,
}

pub fn of_text(request: &Request, usual_deck: &Deck, signals: &Arc<Signals>) -> Result<Answer, Fault> {
    let question: Question = request.read()?;
    let scene = Scene::read(&Source {
        position: question.position.clone().ok_or_else(|| Fault::bad_input("missing field `position`"))?,
        game: question.game,
        step: question.step,
        captured: question.captured.clone(),
        up_to_fault: question.up_to_fault,
    })?;
    let sent = question.deck.as_deref().map(Deck::parse).transpose().map_err(Fault::bad_input)?;
    let deck = scene.deck_from(sent.as_ref().unwrap_or(usual_deck));
    let gate =
        |scene: &Scene, clock| Gate::new(!scene.history.position().turn(), scene.blocked(clock), scene.time_trouble);
    Answer::json(&call(&question, scene, &deck, gate, signals)?)
}

pub fn of_game(request: &Request, table: &Table, signals: &Arc<Signals>) -> Result<Answer, Fault> {
    let question: Question = request.read()?;
    if question.position.is_some() || question.captured.is_some() || question.deck.is_some() {
        return Err(Fault::bad_input("a game has its own position, captured pieces and deck"));
    }
    let scene = table.scene(question.step)?;
    Answer::json(&call(&question, scene, table.deck(), |scene, clock| table.gate_in(scene, clock), signals)?)
}

fn call(
    question: &Question,
    scene: Scene,
    deck: &Deck,
    gate: impl FnOnce(&Scene, Option<Duration>) -> Gate,
    signals: &Arc<Signals>,
) -> Result<Call, Fault> {
    let history = &scene.history;
    let clock = question.clock.as_deref().map(time::parse).transpose().map_err(Fault::bad_input)?;
    let said = question.card.as_deref().map(|text| hear(deck, text, question.side, &question.on)).transpose()?;
    let said = said.map(|said| said.among(deck.cards().difference(scene.spent)));
    let asked = Spoken { side: question.side, on: squares(&question.on)?, said: None };
    let mut referee = Referee::cancelled_by(Arc::clone(signals));
    let ruling = said.map(|said| Ruling::new(&referee.rule(history, &said).0, history, deck));
    let is_valid_as_asked = |&card: &CardId| {
        !signals.is_stopped()
            && referee.is_valid(history, card)
            && (asked == Spoken::default() || referee.judge(history, card, &asked).is_valid())
    };
    Ok(Call {
        captured: history.captured().to_string(),
        attack: gate(&scene, clock),
        returns: history.legal_returns().to_vec(),
        ruling,
        valid: question.list_valid.then(|| deck.cards().iter().filter(is_valid_as_asked).collect()),
        spent: scene.spent.iter().collect(),
        own_cards: catalogue::entries(scene.own_cards.cards(), deck),
        frames: scene.frames,
        ending: scene.ending,
        games: scene.games,
        warnings: scene.warnings,
    })
}
