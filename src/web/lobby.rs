//! The games that are open, and the engine's work on them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Notify, Semaphore};

use super::{ApiError, off_thread};
use crate::search::Signals;
use crate::table::{Action, GameId, Opponent, Sitting, Store, Table, TableError};

/// Beyond this, the game that has been left alone longest is dropped from memory. It stays saved.
const MAX_OPEN_GAMES: usize = 64;
/// The engine thinks in one game for each core, within these bounds; more wait their turn.
const MIN_SEARCHES: usize = 2;
const MAX_SEARCHES: usize = 4;

pub struct Lobby {
    pub store: Store,
    /// The most recently used last.
    rooms: Mutex<Vec<Arc<Room>>>,
    searches: Arc<Semaphore>,
}

/// One open game.
pub struct Room {
    pub id: GameId,
    sitting: Mutex<Sitting>,
    /// Woken when the game changes, and when the engine stops.
    pub changed: Notify,
    engine_at_work: AtomicBool,
    /// The revision that the engine last thought about, and the means to stop it.
    search: Mutex<Option<(u64, Arc<Signals>)>>,
    /// Why the engine stopped short, until somebody has been told.
    engine_fault: Mutex<Option<ApiError>>,
}

/// A panic cannot leave a game half changed, since changes are made on a copy.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lobby {
    pub fn new(store: Store) -> Self {
        let searches = std::thread::available_parallelism().map_or(1, usize::from).clamp(MIN_SEARCHES, MAX_SEARCHES);
        Self { store, rooms: Mutex::default(), searches: Arc::new(Semaphore::new(searches)) }
    }

    pub async fn seat(&self, table: Table) -> Result<Arc<Room>, ApiError> {
        let store = self.store.clone();
        Ok(self.admit(off_thread(move || Sitting::begin(&store, table)).await??))
    }

    pub async fn room(&self, id: &str) -> Result<Arc<Room>, ApiError> {
        let (id, store) = (id.parse()?, self.store.clone());
        let open = take_latest(&mut lock(&self.rooms), &id);
        match open {
            Some(room) => Ok(room),
            None => Ok(self.admit(off_thread(move || Sitting::resume(&store, id)).await??)),
        }
    }

    pub async fn delete(&self, id: &str) -> Result<(), ApiError> {
        let (id, store): (GameId, _) = (id.parse()?, self.store.clone());
        lock(&self.rooms).retain(|room| room.id != id);
        Ok(off_thread(move || store.delete(&id)).await??)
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
        let room = Arc::new(Room {
            id: sitting.id().clone(),
            sitting: Mutex::new(sitting),
            changed: Notify::new(),
            engine_at_work: AtomicBool::new(false),
            search: Mutex::default(),
            engine_fault: Mutex::default(),
        });
        rooms.push(Arc::clone(&room));
        room
    }

    /// Sets the engine to work on its turn, unless it is at it already.
    pub fn wake_engine(&self, room: &Arc<Room>) {
        if room.engine_at_work.swap(true, Ordering::SeqCst) {
            return;
        }
        let (room, searches) = (Arc::clone(room), Arc::clone(&self.searches));
        tokio::spawn(async move {
            let _place = searches.acquire().await;
            let worker = Arc::clone(&room);
            let outcome = off_thread(move || worker.play_engines_turn()).await.and_then(|done| Ok(done?));
            if let Err(fault) = outcome {
                *lock(&room.engine_fault) = Some(fault);
                room.engine_at_work.store(false, Ordering::SeqCst);
                room.changed.notify_waiters();
            }
        });
    }
}

fn take_latest(rooms: &mut [Arc<Room>], id: &GameId) -> Option<Arc<Room>> {
    let index = rooms.iter().position(|room| room.id == *id)?;
    rooms[index..].rotate_left(1);
    rooms.last().cloned()
}

impl Room {
    pub async fn with<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Sitting) -> Result<T, TableError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let room = Arc::clone(self);
        Ok(off_thread(move || work(&mut lock(&room.sitting))).await??)
    }

    /// A takeback or a resignation also stops a search that it has made useless.
    pub async fn act(self: &Arc<Self>, revision: u64, action: Action) -> Result<(), ApiError> {
        let now = self.with(move |sitting| sitting.act(revision, &action)).await?;
        if let Some((_, signals)) = lock(&self.search).take_if(|(about, _)| *about < now) {
            signals.stop();
        }
        self.changed.notify_waiters();
        Ok(())
    }

    pub fn engine_fault(&self) -> Option<ApiError> {
        lock(&self.engine_fault).take()
    }

    /// The game is not held while the engine thinks, so that it can be looked at, sorted or resigned.
    fn play_engines_turn(&self) -> Result<(), TableError> {
        let mut opponent = Opponent::default();
        loop {
            let mut sitting = lock(&self.sitting);
            let Some(task) = sitting.table()?.task() else {
                // Cleared while the game is held: whoever changes it next finds the engine idle, and wakes it.
                self.engine_at_work.store(false, Ordering::SeqCst);
                return Ok(());
            };
            let signals = Arc::new(Signals::default());
            *lock(&self.search) = Some((task.revision, Arc::clone(&signals)));
            drop(sitting);
            let decision = opponent.decide(&task, &signals);
            lock(&self.sitting).follow(task.revision, decision)?;
            self.changed.notify_waiters();
        }
    }
}
