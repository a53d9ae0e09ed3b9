//! A worker's copy of the browser's games. A browser's storage cannot be waited for in the middle of a request, so
//! the page brings the copy up to date before each, and keeps its changes afterwards.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::platform;
use crate::table::{GameId, MAX_SAVED_GAMES, Stamp, Storage, TableError};

#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    id: String,
    /// None if the game is deleted.
    saved: Option<Saved>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Saved {
    /// As in the binary's file.
    text: String,
    /// In milliseconds since 1970.
    time: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<Mutex<Games>>);

#[derive(Debug, Default)]
struct Games {
    saved: HashMap<GameId, Saved>,
    changed: Vec<GameId>,
}

impl Shelf {
    fn games(&self) -> MutexGuard<'_, Games> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As in a folder, what is not named like a game is passed over.
    pub fn take_in(&self, changes: Vec<Change>) {
        let mut games = self.games();
        for Change { id, saved } in changes {
            let Ok(id) = id.parse() else { continue };
            match saved {
                Some(saved) => games.saved.insert(id, saved),
                None => games.saved.remove(&id),
            };
        }
    }

    /// Those that were made here since the last call.
    pub fn changes(&self) -> Vec<Change> {
        let mut games = self.games();
        let changed = std::mem::take(&mut games.changed);
        changed.iter().map(|id| Change { id: id.to_string(), saved: games.saved.get(id).cloned() }).collect()
    }
}

impl Games {
    fn text(&self, id: &GameId) -> Result<&str, TableError> {
        self.saved.get(id).map(|saved| &*saved.text).ok_or_else(|| TableError::NotFound(id.to_string()))
    }

    fn write(&mut self, id: &GameId, text: &str) {
        let time = platform::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        self.saved.insert(id.clone(), Saved { text: text.to_owned(), time });
        self.note(id);
    }

    fn note(&mut self, id: &GameId) {
        if !self.changed.contains(id) {
            self.changed.push(id.clone());
        }
    }
}

impl Storage for Shelf {
    fn list(&self) -> Result<Vec<(GameId, SystemTime)>, TableError> {
        let time = |saved: &Saved| UNIX_EPOCH + Duration::from_millis(saved.time);
        Ok(self.games().saved.iter().map(|(id, saved)| (id.clone(), time(saved))).collect())
    }

    fn read(&self, id: &GameId) -> Result<Vec<u8>, TableError> {
        self.games().text(id).map(Vec::from)
    }

    fn create(&self, id: &GameId, text: &str) -> Result<bool, TableError> {
        let mut games = self.games();
        if games.saved.len() >= MAX_SAVED_GAMES {
            return Err(TableError::Full);
        }
        let is_free = !games.saved.contains_key(id);
        if is_free {
            games.write(id, text);
        }
        Ok(is_free)
    }

    fn replace(&self, id: &GameId, stamp: Stamp, text: &str) -> Result<bool, TableError> {
        let mut games = self.games();
        let is_unchanged = Stamp::of(games.text(id)?.as_bytes()) == stamp;
        if is_unchanged {
            games.write(id, text);
        }
        Ok(is_unchanged)
    }

    fn delete(&self, id: &GameId) -> Result<(), TableError> {
        let mut games = self.games();
        games.saved.remove(id).ok_or_else(|| TableError::NotFound(id.to_string()))?;
        games.note(id);
        Ok(())
    }

    fn describe(&self, id: &GameId) -> String {
        format!("the game {id} in this browser")
    }
}
