//! Opening books, in EPD or PGN.

use std::io::Read;
use std::path::Path;

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{ArenaError, Round};
use crate::chess::{Captured, History};
use crate::formats::{pgn, positions, text};
use crate::game::{Game, SetupError};

/// How much of a book is looked at to tell its format: more than one block of a packed file.
const SAMPLE_BYTES: u64 = 1 << 20;
/// Warnings beyond these are only counted.
const MAX_WARNINGS: usize = 5;

/// Starting positions in the seed's order.
pub struct Book {
    /// As `--positions` reads them, which takes a fraction of a position's memory.
    lines: Vec<Box<str>>,
    with_cards: bool,
    /// `KQkq` mean the outermost rooks.
    is_chess960: bool,
    has_chess960: bool,
    warnings: Vec<String>,
    unshown_warnings: usize,
}

impl Book {
    pub fn load(path: &Path, with_cards: bool, is_chess960: bool, seed: u64) -> Result<Self, ArenaError> {
        let mut book = Self {
            lines: Vec::new(),
            with_cards,
            is_chess960,
            has_chess960: false,
            warnings: Vec::new(),
            unshown_warnings: 0,
        };
        book.read(text::open(path)?).map_err(|fault| ArenaError::input(path, fault))?;
        if book.is_empty() {
            return Err(ArenaError::input(path, "the book is empty: it has no position to start a game from"));
        }
        if book.unshown_warnings > 0 {
            book.warnings.push(format!("{} more warnings", book.unshown_warnings));
        }
        book.warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for last in (1..book.len()).rev() {
            book.lines.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
        }
        Ok(book)
    }

    fn read(&mut self, mut file: text::Input) -> Result<(), String> {
        let mut sample = Vec::new();
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).map_err(|error| error.to_string())?;
        let whole = sample.as_slice().chain(file);
        if lists_positions(&sample) { self.read_positions(whole) } else { self.read_games(whole) }
    }

    fn read_positions(&mut self, source: impl Read) -> Result<(), String> {
        for line in positions::Reader::new(source) {
            let line = line.map_err(|error| error.to_string())?;
            let place = format!("line {}", line.number);
            let parsed =
                positions::parse_line_as(&line.text, self.is_chess960).map_err(|error| format!("{place}: {error}"))?;
            self.add(&place, &parsed.history, &parsed.warnings)?;
        }
        Ok(())
    }

    fn read_games(&mut self, source: impl Read) -> Result<(), String> {
        for record in pgn::Reader::new(source) {
            let record = record.map_err(|error| error.to_string())?.or_chess960(self.is_chess960);
            match Game::from_pgn(&record) {
                Ok(game) => self.add(&format!("game {}", record.number), game.history(), game.warnings())?,
                Err(error) if error.is_other_variant() => self.warn(format!("{error}; it is left out")),
                Err(error) => return Err(error.to_string()),
            }
        }
        Ok(())
    }

    fn add(&mut self, place: &str, history: &History, warnings: &[String]) -> Result<(), String> {
        for warning in warnings {
            self.warn(format!("{place}: {warning}"));
        }
        let position = history.position();
        if position.needs_chess960() && self.with_cards {
            return Err(format!("{place}: {}; add --chess", SetupError::Chess960));
        }
        if let Some(outcome) = position.outcome() {
            self.warn(format!("{place}: the game is over by {outcome}; it is left out"));
            return Ok(());
        }
        self.has_chess960 |= position.needs_chess960();
        let lists_captured = self.with_cards && history.captured() != Captured::missing_from(position);
        let line =
            if lists_captured { format!("{position} captured {}", history.captured()) } else { position.to_string() };
        self.lines.push(line.into());
        Ok(())
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.unshown_warnings += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn has_chess960(&self) -> bool {
        self.has_chess960
    }

    pub(super) fn lines(&self) -> impl ExactSizeIterator<Item = &str> {
        self.lines.iter().map(AsRef::as_ref)
    }

    pub(super) fn opening(&self, round: Round) -> History {
        let line = &self.lines[round.pair() as usize % self.len()];
        positions::parse_line(line).expect("the book wrote the line itself").history
    }
}

/// Whether a board comes before any tag. File names do not tell: a book may come through a pipe.
fn lists_positions(sample: &[u8]) -> bool {
    let mut lines = positions::Reader::new(sample).map_while(Result::ok);
    let has_board = |line: &str| positions::board_at(line).is_some();
    let is_tag = |line: &str| line.trim_start().starts_with('[');
    lines.find(|line| is_tag(&line.text) || has_board(&line.text)).is_some_and(|line| !is_tag(&line.text))
}
