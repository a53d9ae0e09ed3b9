//! The match's record on disk. It holds whole games only, each from the moment that it ends.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{ArenaError, Round, label};
use crate::formats::pgn::{self, GameResult, PgnGame};
use crate::formats::text::MAX_LINE_BYTES;
use crate::game::Game;

pub struct Journal {
    path: PathBuf,
    file: File,
    /// The bytes of whole games. `None` for a pipe or a device, which cannot be cut back.
    length: Option<u64>,
}

impl Journal {
    /// Refuses a file that a new match would spoil.
    pub fn check_absent(path: &Path) -> Result<(), ArenaError> {
        if path.is_file() {
            return Err(ArenaError::input(path, "the file exists; add --resume to go on with it, or name another"));
        }
        Ok(())
    }

    /// Opens or creates the file, and keeps any other match out of it.
    pub fn open(path: &Path) -> Result<Self, ArenaError> {
        let failed = |cause| ArenaError::Write { path: path.to_owned(), cause };
        let is_regular = path.is_file() || !path.exists();
        let mut options = OpenOptions::new();
        let file = options.read(is_regular).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // Some network file systems have no locks; the match goes on without.
        if is_regular && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(ArenaError::input(path, "another match is writing to this file"));
        }
        Ok(Self { path: path.to_owned(), file, length: is_regular.then_some(0) })
    }

    /// Hands over the games that are there already, then cuts off a last one that a kill left half written.
    pub fn recover(
        &mut self,
        settings: &str,
        mut keep: impl FnMut(Round, &Game) -> Result<(), String>,
    ) -> Result<(), ArenaError> {
        if self.length.is_none() {
            return Ok(());
        }
        let bad = |fault: String| ArenaError::input(&self.path, fault);
        let length = whole_games_length(&self.file).map_err(|error| bad(error.to_string()))?;
        for record in pgn::Reader::new((&self.file).take(length)) {
            let record = record.map_err(|error| bad(error.to_string()))?;
            let (round, game) = read_match_game(&record, settings).map_err(bad)?;
            keep(round, &game).map_err(|fault| bad(format!("game {}: {fault}", record.number)))?;
        }
        let tail = read_tail(&self.file, length).map_err(|error| bad(error.to_string()))?;
        if !is_torn_game(&tail) {
            return Err(bad("it ends with something that is not a game of this match".to_owned()));
        }
        self.cut_back(length).map_err(|cause| self.failed(cause))?;
        if length > 0 {
            self.append("\n\n")?;
        }
        Ok(())
    }

    /// Writes the text through to the disk, or leaves the file as it was.
    pub fn append(&mut self, text: &str) -> Result<(), ArenaError> {
        let written = self.file.write_all(text.as_bytes());
        let Some(length) = self.length else { return written.map_err(|cause| self.failed(cause)) };
        if let Err(cause) = written.and_then(|()| self.file.sync_data()) {
            // If this fails too, the next `--resume` cuts the piece off.
            let _ = self.cut_back(length);
            return Err(self.failed(cause));
        }
        self.length = Some(length + text.len() as u64);
        Ok(())
    }

    fn cut_back(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.length = Some(self.file.seek(SeekFrom::Start(length))?);
        Ok(())
    }

    fn failed(&self, cause: io::Error) -> ArenaError {
        ArenaError::Write { path: self.path.clone(), cause }
    }
}

/// A finished game of the match with these settings.
pub fn read_match_game(record: &PgnGame, settings: &str) -> Result<(Round, Game), String> {
    let number = record.number;
    let (round, recorded) =
        label::read(&record.tags).ok_or_else(|| format!("game {number} is not from a cardsharp match"))?;
    if let Some(difference) = label::difference(recorded, settings) {
        return Err(format!("game {number} is from another match: {difference}"));
    }
    let game = Game::from_pgn(record).map_err(|error| error.to_string())?;
    if game.ending().is_none() || record.result.is_none() {
        return Err(format!("game {number} is unfinished"));
    }
    Ok((round, game))
}

/// The length of the file up to its last result. It is left ready to be read from its start.
fn whole_games_length(mut file: &File) -> io::Result<u64> {
    const RESULTS: [GameResult; 3] = [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];
    let mut reader = BufReader::new(file);
    let (mut line, mut offset, mut length) = (Vec::new(), 0, 0);
    while reader.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        let words = line.trim_ascii_end();
        if !words.starts_with(b"[") && RESULTS.iter().any(|result| words.ends_with(result.as_str().as_bytes())) {
            length = offset + words.len() as u64;
        }
        offset += line.len() as u64;
        line.clear();
    }
    file.rewind()?;
    Ok(length)
}

fn read_tail(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(pgn::MAX_GAME_BYTES as u64).read_to_end(&mut tail)?;
    Ok(tail)
}

/// Whether this is nothing, or the start of one game as a match writes it. A power cut may leave zeros.
fn is_torn_game(tail: &[u8]) -> bool {
    let tail = String::from_utf8_lossy(tail);
    let tail = tail.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0');
    let first_tag = format!("[Event \"{}\"]", label::EVENT);
    first_tag.starts_with(tail) || tail.strip_prefix(&first_tag).is_some_and(|rest| !rest.contains("\n[Event "))
}
