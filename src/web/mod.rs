//! The server: it carries the page's requests to the routes over HTTP, and has the page compiled in.

mod api;
mod assets;
mod connections;
mod guard;
mod host;
mod push;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::any;
use axum::{Router, middleware};

use crate::game::Deck;
use crate::routes::{MAX_BODY_BYTES, Routes};
use crate::table::Store;
use guard::Guard;
use host::Host;

const MAX_BLOCKING_THREADS: usize = 64;
/// Searches recurse, and run on these threads.
const STACK_BYTES: usize = 16 << 20;

pub struct Config {
    pub store: Store,
    /// The deck that the page shows, and that games use unless they bring their own.
    pub deck: Deck,
    /// Host names to answer to, besides `localhost` and numeric addresses.
    pub hosts: Vec<String>,
    /// Where other devices find the page.
    pub addresses: Vec<String>,
}

/// Answers on the listener, and on a second one for the owner, until the process ends.
pub fn serve(listener: TcpListener, for_owner: Option<TcpListener>, config: Config) -> io::Result<()> {
    let guard = Guard::new(listener.local_addr()?.ip(), config.hosts);
    let router = Router::new()
        .route("/api/v1/{*route}", any(api::answer))
        .fallback(assets::file)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .with_state(Arc::new(Host::new(Routes::new(config.store, config.deck, config.addresses))));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    if let Some(listener) = for_owner {
        runtime.spawn(connections::answer(listener, router.clone()));
    }
    runtime.block_on(connections::answer(listener, router))
}
