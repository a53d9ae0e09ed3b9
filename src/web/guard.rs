//! Keeps other sites away from the table, and the page away from other sites. It also tells owner from guest.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::routes::{Code, Fault};

const PROTECTIONS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// Whether a request may use every game. Guests come only where the server listens beyond loopback.
#[derive(Clone, Copy)]
pub struct IsOwner(pub bool);

pub struct Guard {
    loopback_only: bool,
    /// What a request may call this server. Any other name could be a foreign site's, pointed at our address.
    names: Vec<String>,
}

impl Guard {
    pub fn new(listening_on: IpAddr, mut names: Vec<String>) -> Self {
        names.push("localhost".to_owned());
        Self { loopback_only: listening_on.is_loopback(), names }
    }

    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        address_in(&authority).is_some_and(|address| address.is_loopback() || !self.loopback_only)
            || self.names.iter().any(|name| name.eq_ignore_ascii_case(authority.host()))
    }

    /// A proxy on this machine connects by loopback too, but passes on another host name or says that it forwards.
    fn is_owner(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let authority = headers.get("host").and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let is_called_local = authority.is_some_and(|authority| {
            authority.host().eq_ignore_ascii_case("localhost")
                || address_in(&authority).is_some_and(|ip| ip.is_loopback())
        });
        let is_forwarded = ["forwarded", "x-forwarded-for"].iter().any(|&name| headers.contains_key(name));
        self.loopback_only || (peer.to_canonical().is_loopback() && is_called_local && !is_forwarded)
    }

    fn admit(&self, headers: &HeaderMap, to_api: bool) -> Result<(), Fault> {
        let text = |name: &str| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let host = text("host").unwrap_or_default();
        if !self.allow(&host) {
            return Err(Fault::new(
                Code::Forbidden,
                format!("the table does not answer to the host {host:?}; see --allow-host"),
            ));
        }
        let is_own = |origin: &str| {
            ["http", "https"].iter().any(|scheme| origin.eq_ignore_ascii_case(&format!("{scheme}://{host}")))
        };
        let foreign_origin = text("origin").is_some_and(|origin| !is_own(&origin));
        // A foreign page's image or link sends no Origin, yet could start a search.
        let foreign_fetch =
            to_api && text("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if foreign_origin || foreign_fetch {
            return Err(Fault::new(Code::Forbidden, "the table takes no requests from other sites"));
        }
        Ok(())
    }
}

fn address_in(authority: &Authority) -> Option<IpAddr> {
    authority.host().trim_matches(['[', ']']).parse().ok()
}

pub async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let is_owner = guard.is_owner(peer.ip(), request.headers());
    request.extensions_mut().insert(IsOwner(is_owner));
    let mut response = match guard.admit(request.headers(), request.uri().path().starts_with("/api/")) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in PROTECTIONS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
