//! Saved games in a folder, a file for each. Any number of processes may share it.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::store::MAX_SAVED_BYTES;
use super::{GameId, MAX_SAVED_GAMES, Stamp, Storage, TableError};

/// Starts the name of a file that is being written.
const DRAFT: &str = ".tmp-cardsharp-";
/// How version 0.1.0 named one, as other programs do too, and how it began.
const OLD_DRAFT: (&str, &[u8]) = (".tmp", b"{\n  \"format\": 1,");

#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Opens the folder, by default the one in the user's data folder, and creates it if need be.
    pub fn open(folder: Option<PathBuf>) -> Result<Self, TableError> {
        let usual = || dirs::data_dir().map(|data| data.join("cardsharp").join("games"));
        let folder = folder.or_else(usual);
        let folder =
            folder.ok_or_else(|| TableError::Storage("this user has no data folder; name one with --data".into()))?;
        fs::create_dir_all(&folder).map_err(|error| failed("create", &folder, &error))?;
        let opened = Self(folder);
        opened.remove_drafts();
        Ok(opened)
    }

    /// Every change of the folder is made under this lock. A file system that has no locks is used without.
    fn lock(&self) -> Option<File> {
        // Windows cannot lock a folder.
        let file = if cfg!(windows) { File::create(self.0.join(".lock")) } else { File::open(&self.0) };
        file.ok().filter(|file| file.lock().is_ok())
    }

    /// With the lock held nobody is writing, so a draft is what a kill has left.
    fn remove_drafts(&self) {
        let Some(_lock) = self.lock() else { return };
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let is_old_draft = || path.is_file() && read_bytes(&path).is_ok_and(|bytes| bytes.starts_with(OLD_DRAFT.1));
            if name.starts_with(DRAFT) || (name.starts_with(OLD_DRAFT.0) && is_old_draft()) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Writes a new file and renames it over the old, so that a crash leaves one or the other.
    fn write(&self, id: &GameId, text: &str) -> Result<(), TableError> {
        let write = || {
            let mut file = tempfile::Builder::new().prefix(DRAFT).tempfile_in(&self.0)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_data()?;
            file.persist(self.path(id)).map_err(|error| error.error)
        };
        write().map_err(|error: io::Error| failed("save", &self.path(id), &error))?;
        // The new name is safe from a power cut only once the folder is, where the system can say so.
        let _ = File::open(&self.0).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn fault(&self, verb: &str, id: &GameId, error: &io::Error) -> TableError {
        match error.kind() {
            io::ErrorKind::NotFound => TableError::NotFound(id.to_string()),
            _ => failed(verb, &self.path(id), error),
        }
    }

    fn path(&self, id: &GameId) -> PathBuf {
        self.0.join(format!("{id}.json"))
    }

    pub fn location(&self) -> &Path {
        &self.0
    }

    fn ids(&self) -> Result<Vec<GameId>, TableError> {
        let entries = fs::read_dir(&self.0).map_err(|error| failed("read", &self.0, &error))?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).collect())
    }
}

impl Storage for Folder {
    fn list(&self) -> Result<Vec<(GameId, SystemTime)>, TableError> {
        let time_of = |id: &GameId| fs::metadata(self.path(id)).and_then(|file| file.modified()).ok();
        Ok(self.ids()?.into_iter().filter_map(|id| time_of(&id).map(|time| (id, time))).collect())
    }

    fn read(&self, id: &GameId) -> Result<Vec<u8>, TableError> {
        read_bytes(&self.path(id)).map_err(|error| self.fault("read", id, &error))
    }

    fn create(&self, id: &GameId, text: &str) -> Result<bool, TableError> {
        let _lock = self.lock();
        let taken = self.ids()?;
        if taken.len() >= MAX_SAVED_GAMES {
            return Err(TableError::Full);
        }
        if taken.contains(id) { Ok(false) } else { self.write(id, text).map(|()| true) }
    }

    fn replace(&self, id: &GameId, stamp: Stamp, text: &str) -> Result<bool, TableError> {
        let _lock = self.lock();
        if Stamp::of(&self.read(id)?) == stamp { self.write(id, text).map(|()| true) } else { Ok(false) }
    }

    fn delete(&self, id: &GameId) -> Result<(), TableError> {
        let _lock = self.lock();
        fs::remove_file(self.path(id)).map_err(|error| self.fault("delete", id, &error))
    }

    fn describe(&self, id: &GameId) -> String {
        self.path(id).display().to_string()
    }
}

/// No more than shows that a file is over the limit.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVED_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn failed(verb: &str, path: &Path, cause: &dyn Display) -> TableError {
    TableError::Storage(format!("cannot {verb} {}: {cause}", path.display()))
}
