//! The routes of games.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::rejection::{JsonRejection, QueryRejection};
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lobby::Room;
use super::{ApiError, App, off_thread};
use crate::table::{Action, GameId, Listing, Settings, Snapshot, Table};

/// How long a request with `after` waits for the game to change.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

type Body<T> = Result<Json<T>, JsonRejection>;

/// The game that the path names.
pub struct Named(pub Arc<Room>);

impl FromRequestParts<Arc<App>> for Named {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        let Path(id) = Path::<String>::from_request_parts(parts, app).await?;
        app.lobby.room(&id).await.map(Self)
    }
}

#[derive(Serialize)]
pub struct GameState {
    id: GameId,
    #[serde(flatten)]
    snapshot: Snapshot,
}

/// Whoever looks at a game in which it is the engine's turn sets it going, also after a restart.
async fn state(app: &App, room: &Arc<Room>) -> Result<Json<GameState>, ApiError> {
    let snapshot = room.with(|sitting| Ok(sitting.table()?.snapshot())).await?;
    if snapshot.thinking {
        app.lobby.wake_engine(room);
    }
    Ok(Json(GameState { id: room.id.clone(), snapshot }))
}

pub async fn list(State(app): State<Arc<App>>) -> Result<Json<Listing>, ApiError> {
    Ok(Json(off_thread(move || app.lobby.store.list()).await??))
}

pub async fn create(State(app): State<Arc<App>>, body: Body<Settings>) -> Result<impl IntoResponse, ApiError> {
    let (settings, deck) = (body?.0, app.deck.clone());
    let room = app.lobby.seat(off_thread(move || Table::new(settings, &deck)).await??).await?;
    Ok((StatusCode::CREATED, state(&app, &room).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pgn: String,
}

pub async fn open_record(State(app): State<Arc<App>>, body: Body<Record>) -> Result<impl IntoResponse, ApiError> {
    let (record, deck) = (body?.0, app.deck.clone());
    let room = app.lobby.seat(off_thread(move || Table::from_record(&record.pgn, &deck)).await??).await?;
    Ok((StatusCode::CREATED, state(&app, &room).await?))
}

#[derive(Deserialize)]
pub struct Wait {
    after: Option<u64>,
}

pub async fn show(
    State(app): State<Arc<App>>,
    Named(room): Named,
    query: Result<Query<Wait>, QueryRejection>,
) -> Result<Json<GameState>, ApiError> {
    let after = query?.after;
    let changed = room.changed.notified();
    let now = state(&app, &room).await?;
    if after != Some(now.snapshot.revision) {
        return Ok(now);
    }
    let _ = tokio::time::timeout(LONGEST_WAIT, changed).await;
    match room.engine_fault() {
        Some(fault) => Err(fault),
        None => state(&app, &room).await,
    }
}

pub async fn delete(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Json<Value>, ApiError> {
    app.lobby.delete(&id).await?;
    Ok(Json(json!({"deleted": id})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    revision: u64,
    action: Action,
}

pub async fn act(
    State(app): State<Arc<App>>,
    Named(room): Named,
    body: Body<Deed>,
) -> Result<Json<GameState>, ApiError> {
    let Deed { revision, action } = body?.0;
    room.act(revision, action).await?;
    state(&app, &room).await
}

pub async fn hint(State(app): State<Arc<App>>, Named(room): Named) -> Result<Json<Value>, ApiError> {
    let question = room.with(|sitting| sitting.table()?.question()).await?;
    Ok(Json(json!({"steps": app.analyse(move |signals| question.steps(&signals)).await?})))
}

pub async fn review(State(app): State<Arc<App>>, Named(room): Named) -> Result<Json<Value>, ApiError> {
    let table = room.with(|sitting| sitting.table().cloned()).await?;
    let (moments, complete) = app.analyse(move |signals| table.review(signals)).await??;
    Ok(Json(json!({"moments": moments, "complete": complete})))
}

pub async fn record(Named(room): Named) -> Result<impl IntoResponse, ApiError> {
    let text = room.with(|sitting| Ok(sitting.table()?.finished_game()?.to_pgn().to_string())).await?;
    let disposition = format!("attachment; filename=\"cardsharp-{}.pgn\"", room.id);
    Ok((
        [(header::CONTENT_TYPE, "application/x-chess-pgn".to_owned()), (header::CONTENT_DISPOSITION, disposition)],
        text,
    ))
}
