//! From a record to its game. The rules are checked, but no card is judged again.

use std::time::Duration;

use super::{RecordError, RecordFault, card, header, join};
use crate::cards::{CardId, OwnCards};
use crate::chess::{Color, san};
use crate::formats::pgn::{Command, GameResult, Notes, PgnGame, PgnMove, Reader, take_commands};
use crate::formats::text::excerpt;
use crate::formats::time;
use crate::game::{CardPlay, Cause, Ending, Game, Phase};

const CARD_COMMANDS: [&str; 3] = ["draw", "card", "pass"];

/// What the commands after one move say.
#[derive(Default)]
struct Recorded {
    clock: Option<Duration>,
    spent: Option<Duration>,
    drawn: Vec<CardId>,
    cards: Vec<CardPlay>,
    passed: bool,
}

impl Recorded {
    /// Takes the commands that it understands out of the notes.
    fn take(notes: &mut Notes, game: &Game) -> Result<Self, RecordFault> {
        let has_cards = game.has_cards();
        let mut recorded = Self::default();
        let names: &[&str] = if has_cards { &["clk", "emt", "draw", "card", "pass"] } else { &["clk", "emt"] };
        for Command { name, argument } in take_commands(&mut notes.comments, names) {
            match recorded.add(&name, &argument, game.own_cards()) {
                Ok(()) => {}
                Err(cause) if has_cards => return Err(RecordFault::Command { name, cause }),
                // No rule of plain chess depends on a clock, so one that cannot be read stays as text.
                Err(_) => notes.comments.push(format!("[%{name} {argument}]")),
            }
        }
        let is_cut_off = |name: &&&str| notes.comments.iter().any(|comment| comment.contains(&format!("[%{name} ")));
        match CARD_COMMANDS.iter().filter(|_| has_cards).find(is_cut_off) {
            Some(&name) => Err(RecordFault::Command { name: name.to_owned(), cause: "the ] is missing".to_owned() }),
            None => Ok(recorded),
        }
    }

    fn add(&mut self, name: &str, argument: &str, own: &OwnCards) -> Result<(), String> {
        let read_time = || time::parse(argument).map_err(|error| error.to_string());
        match name {
            "clk" => self.clock = Some(read_time()?),
            "emt" => self.spent = Some(read_time()?),
            "draw" => self.drawn.extend(header::card_list(argument, own)?),
            "card" => self.cards.push(card::read(argument, own)?),
            _ => self.passed = true,
        }
        Ok(())
    }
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
        for written in &record.moves {
            let (number, mover) = (game.position().fullmoves(), game.position().turn());
            game.read_turn(written).map_err(|fault| {
                let dots = mover.pick(".", "...");
                error(written.line, Some(format!("{number}{dots} {}", excerpt(&written.text))), fault)
            })?;
        }
        let last_line = record.moves.last().map_or(record.line, |last| last.line);
        game.read_ending(record).map_err(|fault| error(last_line, None, fault))?;
        Ok(game)
    }

    fn from_header(record: &PgnGame, own: &OwnCards) -> Result<Self, RecordFault> {
        let (setup, warnings) = header::read(&record.tags, own)?;
        let mut game = Self::new(setup)?;
        (game.tags, game.intro, game.warnings) = (record.tags.clone(), record.intro.clone(), warnings);
        match take_commands(&mut record.intro.comments.clone(), &CARD_COMMANDS).pop().filter(|_| game.has_cards()) {
            Some(Command { name, .. }) => Err(RecordFault::Command { name, cause: "it stands before any move".into() }),
            None => Ok(game),
        }
    }

    fn read_turn(&mut self, written: &PgnMove) -> Result<(), RecordFault> {
        let mv = san::parse(self.position(), &written.text).map_err(|error| RecordFault::Move(error.to_string()))?;
        let mut notes = written.notes.clone();
        let recorded = Recorded::take(&mut notes, self)?;
        self.replay_move(mv, recorded.clock)?;
        let turn = self.last_turn();
        (turn.spent, turn.notes) = (recorded.spent, notes);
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
        let is_finished = |result: &GameResult| *result != GameResult::Unfinished;
        let tagged = record.tags.get("Result").and_then(GameResult::parse).filter(is_finished);
        let Some(result) = record.result.filter(is_finished).or(tagged) else { return Ok(()) };
        if let Some(tagged) = tagged.filter(|&tagged| tagged != result) {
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
            GameResult::Draw | GameResult::Unfinished => None,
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
