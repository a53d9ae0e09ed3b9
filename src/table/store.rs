//! The folder of saved games, a file for each.

use std::cmp::Reverse;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::{Table, TableError};
use crate::chess::Color;
use crate::formats::text::{self, excerpt};

pub const MAX_SAVED_GAMES: usize = 1000;
const MAX_SAVED_BYTES: usize = 8 << 20;
const ID_DIGITS: usize = 10;

/// Hexadecimal digits only, so that it can name nothing but a file of the folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct GameId(String);

impl FromStr for GameId {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let fits = text.len() == ID_DIGITS && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
        if fits { Ok(Self(text.to_owned())) } else { Err(TableError::NotFound(excerpt(text))) }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub id: GameId,
    pub white: String,
    pub black: String,
    /// The number of the present move.
    pub moves: u32,
    pub fen: String,
    pub result: Option<String>,
    /// In seconds since 1970.
    pub saved: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct Listing {
    /// The latest first.
    pub games: Vec<Summary>,
    /// What is wrong with each file that cannot be read. Such a file is left as it is.
    pub unreadable: Vec<String>,
}

/// Changes when a file is written.
pub(super) type Stamp = (SystemTime, u64);

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// Opens the folder, by default the one in the user's data folder, and creates it if need be.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, TableError> {
        let usual = || dirs::data_dir().map(|data| data.join("cardsharp").join("games"));
        let folder = folder.or_else(usual);
        let folder =
            folder.ok_or_else(|| TableError::Storage("this user has no data folder; name one with --data".into()))?;
        fs::create_dir_all(&folder).map_err(|error| failed("create", &folder, &error))?;
        Ok(Self { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn list(&self) -> Result<Listing, TableError> {
        let mut stamped: Vec<_> =
            self.ids()?.into_iter().filter_map(|id| Some((self.stamp(&id).ok()?.0, id))).collect();
        stamped.sort_by_key(|&(time, _)| Reverse(time));
        let mut listing = Listing::default();
        for (time, id) in stamped {
            match self.load(&id) {
                Ok(Table { game, seats, .. }) => listing.games.push(Summary {
                    id,
                    white: seats[Color::White].name.clone(),
                    black: seats[Color::Black].name.clone(),
                    moves: game.position().fullmoves(),
                    fen: game.position().to_string(),
                    result: game.ending().map(|ending| ending.to_string()),
                    saved: time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
                }),
                Err(error) => listing.unreadable.push(error.to_string()),
            }
        }
        Ok(listing)
    }

    pub fn delete(&self, id: &GameId) -> Result<(), TableError> {
        self.stamp(id)?;
        fs::remove_file(self.path(id)).map_err(|error| failed("delete", &self.path(id), &error))
    }

    pub(super) fn unused_id(&self) -> Result<GameId, TableError> {
        let taken = self.ids()?;
        if taken.len() >= MAX_SAVED_GAMES {
            return Err(TableError::Full);
        }
        loop {
            let id = GameId(format!("{:016x}", rand::random::<u64>())[..ID_DIGITS].to_owned());
            if !taken.contains(&id) {
                return Ok(id);
            }
        }
    }

    pub(super) fn stamp(&self, id: &GameId) -> Result<Stamp, TableError> {
        let stamp = fs::metadata(self.path(id)).and_then(|file| Ok((file.modified()?, file.len())));
        stamp.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => TableError::NotFound(id.to_string()),
            _ => failed("read", &self.path(id), &error),
        })
    }

    pub(super) fn load(&self, id: &GameId) -> Result<Table, TableError> {
        let path = self.path(id);
        let file = File::open(&path).map_err(|error| failed("read", &path, &error))?;
        let text = text::read_to_string(file, MAX_SAVED_BYTES).map_err(|error| failed("read", &path, &error))?;
        Table::from_saved(&text).map_err(|error| failed("read", &path, &error))
    }

    /// Writes a new file and renames it over the old, so that a crash leaves one or the other.
    pub(super) fn save(&self, id: &GameId, table: &Table) -> Result<Stamp, TableError> {
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(table.to_saved().as_bytes())?;
            file.as_file().sync_data()?;
            file.persist(self.path(id)).map_err(|error| error.error)
        };
        write().map_err(|error: io::Error| failed("save", &self.path(id), &error))?;
        self.stamp(id)
    }

    fn path(&self, id: &GameId) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn ids(&self) -> Result<Vec<GameId>, TableError> {
        let entries = fs::read_dir(&self.folder).map_err(|error| failed("read", &self.folder, &error))?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect())
    }
}

fn failed(verb: &str, path: &Path, cause: &dyn fmt::Display) -> TableError {
    TableError::Storage(format!("cannot {verb} {}: {cause}", path.display()))
}
