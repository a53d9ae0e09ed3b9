//! What passes between the page and a worker. Both are of one build, so this is no stored format.

use serde::{Deserialize, Serialize};

use super::shelf::Change;
use crate::routes::Fault;
use crate::table::{Decided, GameId, Loan};

#[derive(Deserialize)]
pub struct Message {
    /// How the browser's games differ from those that this worker knows.
    #[serde(default)]
    pub games: Vec<Change>,
    pub order: Order,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Order {
    Request(Asked),
    /// The part of a request that may take long.
    Analyse {
        asked: Asked,
        loan: Option<Loan>,
    },
    Decide {
        id: String,
        loan: Loan,
    },
    Follow {
        id: String,
        decided: Decided,
    },
    WarmUp,
    Bench {
        depth: Option<u32>,
    },
}

/// A request as the server would get it.
#[derive(Serialize, Deserialize)]
pub struct Asked {
    pub method: String,
    pub path: String,
    #[serde(default)]
    pub body: String,
}

#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The outcome counts only once the browser has kept these.
    pub changes: Vec<Change>,
}

#[derive(Default, Serialize)]
pub struct Outcome {
    pub json: Option<String>,
    /// An answer that is not JSON.
    pub text: Option<String>,
    pub fault: Option<Fault>,
    /// What another worker has to do in place of an answer.
    pub errand: Option<Order>,
    pub news: Option<News>,
}

/// Of the game that was read or changed.
#[derive(Serialize)]
pub struct News {
    pub id: GameId,
    pub revision: u64,
    pub flag_falls_in_ms: Option<f64>,
    /// The engine's errand, if it is to act.
    pub turn: Option<Order>,
}
