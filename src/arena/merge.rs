//! Joins the records of one match's shards.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::journal::read_match_game;
use super::stats::{Sprt, Tally};
use super::{ArenaError, Round, label};
use crate::formats::pgn::{self, PgnGame};
use crate::formats::text;

/// The games of several records, each once. Their texts wait in a temporary file.
pub struct Merged {
    tally: Tally,
    warnings: Vec<String>,
    settings: Option<String>,
    /// The games of the whole match, where a shard has told.
    planned: u32,
    spool: File,
    /// Where each game's text is in the spool, and its length.
    places: BTreeMap<Round, (u64, usize)>,
}

impl Merged {
    pub fn read(paths: &[PathBuf], sprt: Option<Sprt>) -> Result<Self, ArenaError> {
        let spool = tempfile::tempfile().map_err(spool_error)?;
        let mut merged = Self {
            tally: Tally::default(),
            warnings: Vec::new(),
            settings: None,
            planned: 0,
            spool,
            places: BTreeMap::new(),
        };
        let mut absent = None;
        for path in paths {
            match text::open(path) {
                Err(error) if error.cause.kind() == io::ErrorKind::NotFound => {
                    merged
                        .warnings
                        .push(format!("{}: there is no such file, so its games are left out", path.display()));
                    absent = absent.or(Some(error));
                }
                input => merged.read_file(path, input?)?,
            }
        }
        let Some((&Round(last), _)) = merged.places.last_key_value() else {
            let first = paths.first().cloned().unwrap_or_default();
            return Err(
                absent.map_or_else(|| ArenaError::input(first, "there is no finished game to merge"), Into::into)
            );
        };
        let last = last.max(merged.planned);
        if let Some(first) = (1..=last).find(|&number| !merged.places.contains_key(&Round(number))) {
            let count = last as usize - merged.places.len();
            merged.warnings.push(format!("{count} of the first {last} games are missing, from round {first} on"));
        }
        // The shards' games have no order in time, so the test is read once, on all of them.
        merged.tally.sprt = sprt;
        merged.tally.accepted = sprt.and_then(|sprt| sprt.accepted(merged.tally.score.pairs));
        Ok(merged)
    }

    fn read_file(&mut self, path: &Path, input: text::Input) -> Result<(), ArenaError> {
        let mut records = pgn::Reader::new(input).peekable();
        if records.peek().is_none() {
            self.warnings.push(format!("{}: there is no game in it", path.display()));
        }
        while let Some(record) = records.next() {
            let is_ours = |record: &PgnGame| record.tags.get("Event") == Some(label::EVENT);
            let is_cut_off = record
                .as_ref()
                .map_or_else(|error| !error.is_io(), |record| record.result.is_none() && is_ours(record));
            if is_cut_off && records.peek().is_none() {
                self.warnings.push(format!("{}: the last game is cut off, and is left out", path.display()));
            } else {
                self.add(path, record.map_err(|error| ArenaError::input(path, error))?)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, mut record: PgnGame) -> Result<(), ArenaError> {
        let planned = record.tags.remove(label::SHARD_TAG).and_then(|shard| shard.rsplit(' ').next()?.parse().ok());
        self.planned = self.planned.max(planned.unwrap_or(0));
        let settings =
            self.settings.get_or_insert_with(|| record.tags.get(label::SETTINGS_TAG).unwrap_or_default().into());
        let (round, game) = read_match_game(&record, settings).map_err(|fault| ArenaError::input(path, fault))?;
        let text = record.to_string();
        if let Some(&place) = self.places.get(&round) {
            if self.text_at(place).map_err(spool_error)? != text.as_bytes() {
                return Err(ArenaError::input(path, format!("round {round} was played twice, with different games")));
            }
            self.warnings.push(format!("{}: round {round} is there already, and counts once", path.display()));
            return Ok(());
        }
        let start = self.spool.seek(SeekFrom::End(0)).map_err(spool_error)?;
        self.spool.write_all(text.as_bytes()).map_err(spool_error)?;
        self.places.insert(round, (start, text.len()));
        self.tally.add(round, &game);
        Ok(())
    }

    fn text_at(&self, (start, length): (u64, usize)) -> io::Result<Vec<u8>> {
        let mut text = vec![0; length];
        (&self.spool).seek(SeekFrom::Start(start))?;
        (&self.spool).read_exact(&mut text)?;
        Ok(text)
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes the games in the order of their rounds.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        self.places.values().try_for_each(|&place| output.write_all(&self.text_at(place)?))
    }
}

fn spool_error(cause: io::Error) -> ArenaError {
    ArenaError::Write { path: std::env::temp_dir(), cause }
}
