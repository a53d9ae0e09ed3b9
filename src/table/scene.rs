//! A position that is put to the referee, with what its text says around it.

use std::time::Duration;

use serde::Deserialize;

use super::settings::MAX_PLIES;
use super::{Frame, FrameKind, TableError};
use crate::cards::{CardSet, OwnCards};
use crate::chess::{History, Step};
use crate::formats::pgn::{GameResult, PgnError, PgnGame, Reader};
use crate::formats::positions::{self, LineError, PositionLine};
use crate::formats::text::excerpt;
use crate::game::{Blocked, CardRules, DEFAULT_TIME_TROUBLE, Deck, Game, Setup, blocked_by};

/// More games than these of one text are not offered.
const MOST_GAMES: usize = 200;

/// Which position of which text is meant.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// A FEN, which may go on as a line of `--positions`, or a PGN. Blank is the start of a game.
    pub position: String,
    /// Which of a PGN's games, from 0.
    pub game: usize,
    /// Which of its frames; by default the last.
    pub step: Option<usize>,
    pub captured: Option<String>,
    /// An illegal move is a warning, and the moves before it stand.
    pub up_to_fault: bool,
}

pub struct Scene {
    /// All of them, also those after the position.
    pub frames: Vec<Frame>,
    pub history: History,
    pub defender_clock: Option<Duration>,
    pub time_trouble: Duration,
    pub own_cards: OwnCards,
    pub spent: CardSet,
    /// How the game ended, if it did so here.
    pub ending: Option<String>,
    /// The title of each game in the text.
    pub games: Vec<String>,
    pub warnings: Vec<String>,
    /// The record that leads to the position, and the number of its moves and settled cards up to there.
    record: Option<(Game, usize)>,
}

impl Scene {
    pub fn read(source: &Source) -> Result<Self, TableError> {
        let text = source.position.trim();
        let read = if text.is_empty() {
            Self::of_history(History::default(), source.step)
        } else if positions::begins_with_board(text) {
            Self::of_line(text, source)
        } else {
            Self::of_pgn(text, source)
        };
        let mut scene = read.map_err(|error| if is_link(text) { link_fault() } else { error })?;
        if scene.history.start().needs_chess960() {
            return Err(TableError::bad_input("the position has a castling right that only Chess960 allows"));
        }
        if let Some(captured) = &source.captured {
            let mut history =
                History::with_captured(*scene.history.start(), captured.parse().map_err(TableError::bad_input)?);
            scene.history.steps().iter().try_for_each(|&step| history.play(step)).map_err(TableError::bad_input)?;
            if scene.frames.len() == 1 {
                scene.frames = Frame::of_history(&history);
            }
            (scene.history, scene.record) = (history, None);
        }
        Ok(scene)
    }

    fn of_history(mut history: History, step: Option<usize>) -> Result<Self, TableError> {
        let frames = Frame::of_history(&history);
        history.truncate(played(&frames, step)?.len());
        Ok(Self {
            frames,
            ending: history.outcome().map(|outcome| format!("The game has ended by {outcome}")),
            history,
            defender_clock: None,
            time_trouble: DEFAULT_TIME_TROUBLE,
            own_cards: OwnCards::default(),
            spent: CardSet::EMPTY,
            games: Vec::new(),
            warnings: Vec::new(),
            record: None,
        })
    }

    fn of_line(text: &str, source: &Source) -> Result<Self, TableError> {
        let line = match positions::parse_line(text) {
            Err(LineError::Step(fault)) if source.up_to_fault => line_up_to_fault(text).ok_or(LineError::Step(fault)),
            read => read,
        };
        let PositionLine { history, clock, warnings, .. } = line.map_err(TableError::bad_input)?;
        Ok(Self { defender_clock: clock, warnings, ..Self::of_history(history, source.step)? })
    }

    fn of_pgn(text: &str, source: &Source) -> Result<Self, TableError> {
        let records: Vec<_> = Reader::new(text.as_bytes()).take(MOST_GAMES).collect();
        let record = match records.get(source.game) {
            Some(record) => record.as_ref().map_err(TableError::bad_input)?,
            None if records.is_empty() => {
                return Err(TableError::bad_input("there is no game or position in that text"));
            }
            None => return Err(TableError::BadInput(format!("the text has only {} games", records.len()))),
        };
        let (game, warning) = match Game::from_pgn(record) {
            Ok(game) => (game, None),
            Err(fault) => {
                let sound = source.up_to_fault.then(|| record_up_to_fault(record)).flatten();
                (sound.ok_or_else(|| TableError::bad_input(&fault))?, Some(cut_short(&fault)))
            }
        };
        let mut scene = Self::of_game(game, source.step)?;
        scene.warnings.extend(warning);
        scene.games = records.iter().map(title).collect();
        Ok(scene)
    }

