//! From HTTP to a request, and from its answer back.

use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::guard::IsOwner;
use super::host::Host;
use super::push;
use crate::routes::{Code, Content, Fault, GameRoute, Request, Route};
use crate::table::{Caller, Key};

const PREFIX: &str = "/api/v1";
const JSON: &str = "application/json";

pub async fn answer(
    State(host): State<Arc<Host>>,
    Extension(IsOwner(is_owner)): Extension<IsOwner>,
    (method, uri, headers): (Method, Uri, HeaderMap),
    body: Result<Bytes, BytesRejection>,
) -> Result<Response, Fault> {
    let path = uri.path().trim_start_matches(PREFIX);
    let followed =
        path.strip_suffix("/events").filter(|game| game.starts_with("/games/") && game.matches('/').count() == 2);
    let route = Route::named(if method == Method::HEAD { "GET" } else { method.as_str() }, followed.unwrap_or(path))?;
    let is_state = matches!(route, Route::Game(_, GameRoute::State));
    if followed.is_some() && !is_state {
        return Err(Fault::new(Code::WrongVerb, format!("this route does not take {method}")));
    }
    let body = if method == Method::POST { json_body(&headers, body)? } else { Vec::new() };
    let request = Request { route, body, caller: Caller { is_owner, keys: keys(&headers, &uri)? } };
    let answer = match parameter(&uri, "after").filter(|_| is_state) {
        _ if followed.is_some() => return push::events(host, request).await,
        Some(text) => {
            let revision = text.parse().map_err(|_| Fault::bad_input("after must be the number of a revision"))?;
            push::after(host, request, revision).await?
        }
        None => host.handle(request).await?,
    };
    Ok(match answer.content {
        Content::Json(text) => json(StatusCode::OK, text),
        Content::Created(text) => json(StatusCode::CREATED, text),
        Content::Record { file_name, pgn } => {
            let disposition = format!("attachment; filename=\"{file_name}\"");
            ([(header::CONTENT_TYPE, "application/x-chess-pgn"), (header::CONTENT_DISPOSITION, &disposition)], pgn)
                .into_response()
        }
    })
}

fn parameter(uri: &Uri, wanted: &str) -> Option<String> {
    form_urlencoded::parse(uri.query()?.as_bytes())
        .find(|(name, _)| name == wanted)
        .map(|(_, value)| value.into_owned())
}

/// A browser's stream of events can send no header, so the key may be in the query too.
fn keys(headers: &HeaderMap, uri: &Uri) -> Result<Vec<Key>, Fault> {
    let bearer = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let listed = bearer.map(str::to_owned).or_else(|| parameter(uri, "key")).unwrap_or_default();
    Ok(listed.split(',').filter(|key| !key.is_empty()).map(|key| key.trim().parse()).collect::<Result<_, _>>()?)
}

/// No form of another site can send this media type.
fn json_body(headers: &HeaderMap, body: Result<Bytes, BytesRejection>) -> Result<Vec<u8>, Fault> {
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if !media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case(JSON)) {
        return Err(Fault::new(Code::NotJson, format!("the request must have the Content-Type {JSON}")));
    }
    body.map(Vec::from).map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Fault::too_large(),
        _ => Fault::bad_input(rejection.body_text()),
    })
}

fn json(status: StatusCode, text: String) -> Response {
    (status, [(header::CONTENT_TYPE, JSON)], text).into_response()
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::BadInput => StatusCode::BAD_REQUEST,
            Code::WrongVerb => StatusCode::METHOD_NOT_ALLOWED,
            Code::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Stale => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::Illegal => StatusCode::UNPROCESSABLE_ENTITY,
            Code::Storage | Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Full => StatusCode::INSUFFICIENT_STORAGE,
        };
        json(status, self.to_json())
    }
}
