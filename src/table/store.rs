//! The saved games, wherever they are kept.

use std::cmp::Reverse;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::str::FromStr;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::{Caller, Mode, Table, TableError};
use crate::chess::Color;
use crate::formats::text::{self, excerpt};
use crate::platform;

pub const MAX_SAVED_GAMES: usize = 1000;
pub(super) const MAX_SAVED_BYTES: usize = 8 << 20;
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
    pub mode: Mode,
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

/// Of a saved game's bytes. A file's time and length can stay the same from one move to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

/// Keeps the text of each game. Others may be using the same place, so every change is atomic.
pub trait Storage: fmt::Debug + Send + Sync {
    /// Every game, with the time of its last change.
    fn list(&self) -> Result<Vec<(GameId, SystemTime)>, TableError>;

    fn read(&self, id: &GameId) -> Result<Vec<u8>, TableError>;

    /// False if the id is taken. It keeps to `MAX_SAVED_GAMES`.
    fn create(&self, id: &GameId, text: &str) -> Result<bool, TableError>;

    /// False if the game no longer has this stamp.
    fn replace(&self, id: &GameId, stamp: Stamp, text: &str) -> Result<bool, TableError>;

    fn delete(&self, id: &GameId) -> Result<(), TableError>;

    /// Where a game is kept, for a message.
    fn describe(&self, id: &GameId) -> String;
}

#[derive(Clone, Debug)]
pub struct Store {
    storage: Arc<dyn Storage>,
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
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self::open_since(storage, platform::now())
    }

    /// For a program that takes over from an earlier one, whose clocks have been running.
    pub fn open_since(storage: impl Storage + 'static, opened: SystemTime) -> Self {
        Self { storage: Arc::new(storage), opened }
    }

    /// The owner sees every game, and a guest those whose keys they hold.
    pub fn list(&self, caller: &Caller) -> Result<Listing, TableError> {
        let mut saved = self.storage.list()?;
        saved.sort_by_key(|&(_, time)| Reverse(time));
        let mut listing = Listing::default();
        for (id, time) in saved {
            match self.load(&id) {
                Ok(Loaded { table, .. }) if caller.is_owner || table.admit(caller).is_ok() => {
                    listing.games.push(Summary {
                        id,
                        mode: table.mode(),
                        white: table.seats[Color::White].name.clone(),
                        black: table.seats[Color::Black].name.clone(),
                        moves: table.game.position().fullmoves(),
                        fen: table.game.position().to_string(),
                        result: table.game.ending().map(|ending| ending.to_string()),
                        saved: time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
                    });
                }
                Ok(_) | Err(TableError::NotFound(_)) => {}
                Err(error) => listing.unreadable.extend(caller.is_owner.then(|| error.to_string())),
            }
        }
        Ok(listing)
    }

    pub fn delete(&self, id: &GameId) -> Result<(), TableError> {
        self.storage.delete(id)
    }

    pub(super) fn create(&self, table: &Table) -> Result<(GameId, Stamp), TableError> {
        let text = table.to_saved();
        loop {
            let id = GameId(format!("{:016x}", platform::random())[..ID_DIGITS].to_owned());
            if self.storage.create(&id, &text)? {
                return Ok((id, Stamp::of(text.as_bytes())));
            }
        }
    }

    /// Saves a game unless somebody else has since it had this stamp. Then it gives none.
    pub(super) fn replace(&self, id: &GameId, stamp: Stamp, table: &Table) -> Result<Option<Stamp>, TableError> {
        let text = table.to_saved();
        Ok(self.storage.replace(id, stamp, &text)?.then(|| Stamp::of(text.as_bytes())))
    }

    pub(super) fn stamp(&self, id: &GameId) -> Result<Stamp, TableError> {
        self.storage.read(id).map(|bytes| Stamp::of(&bytes))
    }

    /// The game as it is now: a flag that has fallen in the meantime is saved too.
    pub(super) fn load(&self, id: &GameId) -> Result<Loaded, TableError> {
        let unreadable = |cause: &dyn fmt::Display| {
            TableError::Storage(format!("cannot read {}: {cause}", self.storage.describe(id)))
        };
        loop {
            let bytes = self.storage.read(id)?;
            let text = text::read_to_string(&bytes[..], MAX_SAVED_BYTES).map_err(|error| unreadable(&error))?;
            let (mut table, clock_read) = Table::from_saved(&text).map_err(|error| unreadable(&error))?;
            let running_since = clock_read.filter(|&time| time >= self.opened);
            let has_ended = running_since
                .is_some_and(|time| table.charge(platform::now().duration_since(time).unwrap_or_default()));
            let stamp = if has_ended { self.replace(id, Stamp::of(&bytes), &table)? } else { Some(Stamp::of(&bytes)) };
            if let Some(stamp) = stamp {
                let is_paused = running_since.is_none() && table.running_clock().is_some();
                return Ok(Loaded { table, stamp, is_paused });
            }
        }
    }
}
