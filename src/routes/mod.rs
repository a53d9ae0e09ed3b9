//! The page's requests and their answers. Whatever carries them, and runs them on threads, is the host's business.

mod catalogue;
mod fault;
mod games;
mod learn;
mod loans;
mod lobby;
mod qr;
mod referee;
mod request;

use std::sync::{Arc, OnceLock};

use serde_json::json;

pub use fault::{Code, Fault, MAX_BODY_BYTES};
pub use request::{Answer, Content, GameRoute, Request, Route, Status};

use crate::game::Deck;
use crate::search::Signals;
use crate::table::{GameId, Store};
use lobby::Lobby;

/// Answers every request of the page, for the games of one store.
pub struct Routes {
    lobby: Lobby,
    /// The deck that the page shows, and that games use unless they bring their own.
    deck: Deck,
    /// Where other devices find the page.
    addresses: Vec<String>,
    diagrams: OnceLock<serde_json::Value>,
}

impl Routes {
    pub fn new(store: Store, deck: Deck, addresses: Vec<String>) -> Self {
        Self { lobby: Lobby::new(store), deck, addresses, diagrams: OnceLock::new() }
    }

    /// It may wait for the storage or search for a while, but never for a game to change. `signals` stops a search.
    pub fn handle(&self, request: &Request, signals: &Arc<Signals>) -> Result<Answer, Fault> {
        let caller = &request.caller;
        match &request.route {
            Route::Host => {
                let addresses = if caller.is_owner { &self.addresses[..] } else { &[] };
                Answer::json(&json!({"owner": caller.is_owner, "addresses": addresses}))
            }
            Route::Qr => qr::code(request),
            Route::Cards => catalogue::of_deck(&self.deck),
            Route::CardsOfFile => catalogue::of_file(request),
            Route::Diagrams => Answer::json(self.diagrams.get_or_init(|| catalogue::diagrams(&self.deck))),
            Route::Referee => referee::of_text(request, &self.deck, signals),
            Route::Round => learn::round(request, &self.deck),
            Route::Drill => learn::drill(request, &self.deck, signals),
            Route::KnownDeck => learn::deck_of_known(request, &self.deck),
            Route::List => Answer::json(&self.lobby.store.list(caller)?),
            Route::Create => self.create(request),
            Route::Preview => self.preview(request),
            Route::OpenRecord => self.open_record(request),
            Route::Delete(id) => self.delete(id, caller),
            Route::Game(id, route) => games::answer(&*self.lobby.room(id)?, *route, request, signals),
        }
    }

    /// Plays for as long as it is the engine's turn, which a `Status` says. `tell` hears of each step while the game is
    /// held, so nothing can change between the last `Status` and its being told.
    pub fn play_engine(&self, id: &GameId, tell: &dyn Fn(Status)) -> Result<(), Fault> {
        Ok(self.lobby.room(id)?.play_engines_turn(tell)?)
    }
}