    pub(super) fn of_game(game: Game, step: Option<usize>) -> Result<Self, TableError> {
        let frames = Frame::of_game(&game);
        let played = played(&frames, step)?;
        let count = |kind| played.iter().filter(|frame| frame.kind == kind).count();
        let mut history = game.history().clone();
        history.truncate(count(FrameKind::Move) + count(FrameKind::Return));
        let to_come: CardSet = frames[1 + played.len()..].iter().filter_map(|frame| frame.card).collect();
        Ok(Self {
            defender_clock: game.at_ply(count(FrameKind::Move)).and_then(|then| then.clock(history.position().turn())),
            history,
            time_trouble: game.time_trouble(),
            own_cards: game.own_cards().clone(),
            spent: game.spent().difference(to_come),
            ending: game.ending().filter(|_| played.len() + 1 == frames.len()).map(|ending| ending.to_string()),
            games: Vec::new(),
            warnings: game.warnings().to_vec(),
            record: Some((game, played.len())),
            frames,
        })
    }

    /// `deck`, with the cards that the record defines in place of its own.
    pub fn deck_from(&self, deck: &Deck) -> Deck {
        if self.own_cards.is_empty() { deck.clone() } else { deck.clone().with_own(self.own_cards.clone()) }
    }

    /// What keeps the side that has just moved from attacking. A clock that is given replaces the text's.
    pub fn blocked(&self, defender_clock: Option<Duration>) -> Blocked {
        if self.ending.is_some() {
            return Blocked::GAME_OVER;
        }
        blocked_by(&self.history, defender_clock.or(self.defender_clock), self.time_trouble)
    }

    pub(super) fn continued_on_paper(&self, cards: CardSet) -> Result<Game, TableError> {
        if self.history.steps().len() > MAX_PLIES {
            return Err(TableError::BadInput(format!("the game is longer than the limit of {MAX_PLIES} plies")));
        }
        let ended = |_| TableError::bad_input("by the rules of the card game, this game ended before that position");
        if let Some((game, events)) = &self.record {
            return game.continued_on_paper(*events, cards).map_err(ended);
        }
        // A return without its card cannot be recorded, so the game starts after the last.
        let steps = self.history.steps();
        let first = steps.iter().rposition(|step| matches!(step, Step::Return(_))).map_or(0, |last| last + 1);
        let mut start = self.history.clone();
        start.truncate(first);
        let rules = CardRules::on_paper(cards, self.spent & cards, self.time_trouble);
        let mut game =
            Game::new(Setup { start, cards: Some(rules), time_control: None }).map_err(TableError::bad_input)?;
        for mv in steps[first..].iter().filter_map(|step| step.as_move()) {
            game.make_way_for_move();
            game.play_move(mv).map_err(ended)?;
        }
        Ok(game)
    }
}

/// The frames after the start, up to the step in question.
fn played(frames: &[Frame], step: Option<usize>) -> Result<&[Frame], TableError> {
    let last = frames.len() - 1;
    let step = step.unwrap_or(last);
    frames[1..].get(..step).ok_or_else(|| TableError::BadInput(format!("there is no step {step}; the last is {last}")))
}

fn is_link(text: &str) -> bool {
    !text.contains(char::is_whitespace)
        && (text.contains("://") || text.starts_with("www.") || text.contains(".org/") || text.contains(".com/"))
}

fn link_fault() -> TableError {
    TableError::bad_input(
        "that is a link, and the table fetches nothing. Open it, copy the game's PGN or the position's FEN, and paste that",
    )
}

fn cut_short(fault: &dyn std::fmt::Display) -> String {
    format!("{fault}. Only the moves before it are read")
}

fn line_up_to_fault(text: &str) -> Option<PositionLine> {
    let (head, moves) = text.split_once("moves").or_else(|| text.split_once('\n'))?;
    let mut line = positions::parse_line(head).ok()?;
    line.warnings.push(cut_short(&line.history.play_text(moves).err()?));
    Some(line)
}

/// The longest start of the record that can be played, if that has any move.
fn record_up_to_fault(record: &PgnGame) -> Option<Game> {
    let start = |moves: usize| {
        let mut part =
            PgnGame { moves: record.moves[..moves].to_vec(), result: Some(GameResult::Unfinished), ..record.clone() };
        part.tags.remove("Result");
        Game::from_pgn(&part).ok()
    };
    let lengths: Vec<usize> = (1..=record.moves.len()).collect();
    start(Some(lengths.partition_point(|&moves| start(moves).is_some())).filter(|&moves| moves > 0)?)
}

fn title(record: &Result<PgnGame, PgnError>) -> String {
    let Ok(record) = record else { return "cannot be read".to_owned() };
    let name = |tag| record.tags.get(tag).filter(|name| *name != "?").map(excerpt);
    let opening: Vec<_> = record.moves.iter().take(4).map(|played| excerpt(&played.text)).collect();
    name("White").zip(name("Black")).map_or_else(|| opening.join(" "), |(white, black)| format!("{white} – {black}"))
}
