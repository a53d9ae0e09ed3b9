//! From a record to its game. The rules are checked, but no card is judged again.

use std::time::Duration;

use super::{Epilogue, RecordError, RecordFault, card, header, join};
use crate::cards::{CardId, OwnCards};
use crate::chess::movetext::{Numbering, is_null_move};
use crate::chess::{Color, Position, Square, san};
use crate::formats::pgn::{Command, GameResult, Notes, PgnGame, PgnMove, Reader, take_commands_if};
use crate::formats::text::excerpt;
use crate::formats::time;
use crate::game::{CardPlay, Cause, Ending, Game, Phase};

const CARD_COMMANDS: [&str; 4] = ["draw", "card", "unsettled", "pass"];
const MOST_WARNINGS: usize = 8;

/// Whether a comment's command is one of the card game's. Scid marks the board with a `draw` of its own, as in `[%draw full,d4,red]`.
pub fn is_card_command(name: &str, argument: &str) -> bool {
    let is_board_mark = name == "draw" && argument.split(',').any(|part| part.trim().parse::<Square>().is_ok());
    CARD_COMMANDS.contains(&name) && !is_board_mark
}

/// A clock of two fields is hours and minutes.
fn read_time(name: &str, argument: &str) -> Result<Duration, String> {
    let lacks_seconds = name == "clk" && argument.matches(':').count() == 1 && !argument.contains('.');
    let in_minutes = time::parse(argument).map_err(|error| error.to_string())?;
    Ok(if lacks_seconds { (in_minutes * 60).min(time::MAX_TIME) } else { in_minutes })
}

/// What the commands after one move say.
#[derive(Default)]
struct Recorded {
    clock: Option<Duration>,
    spent: Option<Duration>,
    drawn: Vec<CardId>,
    cards: Vec<CardPlay>,
    unsettled: Option<CardPlay>,
    passed: bool,
}

impl Recorded {
    /// Takes the commands that it understands out of the notes.
    fn take(notes: &mut Notes, game: &Game) -> Result<Self, RecordFault> {
        let has_cards = game.has_cards();
        let mut recorded = Self::default();
        for comments in notes.comment_lists() {
            // No rule of plain chess depends on a clock, so one that cannot be read stays as text.
            let is_wanted = |name: &str, argument: &str| match name {
                "clk" | "emt" => has_cards || read_time(name, argument).is_ok(),
                _ => has_cards && is_card_command(name, argument),
            };
            for Command { name, argument } in take_commands_if(comments, is_wanted) {
                recorded
                    .add(&name, &argument, game.own_cards())
                    .map_err(|cause| RecordFault::Command { name, cause })?;
            }
            let mut rest = comments.iter().flat_map(|comment| comment.split("[%").skip(1));
            let cut_off = rest.find_map(|command| {
                let (name, argument) = command.split(']').next()?.split_once(' ')?;
                (has_cards && is_card_command(name, argument)).then_some(name)
            });
            if let Some(name) = cut_off {
                return Err(RecordFault::Command { name: name.to_owned(), cause: "the ] is missing".to_owned() });
            }
        }
        Ok(recorded)
    }

    fn add(&mut self, name: &str, argument: &str, own: &OwnCards) -> Result<(), String> {
        match name {
            "clk" => self.clock = Some(read_time(name, argument)?),
            "emt" => self.spent = Some(read_time(name, argument)?),
            "draw" => self.drawn.extend(header::card_list(argument, own)?),
            "card" => self.cards.push(card::read(argument, own)?),
            "unsettled" => self.unsettled = Some(card::read(argument, own)?),
            _ => self.passed = true,
        }
        Ok(())
    }
}

/// As `12... bxc6`.
fn move_at(position: &Position, written: &PgnMove) -> String {
    format!("{}{} {}", position.fullmoves(), position.turn().pick(".", "..."), excerpt(&written.text))
}

impl Game {
    /// The first game of a PGN text.
    pub fn from_text(text: &str) -> Result<Self, RecordError> {
        let none =
            RecordError { game: 1, line: 1, at: None, fault: RecordFault::NoGame, _own_cards: OwnCards::default() };
        Self::from_pgn(&Reader::new(text.as_bytes()).next().ok_or(none)??)
    }

