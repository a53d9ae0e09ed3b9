//! Runs the routes and the engine on threads, within bounds, and spreads the news of each change.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{Semaphore, broadcast};

use crate::routes::{Answer, Fault, Request, Routes, Status};
use crate::search::Signals;
use crate::table::GameId;

/// Hints, reviews and verdicts that are worked out at once; more wait their turn.
const MAX_ANALYSES: usize = 3;
/// The engine thinks in one game for each core, within these bounds; more wait their turn.
const MIN_SEARCHES: usize = 2;
const MAX_SEARCHES: usize = 4;
/// A listener that falls further behind reads its game afresh.
const NEWS_KEPT: usize = 1024;

/// A game's revision, or why its engine stopped short.
pub type News = (GameId, Result<u64, Fault>);

pub struct Host {
    routes: Routes,
    analyses: Arc<Semaphore>,
    searches: Semaphore,
    /// The games whose engine is at work, or waits for its place.
    thinking: Mutex<HashSet<GameId>>,
    news: broadcast::Sender<News>,
}

/// A request is dropped when its connection closes, and this with it.
struct Asker(Arc<Signals>);

impl Drop for Asker {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Runs work that may wait for the disk or the processor, so that other requests need not.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(work).await.map_err(Fault::internal)?
}

impl Host {
    pub fn new(routes: Routes) -> Self {
        let searches = std::thread::available_parallelism().map_or(1, usize::from).clamp(MIN_SEARCHES, MAX_SEARCHES);
        Self {
            routes,
            analyses: Arc::new(Semaphore::new(MAX_ANALYSES)),
            searches: Semaphore::new(searches),
            thinking: Mutex::default(),
            news: broadcast::Sender::new(NEWS_KEPT),
        }
    }

    pub fn listen(&self) -> broadcast::Receiver<News> {
        self.news.subscribe()
    }

    /// If the asker goes away, a search is stopped, but a change is still made known.
    pub async fn handle(self: &Arc<Self>, request: Request) -> Result<Answer, Fault> {
        let place =
            if request.route.is_analysis() { Arc::clone(&self.analyses).acquire_owned().await.ok() } else { None };
        let asker = Asker(Arc::default());
        let (host, signals) = (Arc::clone(self), Arc::clone(&asker.0));
        off_thread(move || {
            let _place = place;
            let answer = host.routes.handle(&request, &signals)?;
            if let Some(status) = &answer.status {
                host.tell(&status.id, Ok(status.revision));
                // Whoever looks at a game sets its engine going, also after a restart.
                if status.is_engine_due && host.mark_thinking(&status.id, true) {
                    tokio::spawn(Arc::clone(&host).run_engine(status.id.clone()));
                }
            }
            Ok(answer)
        })
        .await
    }

    async fn run_engine(self: Arc<Self>, id: GameId) {
        let _place = self.searches.acquire().await;
        let (host, game) = (Arc::clone(&self), id.clone());
        let outcome = off_thread(move || {
            host.routes.play_engine(&game, &|Status { id, revision, is_engine_due, .. }| {
                // The game is held meanwhile: whoever changes it next finds the engine idle, and wakes it.
                host.mark_thinking(&id, is_engine_due);
                host.tell(&id, Ok(revision));
            })
        });
        if let Err(fault) = outcome.await {
            self.mark_thinking(&id, false);
            self.tell(&id, Err(fault));
        }
    }

    /// False if it was so already.
    fn mark_thinking(&self, id: &GameId, is_thinking: bool) -> bool {
        let mut thinking = self.thinking.lock().unwrap_or_else(PoisonError::into_inner);
        if is_thinking { thinking.insert(id.clone()) } else { thinking.remove(id) }
    }

    fn tell(&self, id: &GameId, news: Result<u64, Fault>) {
        // It fails only when nobody listens.
        let _ = self.news.send((id.clone(), news));
    }
}
