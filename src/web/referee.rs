//! Referee mode: one question about a position, and nothing kept.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::extract::rejection::JsonRejection;
use serde::{Deserialize, Serialize};

use super::{ApiError, App, catalogue};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, OwnCards};
use crate::chess::{Color, History, Return, Step};
use crate::formats::{positions, time};
use crate::game::{DEFAULT_TIME_TROUBLE, Deck, Game, blocked_by};
use crate::search::Signals;
use crate::table::{Frame, FrameKind, Gate, Ruling, hear};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// A FEN, which may go on as a line of `--positions`, or a PGN.
    position: String,
    /// Which of its frames is meant; by default the last.
    step: Option<usize>,
    captured: Option<String>,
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
pub struct Call {
    frames: Vec<Frame>,
    captured: String,
    attack: Gate,
    returns: Vec<Return>,
    ruling: Option<Ruling>,
    valid: Option<Vec<CardId>>,
    warnings: Vec<String>,
    /// The cards that a pasted record defines, which replace the deck's own.
    own_cards: Vec<catalogue::Entry>,
}

/// The position in question, with what the text says around it.
struct Scene {
    frames: Vec<Frame>,
    history: History,
    defender_clock: Option<Duration>,
    time_trouble: Duration,
    own_cards: OwnCards,
    warnings: Vec<String>,
}

pub async fn call(
    State(app): State<Arc<App>>,
    body: Result<Json<Question>, JsonRejection>,
) -> Result<Json<Call>, ApiError> {
    let (question, deck) = (body?.0, app.deck.clone());
    Ok(Json(app.analyse(move |signals| answer(&question, &deck, &signals)).await??))
}

fn answer(question: &Question, deck: &Deck, signals: &Arc<Signals>) -> Result<Call, ApiError> {
    let Scene { frames, history, defender_clock, time_trouble, own_cards, warnings } = scene(question)?;
    let sent = question.deck.as_deref().map(Deck::parse).transpose().map_err(ApiError::bad_input)?;
    let deck = sent.unwrap_or_else(|| deck.clone());
    let deck = &if own_cards.is_empty() { deck } else { deck.with_own(own_cards.clone()) };
    let clock = question.clock.as_deref().map(time::parse).transpose().map_err(ApiError::bad_input)?;
    let said = question.card.as_deref().map(|text| hear(deck, text, question.side, &question.on)).transpose()?;
    let blocked = blocked_by(&history, clock.or(defender_clock), time_trouble);
    let mut referee = Referee::cancelled_by(Arc::clone(signals));
    Ok(Call {
        frames,
        captured: history.captured().to_string(),
        attack: Gate::new(!history.position().turn(), blocked, time_trouble, false),
        returns: history.legal_returns().to_vec(),
        ruling: said.map(|said| Ruling::new(&referee.rule(&history, &said).0, deck)),
        valid: question.list_valid.then(|| {
            deck.cards().iter().filter(|&card| !signals.is_stopped() && referee.is_valid(&history, card)).collect()
        }),
        warnings,
        own_cards: catalogue::entries(own_cards.cards(), deck),
    })
}

fn scene(question: &Question) -> Result<Scene, ApiError> {
    let text = question.position.trim();
    let is_fen = positions::begins_with_board(text);
    let mut scene = if is_fen { from_line(text, question.step)? } else { from_record(text, question.step)? };
    if scene.history.start().needs_chess960() {
        return Err(ApiError::bad_input("the position has a castling right that only Chess960 allows"));
    }
    if let Some(captured) = &question.captured {
        let mut history =
            History::with_captured(*scene.history.start(), captured.parse().map_err(ApiError::bad_input)?);
        scene.history.steps().iter().try_for_each(|&step| history.play(step)).map_err(ApiError::bad_input)?;
        scene.history = history;
    }
    Ok(scene)
}

/// The frames after the start, up to the step in question.
fn played(frames: &[Frame], step: Option<usize>) -> Result<&[Frame], ApiError> {
    let last = frames.len() - 1;
    let step = step.unwrap_or(last);
    frames[1..].get(..step).ok_or_else(|| ApiError::bad_input(format!("there is no step {step}; the last is {last}")))
}

fn from_line(text: &str, step: Option<usize>) -> Result<Scene, ApiError> {
    let line = positions::parse_line(text).map_err(ApiError::bad_input)?;
    let mut history = line.history;
    let mut frames = vec![Frame::start(history.start())];
    for (&step, before) in history.steps().iter().zip(history.positions()) {
        frames.push(match step {
            Step::Move(mv) => Frame::of_move(before, mv),
            Step::Return(placement) => Frame::of_return(before, placement),
        });
    }
    history.truncate(played(&frames, step)?.len());
    Ok(Scene {
        frames,
        history,
        defender_clock: line.clock,
        time_trouble: DEFAULT_TIME_TROUBLE,
        own_cards: OwnCards::default(),
        warnings: line.warnings,
    })
}

fn from_record(text: &str, step: Option<usize>) -> Result<Scene, ApiError> {
    let game = Game::from_text(text).map_err(ApiError::bad_input)?;
    let frames = Frame::of_game(&game);
    let played = played(&frames, step)?;
    let count = |kind| played.iter().filter(|frame| frame.kind == kind).count();
    let mut history = game.history().clone();
    history.truncate(count(FrameKind::Move) + count(FrameKind::Return));
    let defender_clock = game.at_ply(count(FrameKind::Move)).and_then(|then| then.clock(history.position().turn()));
    Ok(Scene {
        frames,
        history,
        defender_clock,
        time_trouble: game.time_trouble(),
        own_cards: game.own_cards().clone(),
        warnings: game.warnings().to_vec(),
    })
}