    /// A card game or a game of plain chess, as it stood after the record's last event.
    pub fn from_pgn(record: &PgnGame) -> Result<Self, RecordError> {
        let own_cards = header::own_cards(&record.tags);
        let held = own_cards.as_ref().cloned().unwrap_or_default();
        let error = |line, at, fault| RecordError { game: record.number, line, at, fault, _own_cards: held.clone() };
        let mut game = own_cards
            .and_then(|own| Self::from_header(record, &own))
            .map_err(|fault| error(record.line, None, fault))?;
        let null_move = record.moves.iter().position(|written| is_null_move(&written.text) && !game.has_cards());
        let (played, unplayed) = record.moves.split_at(null_move.unwrap_or(record.moves.len()));
        let mut numbering = Numbering::default();
        for written in played {
            let before = *game.position();
            game.check_number(written, &mut numbering)
                .and_then(|()| game.read_turn(written))
                .map_err(|fault| error(written.line, Some(move_at(&before, written)), fault))?;
        }
        if let Some(null) = unplayed.first() {
            let at = move_at(game.position(), null);
            game.warnings.push(format!("{at} on line {} is a null move; only the moves before it are read", null.line));
        }
        let result = record.given_result();
        if unplayed.is_empty() && !matches!(result, GameResult::Forfeit(_)) {
            let last_line = record.moves.last().map_or(record.line, |last| last.line);
            game.read_ending(record).map_err(|fault| error(last_line, None, fault))?;
        } else {
            game.epilogue = Some(Epilogue { moves: unplayed.to_vec(), result });
        }
        Ok(game)
    }

    fn check_number(&mut self, written: &PgnMove, numbering: &mut Numbering) -> Result<(), RecordFault> {
        if let Some(number @ 2..) = written.number.number
            && self.turns.is_empty()
            && self.tags.get("FEN").is_none()
        {
            return Err(RecordFault::LateStart(number));
        }
        if !numbering.check(written.number, &written.text, self.position())? && self.warnings.len() < MOST_WARNINGS {
            let at = move_at(self.position(), written);
            self.warnings.push(format!("the move numbers jump on line {}, at {at}: are moves missing?", written.line));
        }
        Ok(())
    }

    fn from_header(record: &PgnGame, own: &OwnCards) -> Result<Self, RecordFault> {
        let (setup, warnings) = header::read(&record.tags, own)?;
        let mut game = Self::new(setup)?;
        (game.tags, game.intro, game.warnings) = (record.tags.clone(), record.intro.clone(), warnings);
        match take_commands_if(&mut record.intro.comments.clone(), is_card_command).pop().filter(|_| game.has_cards()) {
            Some(Command { name, .. }) => Err(RecordFault::Command { name, cause: "it stands before any move".into() }),
            None => Ok(game),
        }
    }

    fn read_turn(&mut self, written: &PgnMove) -> Result<(), RecordFault> {
        let mv = san::parse(self.position(), &written.text)?;
        let mut notes = written.notes.clone();
        let recorded = Recorded::take(&mut notes, self)?;
        self.replay_move(mv, recorded.clock)?;
        let turn = self.last_turn();
        (turn.spent, turn.notes, turn.unsettled) = (recorded.spent, notes, recorded.unsettled);
        if recorded.drawn != turn.drawn {
            let words = |cards: &[CardId]| if cards.is_empty() { "nothing".to_owned() } else { excerpt(&join(cards)) };
            return Err(RecordFault::WrongDraw { recorded: words(&recorded.drawn), due: words(&turn.drawn) });
        }
        for play in &recorded.cards {
            self.replay_card(play)?;
        }
        if recorded.passed && self.phase == Phase::Attack {
            self.pass()?;
        }
        Ok(())
    }

    fn read_ending(&mut self, record: &PgnGame) -> Result<(), RecordFault> {
        let result = record.given_result();
        if result == GameResult::Unfinished {
            return Ok(());
        }
        let tagged = record.tags.get("Result").and_then(GameResult::parse);
        if let Some(tagged) = tagged.filter(|tagged| ![result, GameResult::Unfinished].contains(tagged)) {
            self.warnings.push(format!("the Result tag says {tagged}, but the moves end with {result}"));
        }
        if self.ending.is_some_and(|shown| shown.result() != result) {
            self.make_way_for_move();
        }
        match (self.phase, self.ending) {
            (Phase::Contest(_) | Phase::Return(_), _) => return Err(RecordFault::OpenCard),
            (_, Some(shown)) if shown.result() == result => {}
            (_, Some(shown)) => {
                self.warnings.push(format!("the result is given as {result}, but the board shows {}", shown.result()));
                self.tags.remove("Termination");
            }
            (_, None) => self.end_as_recorded(result)?,
        }
        Ok(())
    }

    fn end_as_recorded(&mut self, result: GameResult) -> Result<(), RecordFault> {
        let winner = match result {
            GameResult::WhiteWins => Some(Color::White),
            GameResult::BlackWins => Some(Color::Black),
            GameResult::Draw | GameResult::Unfinished | GameResult::Forfeit(_) => None,
        };
        let cause = self.tags.get("Termination").map_or(Cause::Unstated, Cause::from_termination);
        self.end(Ending { winner, cause })?;
        // An attacker's flag shows in the last move's clock; the defender's shows nowhere else.
        let defender = self.position().turn();
        let defender_flagged = cause == Cause::TimeForfeit && winner != Some(defender);
        if defender_flagged && self.clock(!defender) != Some(Duration::ZERO) {
            self.clocks[defender] = self.clocks[defender].map(|_| Duration::ZERO);
        }
        Ok(())
    }
}
