//! Takes connections, and drops those that stall.

use std::io;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tower_http::timeout::RequestBodyTimeoutLayer;

/// For a request's header, and for each part of its body.
const PATIENCE: Duration = Duration::from_secs(10);

/// `axum::serve` would wait for a header for ever.
pub async fn answer(listener: std::net::TcpListener, router: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = TcpListener::from_std(listener)?;
    let router = router.layer(RequestBodyTimeoutLayer::new(PATIENCE));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        // This waits out errors, such as a lack of file handles.
        let (stream, peer) = Listener::accept(&mut listener).await;
        // A pushed move is small, and must not wait for more to send.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone().layer(Extension(ConnectInfo(peer))));
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}
