//! What can be asked, and what comes back.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Code, Fault};
use crate::table::{Caller, GameId, Table};

#[derive(Clone, Debug)]
pub struct Request {
    pub route: Route,
    /// JSON, for a route that takes a body.
    pub body: Vec<u8>,
    pub caller: Caller,
}

impl Request {
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let unreadable =
            |cause: &dyn std::fmt::Display| Fault::bad_input(format!("the request cannot be read: {cause}"));
        let mut json = serde_json::Deserializer::from_slice(&self.body);
        let value = serde_path_to_error::deserialize(&mut json).map_err(|error| unreadable(&error))?;
        json.end().map(|()| value).map_err(|error| unreadable(&error))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Host,
    Qr,
    Cards,
    CardsOfFile,
    Diagrams,
    Referee,
    Round,
    Drill,
    KnownDeck,
    List,
    Create,
    Preview,
    OpenRecord,
    Delete(GameId),
    Game(GameId, GameRoute),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameRoute {
    State,
    Act,
    Cards,
    Hint,
    Referee,
    Review,
    Record,
}

impl Route {
    /// The route that the manual writes as, say, `GET /games/ID/hint`.
    pub fn named(verb: &str, path: &str) -> Result<Self, Fault> {
        let parts: Vec<_> = path.strip_prefix('/').unwrap_or(path).split('/').collect();
        let of_game = |route| Ok::<_, Fault>(Self::Game(parts[1].parse()?, route));
        let choices = match parts[..] {
            ["host"] => vec![("GET", Self::Host)],
            ["qr"] => vec![("POST", Self::Qr)],
            ["cards"] => vec![("GET", Self::Cards), ("POST", Self::CardsOfFile)],
            ["diagrams"] => vec![("GET", Self::Diagrams)],
            ["referee"] => vec![("POST", Self::Referee)],
            ["learn", "round"] => vec![("POST", Self::Round)],
            ["learn", "drill"] => vec![("POST", Self::Drill)],
            ["learn", "deck"] => vec![("POST", Self::KnownDeck)],
            ["preview"] => vec![("POST", Self::Preview)],
            ["records"] => vec![("POST", Self::OpenRecord)],
            ["games"] => vec![("GET", Self::List), ("POST", Self::Create)],
            ["games", id] => vec![("GET", of_game(GameRoute::State)?), ("DELETE", Self::Delete(id.parse()?))],
            ["games", _, "actions"] => vec![("POST", of_game(GameRoute::Act)?)],
            ["games", _, "cards"] => vec![("GET", of_game(GameRoute::Cards)?)],
            ["games", _, "hint"] => vec![("GET", of_game(GameRoute::Hint)?)],
            ["games", _, "referee"] => vec![("POST", of_game(GameRoute::Referee)?)],
            ["games", _, "review"] => vec![("GET", of_game(GameRoute::Review)?)],
            ["games", _, "record"] => vec![("GET", of_game(GameRoute::Record)?)],
            _ => return Err(Fault::new(Code::NotFound, format!("there is no route {verb} {path}"))),
        };
        let chosen = choices.into_iter().find(|(known, _)| *known == verb);
        chosen
            .map(|(_, route)| route)
            .ok_or_else(|| Fault::new(Code::WrongVerb, format!("this route does not take {verb}")))
    }

    /// Whether it may search for long, so that a host should bound how many run at once.
    pub fn is_analysis(&self) -> bool {
        matches!(
            self,
            Self::CardsOfFile
                | Self::Referee
                | Self::Round
                | Self::Drill
                | Self::KnownDeck
                | Self::Game(_, GameRoute::Hint | GameRoute::Referee | GameRoute::Review)
        )
    }
}

pub struct Answer {
    pub content: Content,
    /// Of the game that the request has read or changed. From it a host learns what to push, and when to run the engine.
    pub status: Option<Status>,
}

pub enum Content {
    Json(String),
    /// The state of a game that was saved for the first time.
    Created(String),
    Record {
        file_name: String,
        pgn: String,
    },
}

impl Answer {
    pub(super) fn json(value: &impl Serialize) -> Result<Self, Fault> {
        Ok(Self { content: Content::Json(to_json(value)?), status: None })
    }
}

pub(super) fn to_json(value: &impl Serialize) -> Result<String, Fault> {
    serde_json::to_string(value).map_err(Fault::internal)
}

/// What anybody may know of a game.
#[derive(Clone, Debug)]
pub struct Status {
    pub id: GameId,
    pub revision: u64,
    pub is_engine_due: bool,
    /// When the game will change by itself, unless somebody acts.
    pub flag_falls_in: Option<Duration>,
}

impl Status {
    pub(super) fn of(id: &GameId, table: &Table) -> Self {
        Self {
            id: id.clone(),
            revision: table.revision(),
            is_engine_due: table.is_engines_turn(),
            flag_falls_in: table.running_time(),
        }
    }

    pub(super) fn deleted(id: &GameId) -> Self {
        Self { id: id.clone(), revision: u64::MAX, is_engine_due: false, flag_falls_in: None }
    }
}
