//! The routes need neither a server nor a folder.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use cardsharp::game::Deck;
use cardsharp::routes::{Content, Request, Route, Routes};
use cardsharp::table::{Caller, GameId, Stamp, Storage, Store, TableError};
use serde_json::{Value, json};

#[derive(Debug, Default)]
struct Memory(Mutex<HashMap<GameId, String>>);

impl Storage for Memory {
    fn list(&self) -> Result<Vec<(GameId, SystemTime)>, TableError> {
        Ok(self.0.lock().unwrap().keys().map(|id| (id.clone(), SystemTime::UNIX_EPOCH)).collect())
    }

    fn read(&self, id: &GameId) -> Result<Vec<u8>, TableError> {
        self.0.lock().unwrap().get(id).map(|text| text.clone().into()).ok_or(TableError::NotFound(id.to_string()))
    }

    fn create(&self, id: &GameId, text: &str) -> Result<bool, TableError> {
        Ok(self.0.lock().unwrap().insert(id.clone(), text.to_owned()).is_none())
    }

    fn replace(&self, id: &GameId, stamp: Stamp, text: &str) -> Result<bool, TableError> {
        Ok(Stamp::of(&self.read(id)?) == stamp && !self.create(id, text)?)
    }

    fn delete(&self, id: &GameId) -> Result<(), TableError> {
        self.0.lock().unwrap().remove(id).map(drop).ok_or(TableError::NotFound(id.to_string()))
    }

    fn describe(&self, id: &GameId) -> String {
        id.to_string()
    }
}

#[test]
fn a_host_with_one_thread_and_no_disk_plays_the_engine() {
    let routes = Routes::new(Store::new(Memory::default()), Deck::full(), Vec::new());
    let ask = |verb, path: &str, body: Value| {
        let request =
            Request { route: Route::named(verb, path).unwrap(), body: body.to_string().into(), caller: Caller::OWNER };
        routes.handle(&request, &Arc::default()).unwrap()
    };
    let status = ask("POST", "/games", json!({"white": {"engine": true, "think_ms": 5}})).status.unwrap();
    assert!(status.is_engine_due);
    let told = Mutex::new(Vec::new());
    routes
        .play_engine(&status.id, &|status| told.lock().unwrap().push((status.revision, status.is_engine_due)))
        .unwrap();
    assert_eq!(*told.lock().unwrap(), [(0, true), (1, false)]);
    let Content::Json(state) = ask("GET", &format!("/games/{}", status.id), Value::Null).content else { panic!() };
    assert_eq!(serde_json::from_str::<Value>(&state).unwrap()["actor"], "black");
}
