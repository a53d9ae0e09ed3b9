//! Keeps other sites away from the table, and the page away from other sites.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::ApiError;

const PROTECTIONS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// What a request may call this server. Any other name could be a foreign site's, pointed at our address.
pub struct Hosts {
    loopback_only: bool,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(listening_on: IpAddr, mut names: Vec<String>) -> Self {
        names.push("localhost".to_owned());
        Self { loopback_only: listening_on.is_loopback(), names }
    }

    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.loopback_only)
            || self.names.iter().any(|name| name.eq_ignore_ascii_case(authority.host()))
    }

    fn admit(&self, headers: &HeaderMap, to_api: bool) -> Result<(), ApiError> {
        let text = |name: &str| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let host = text("host").unwrap_or_default();
        if !self.allow(&host) {
            return Err(ApiError::forbidden(format!(
                "the table does not answer to the host {host:?}; see --allow-host"
            )));
        }
        let is_own = |origin: &str| {
            ["http", "https"].iter().any(|scheme| origin.eq_ignore_ascii_case(&format!("{scheme}://{host}")))
        };
        let foreign_origin = text("origin").is_some_and(|origin| !is_own(&origin));
        // A foreign page's image or link sends no Origin, yet could start a search.
        let foreign_fetch =
            to_api && text("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
        if foreign_origin || foreign_fetch {
            return Err(ApiError::forbidden("the table takes no requests from other sites"));
        }
        Ok(())
    }
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.admit(request.headers(), request.uri().path().starts_with("/api/")) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in PROTECTIONS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
