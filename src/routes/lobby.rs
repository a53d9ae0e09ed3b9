//! The games that are open, and the engine's work on them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Status;
use crate::search::Signals;
use crate::table::{Action, Decided, GameId, Opponent, Sitting, Store, Table, TableError, Viewer};

/// Beyond this, the game that has been left alone longest is dropped from memory. It stays saved.
const MAX_OPEN_GAMES: usize = 64;

pub struct Lobby {
    pub store: Store,
    /// The most recently used last.
    rooms: Mutex<Vec<Arc<Room>>>,
}

/// One open game.
pub struct Room {
    pub id: GameId,
    sitting: Mutex<Sitting>,
    /// The revision that the engine last thought about, and the means to stop it.
    search: Mutex<Option<(u64, Arc<Signals>)>>,
}

/// A panic cannot leave a game half changed, since changes are made on a copy.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lobby {
    pub fn new(store: Store) -> Self {
        Self { store, rooms: Mutex::default() }
    }

    pub fn seat(&self, table: Table) -> Result<Arc<Room>, TableError> {
        Ok(self.admit(Sitting::begin(&self.store, table)?))
    }

    pub fn room(&self, id: &GameId) -> Result<Arc<Room>, TableError> {
        let open = take_latest(&mut lock(&self.rooms), id);
        open.map_or_else(|| Ok(self.admit(Sitting::resume(&self.store, id.clone())?)), Ok)
    }

    pub fn delete(&self, id: &GameId) -> Result<(), TableError> {
        lock(&self.rooms).retain(|room| room.id != *id);
        self.store.delete(id)
    }

    fn admit(&self, sitting: Sitting) -> Arc<Room> {
        let mut rooms = lock(&self.rooms);
        if let Some(opened_meanwhile) = take_latest(&mut rooms, sitting.id()) {
            return opened_meanwhile;
        }
        while rooms.len() >= MAX_OPEN_GAMES {
            let Some(idle) = rooms.iter().position(|room| Arc::strong_count(room) == 1) else { break };
            rooms.remove(idle);
        }
        let room = Arc::new(Room { id: sitting.id().clone(), sitting: Mutex::new(sitting), search: Mutex::default() });
        rooms.push(Arc::clone(&room));
        room
    }
}

fn take_latest(rooms: &mut [Arc<Room>], id: &GameId) -> Option<Arc<Room>> {
    let index = rooms.iter().position(|room| room.id == *id)?;
    rooms[index..].rotate_left(1);
    rooms.last().cloned()
}

impl Room {
    /// A copy, so that the game is not held while it is looked at.
    pub fn table(&self) -> Result<Table, TableError> {
        lock(&self.sitting).table().cloned()
    }

    /// Gives the table after the action. A takeback or a resignation also stops a search that it has made useless.
    pub fn act(&self, viewer: Viewer, revision: u64, action: &Action) -> Result<Table, TableError> {
        let table = lock(&self.sitting).act(viewer, revision, action)?.clone();
        if let Some((_, signals)) = lock(&self.search).take_if(|(about, _)| *about < table.revision()) {
            signals.stop();
        }
        Ok(table)
    }

    /// Gives the table after a decision that the engine has made elsewhere.
    pub fn follow(&self, decided: &Decided) -> Result<Table, TableError> {
        let mut sitting = lock(&self.sitting);
        let decision = sitting.table()?.decision(decided)?;
        sitting.follow(decided.revision, decision)?;
        sitting.table().cloned()
    }

    /// The game is not held while the engine thinks, so that it can be looked at, sorted or resigned.
    pub fn play_engines_turn(&self, tell: &dyn Fn(Status)) -> Result<(), TableError> {
        let mut opponent = Opponent::default();
        loop {
            let mut sitting = lock(&self.sitting);
            let table = sitting.table()?;
            tell(Status::of(&self.id, table));
            let Some(task) = table.task() else { return Ok(()) };
            let signals = Arc::new(Signals::default());
            *lock(&self.search) = Some((task.revision, Arc::clone(&signals)));
            drop(sitting);
            let decision = opponent.decide(&task, &signals);
            lock(&self.sitting).follow(task.revision, decision)?;
        }
    }
}
