//! The table in the browser: JSON routes, and a page that is compiled in.

mod assets;
mod catalogue;
mod connections;
mod error;
mod games;
mod guard;
mod lobby;
mod referee;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::sync::{OnceCell, Semaphore};

use crate::game::Deck;
use crate::search::Signals;
use crate::table::Store;
use error::ApiError;
use guard::Hosts;
use lobby::Lobby;

const MAX_BODY_BYTES: usize = 1 << 20;
/// Hints, reviews and verdicts that are worked out at once; more wait their turn.
const MAX_ANALYSES: usize = 3;
const MAX_BLOCKING_THREADS: usize = 64;
/// Searches recurse, and run on these threads.
const STACK_BYTES: usize = 16 << 20;

pub struct Config {
    pub store: Store,
    /// The deck that the page shows, and that games use unless they bring their own.
    pub deck: Deck,
    /// Host names to answer to, besides `localhost` and numeric addresses.
    pub hosts: Vec<String>,
}

struct App {
    lobby: Lobby,
    deck: Deck,
    analyses: Arc<Semaphore>,
    diagrams: OnceCell<serde_json::Value>,
}

impl App {
    /// Runs work that searches, in one of the `MAX_ANALYSES` places. If the asker goes away, it is told to stop.
    async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce(Arc<Signals>) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let place = Arc::clone(&self.analyses).acquire_owned().await;
        let asker = Asker(Arc::default());
        let signals = Arc::clone(&asker.0);
        off_thread(move || {
            let _place = place;
            work(signals)
        })
        .await
    }
}

/// A request is dropped when its connection closes, and this with it.
struct Asker(Arc<Signals>);

impl Drop for Asker {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Runs work that may wait for the disk or the processor, so that other requests need not.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)
}

/// Answers on the listener until the process ends.
pub fn serve(listener: TcpListener, config: Config) -> io::Result<()> {
    let hosts = Hosts::new(listener.local_addr()?.ip(), config.hosts);
    let app = App {
        lobby: Lobby::new(config.store),
        deck: config.deck,
        analyses: Arc::new(Semaphore::new(MAX_ANALYSES)),
        diagrams: OnceCell::new(),
    };
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    runtime
        .block_on(async { connections::answer(tokio::net::TcpListener::from_std(listener)?, router(app, hosts)).await })
}

fn router(app: App, hosts: Hosts) -> Router {
    let api = Router::new()
        .route("/cards", get(catalogue::cards).post(catalogue::cards_of_file))
        .route("/diagrams", get(catalogue::diagrams))
        .route("/referee", post(referee::call))
        .route("/records", post(games::open_record))
        .route("/games", get(games::list).post(games::create))
        .route("/games/{id}", get(games::show).delete(games::delete))
        .route("/games/{id}/actions", post(games::act))
        .route("/games/{id}/cards", get(catalogue::cards_of_game))
        .route("/games/{id}/hint", get(games::hint))
        .route("/games/{id}/review", get(games::review))
        .route("/games/{id}/record", get(games::record))
        .method_not_allowed_fallback(error::wrong_method);
    Router::new()
        .nest("/api/v1", api)
        .fallback(assets::file)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::check))
        .with_state(Arc::new(app))
}
