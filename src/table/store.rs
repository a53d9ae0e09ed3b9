//! The folder of saved games, a file for each. Any number of processes may share it.

use std::cmp::Reverse;
use std::fmt;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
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
/// Starts the name of a file that is being written.
const DRAFT: &str = ".tmp-cardsharp-";
/// How version 0.1.0 named one, as other programs do too, and how it began.
const OLD_DRAFT: (&str, &[u8]) = (".tmp", b"{\n  \"format\": 1,");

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

/// Of a file's bytes. Its time and length can stay the same from one move to another.
pub(super) type Stamp = u64;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    /// A clock that was saved since then has been running; an older one has stood still.
    opened: SystemTime,
}

pub(super) struct Loaded {
    pub table: Table,
    pub stamp: Stamp,
    /// Its clock has stood still since an earlier run of the program.
    pub is_paused: bool,
}

impl Store {
    /// Opens the folder, by default the one in the user's data folder, and creates it if need be.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, TableError> {
        let usual = || dirs::data_dir().map(|data| data.join("cardsharp").join("games"));
        let folder = folder.or_else(usual);
        let folder =
            folder.ok_or_else(|| TableError::Storage("this user has no data folder; name one with --data".into()))?;
        fs::create_dir_all(&folder).map_err(|error| failed("create", &folder, &error))?;
        let store = Self { folder, opened: SystemTime::now() };
        store.remove_drafts();
        Ok(store)
    }

    /// Every change of the folder is made under this lock. A file system that has no locks is used without.
    fn lock(&self) -> Option<File> {
        // Windows cannot lock a folder.
        let file = if cfg!(windows) { File::create(self.folder.join(".lock")) } else { File::open(&self.folder) };
        file.ok().filter(|file| file.lock().is_ok())
    }

    /// With the lock held nobody is writing, so a draft is what a kill has left.
    fn remove_drafts(&self) {
        let Some(_lock) = self.lock() else { return };
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let is_old_draft = || path.is_file() && read_bytes(&path).is_ok_and(|bytes| bytes.starts_with(OLD_DRAFT.1));
            if name.starts_with(DRAFT) || (name.starts_with(OLD_DRAFT.0) && is_old_draft()) {
                let _ = fs::remove_file(path);
            }
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn list(&self) -> Result<Listing, TableError> {
        let time_of = |id: &GameId| fs::metadata(self.path(id)).and_then(|file| file.modified()).ok();
        let mut timed: Vec<_> = self.ids()?.into_iter().filter_map(|id| Some((time_of(&id)?, id))).collect();
        timed.sort_by_key(|&(time, _)| Reverse(time));
        let mut listing = Listing::default();
        for (time, id) in timed {
            match self.load(&id) {
                Ok(Loaded { table: Table { game, seats, .. }, .. }) => listing.games.push(Summary {
                    id,
                    white: seats[Color::White].name.clone(),
                    black: seats[Color::Black].name.clone(),
                    moves: game.position().fullmoves(),
                    fen: game.position().to_string(),
                    result: game.ending().map(|ending| ending.to_string()),
                    saved: time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
                }),
                Err(TableError::NotFound(_)) => {}
                Err(error) => listing.unreadable.push(error.to_string()),
            }
        }
        Ok(listing)
    }

    pub fn delete(&self, id: &GameId) -> Result<(), TableError> {
        let _lock = self.lock();
        fs::remove_file(self.path(id)).map_err(|error| self.fault("delete", id, &error))
    }

    pub(super) fn create(&self, table: &Table) -> Result<(GameId, Stamp), TableError> {
        let (text, _lock) = (table.to_saved(), self.lock());
        let taken = self.ids()?;
        if taken.len() >= MAX_SAVED_GAMES {
            return Err(TableError::Full);
        }
        loop {
            let id = GameId(format!("{:016x}", rand::random::<u64>())[..ID_DIGITS].to_owned());
            if !taken.contains(&id) {
                return self.write(&id, &text).map(|stamp| (id, stamp));
            }
        }
    }

    /// Saves a game unless somebody else has since the file had this stamp. Then it gives none.
    pub(super) fn replace(&self, id: &GameId, stamp: Stamp, table: &Table) -> Result<Option<Stamp>, TableError> {
        let (text, _lock) = (table.to_saved(), self.lock());
        (self.stamp(id)? == stamp).then(|| self.write(id, &text)).transpose()
    }

    pub(super) fn stamp(&self, id: &GameId) -> Result<Stamp, TableError> {
        read_bytes(&self.path(id)).map(|bytes| stamp_of(&bytes)).map_err(|error| self.fault("read", id, &error))
    }

    /// The game as it is now: a flag that has fallen in the meantime is saved too.
    pub(super) fn load(&self, id: &GameId) -> Result<Loaded, TableError> {
        let path = self.path(id);
        loop {
            let bytes = read_bytes(&path).map_err(|error| self.fault("read", id, &error))?;
            let text =
                text::read_to_string(&bytes[..], MAX_SAVED_BYTES).map_err(|error| failed("read", &path, &error))?;
            let (mut table, clock_read) = Table::from_saved(&text).map_err(|error| failed("read", &path, &error))?;
            let running_since = clock_read.filter(|&time| time >= self.opened);
            let has_ended = running_since.is_some_and(|time| table.charge(time.elapsed().unwrap_or_default()));
            let stamp = if has_ended { self.replace(id, stamp_of(&bytes), &table)? } else { Some(stamp_of(&bytes)) };
            if let Some(stamp) = stamp {
                let is_paused = running_since.is_none() && table.running_clock().is_some();
                return Ok(Loaded { table, stamp, is_paused });
            }
        }
    }

    /// Writes a new file and renames it over the old, so that a crash leaves one or the other.
    fn write(&self, id: &GameId, text: &str) -> Result<Stamp, TableError> {
        let write = || {
            let mut file = tempfile::Builder::new().prefix(DRAFT).tempfile_in(&self.folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_data()?;
            file.persist(self.path(id)).map_err(|error| error.error)
        };
        write().map_err(|error: io::Error| failed("save", &self.path(id), &error))?;
        // The new name is safe from a power cut only once the folder is, where the system can say so.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(stamp_of(text.as_bytes()))
    }

    fn fault(&self, verb: &str, id: &GameId, error: &io::Error) -> TableError {
        match error.kind() {
            io::ErrorKind::NotFound => TableError::NotFound(id.to_string()),
            _ => failed(verb, &self.path(id), error),
        }
    }

    fn path(&self, id: &GameId) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn ids(&self) -> Result<Vec<GameId>, TableError> {
        let entries = fs::read_dir(&self.folder).map_err(|error| failed("read", &self.folder, &error))?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect())
    }
}

/// No more than shows that a file is over the limit.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVED_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn stamp_of(bytes: &[u8]) -> Stamp {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn failed(verb: &str, path: &Path, cause: &dyn fmt::Display) -> TableError {
    TableError::Storage(format!("cannot {verb} {}: {cause}", path.display()))
}
