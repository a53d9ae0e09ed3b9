//! The routes of games.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lobby::Room;
use super::request::to_json;
use super::{Answer, Code, Content, Fault, GameRoute, Request, Routes, Status, catalogue, referee};
use crate::search::Signals;
use crate::table::{Action, Caller, GameId, Mode, Settings, Snapshot, Table, Viewer};

#[derive(Serialize)]
struct GameState<'a> {
    /// A preview has none.
    id: Option<&'a GameId>,
    #[serde(flatten)]
    snapshot: Snapshot,
}

fn state(id: &GameId, table: &Table, viewer: Viewer, wrap: fn(String) -> Content) -> Result<Answer, Fault> {
    let state = GameState { id: Some(id), snapshot: table.snapshot(viewer) };
    Ok(Answer { content: wrap(to_json(&state)?), status: Some(Status::of(id, table)) })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    pgn: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Deed {
    revision: u64,
    action: Action,
}

impl Routes {
    pub(super) fn create(&self, request: &Request) -> Result<Answer, Fault> {
        let settings: Settings = request.read()?;
        if settings.host.is_some() && settings.seed.is_some() && !request.caller.is_owner {
            return Err(Fault::new(Code::Forbidden, "whoever chooses the seed knows the other hand"));
        }
        self.seat(Table::new(settings, &self.deck)?, &request.caller)
    }

    /// The state that these settings would start with. Nothing is saved.
    pub(super) fn preview(&self, request: &Request) -> Result<Answer, Fault> {
        Answer::json(&GameState {
            id: None,
            snapshot: Table::new(request.read()?, &self.deck)?.snapshot(Viewer::Screen),
        })
    }

    pub(super) fn open_record(&self, request: &Request) -> Result<Answer, Fault> {
        self.seat(Table::from_record(&request.read::<Record>()?.pgn, &self.deck)?, &request.caller)
    }

    fn seat(&self, mut table: Table, maker: &Caller) -> Result<Answer, Fault> {
        let viewer = table.welcome(maker);
        let room = self.lobby.seat(table)?;
        state(&room.id, &room.table()?, viewer, Content::Created)
    }

    /// A guest may delete a game of their own, but not from under an opponent.
    pub(super) fn delete(&self, id: &GameId, caller: &Caller) -> Result<Answer, Fault> {
        if !caller.is_owner {
            let table = self.lobby.room(id)?.table()?;
            let is_unshared = table.mode() != Mode::TwoDevices || table.free_seat().is_some();
            if !(matches!(table.admit(caller)?, Viewer::Screen | Viewer::Seat(_)) && is_unshared) {
                return Err(Fault::new(Code::Forbidden, "only the computer that runs the table can delete this game"));
            }
        }
        self.lobby.delete(id)?;
        Ok(Answer { status: Some(Status::deleted(id)), ..Answer::json(&json!({"deleted": id}))? })
    }
}

/// No route of a game is reached but through its keys.
pub fn answer(room: &Room, route: GameRoute, request: &Request, signals: &Arc<Signals>) -> Result<Answer, Fault> {
    let table = room.table()?;
    let viewer = table.admit(&request.caller)?;
    match route {
        GameRoute::State => state(&room.id, &table, viewer, Content::Json),
        GameRoute::Act => {
            let Deed { revision, action } = request.read()?;
            let table = room.act(viewer, revision, &action)?;
            let viewer = match action {
                Action::Join { key, .. } => table.admit(&Caller { is_owner: false, keys: vec![key] })?,
                _ => viewer,
            };
            state(&room.id, &table, viewer, Content::Json)
        }
        GameRoute::Cards => catalogue::of_deck(table.deck()),
        GameRoute::Hint => Answer::json(&json!({"steps": table.question(viewer)?.steps(signals)})),
        GameRoute::Referee => referee::of_game(request, &table, signals),
        GameRoute::Review => {
            let (moments, complete) = table.review(viewer, Arc::clone(signals))?;
            Answer::json(&json!({"moments": moments, "complete": complete}))
        }
        GameRoute::Record => {
            let (file_name, pgn) = (format!("cardsharp-{}.pgn", room.id), table.record(viewer)?.to_pgn().to_string());
            Ok(Answer { content: Content::Record { file_name, pgn }, status: None })
        }
    }
}
