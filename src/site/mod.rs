//! The static site's host. A browser runs it in several workers: one keeps the table and answers at once, and hands
//! whatever may take long to the others as an errand. The page's `site/` carries the messages and keeps the games.

mod exports;
mod messages;
mod shelf;

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;

use crate::adviser::referee::Referee;
use crate::cards::{CardId, Spoken};
use crate::chess::History;
use crate::cpu::AnyTier;
use crate::eval::nnue::Network;
use crate::game::Deck;
use crate::routes::{Answer, Code, Content, Fault, MAX_BODY_BYTES, Request, Route, Routes, Status};
use crate::search::{BENCH_DEPTH, bench_on};
use crate::table::{Caller, Settings, Store};
use messages::{Asked, Message, News, Order, Outcome, Reply};
use shelf::Shelf;

pub struct Host {
    routes: Routes,
    shelf: Shelf,
}

impl Host {
    /// The clocks of games that were saved since `opened_ms`, counted from 1970, have been running.
    pub fn new(opened_ms: u64) -> Self {
        let shelf = Shelf::default();
        let store = Store::open_since(shelf.clone(), UNIX_EPOCH + Duration::from_millis(opened_ms));
        Self { routes: Routes::new(store, Deck::full(), Vec::new()), shelf }
    }

    /// Takes a `Message` and gives its `Reply`, as JSON.
    pub fn answer(&self, message: &[u8]) -> String {
        let outcome = serde_json::from_slice(message).map_err(Fault::bad_input).and_then(|Message { games, order }| {
            self.shelf.take_in(games);
            self.carry_out(order)
        });
        let outcome = outcome.unwrap_or_else(|fault| Outcome { fault: Some(fault), ..Outcome::default() });
        serde_json::to_string(&Reply { outcome, changes: self.shelf.changes() }).expect("strings and numbers are JSON")
    }

    fn carry_out(&self, order: Order) -> Result<Outcome, Fault> {
        match order {
            Order::Request(asked) => self.take_request(asked),
            Order::Analyse { asked, loan: None } => self.answered(self.handle(&read(&asked)?)?),
            Order::Analyse { asked, loan: Some(loan) } => self.answered(self.routes.handle_lent(read(&asked)?, &loan)?),
            Order::Decide { id, loan } => {
                Ok(Outcome { errand: Some(Order::Follow { id, decided: loan.decide()? }), ..Outcome::default() })
            }
            Order::Follow { id, decided } => {
                let news = self.news(self.routes.follow(&id.parse()?, &decided)?)?;
                Ok(Outcome { news: Some(news), ..Outcome::default() })
            }
            Order::WarmUp => {
                warm_up();
                Ok(Outcome::default())
            }
            Order::Bench { depth } => {
                let tier = AnyTier::best();
                let bench = bench_on(tier, depth.unwrap_or(BENCH_DEPTH));
                let json = json!({"nodes": bench.nodes, "nps": bench.nodes_per_second(), "tier": tier.name()});
                Ok(Outcome { json: Some(json.to_string()), ..Outcome::default() })
            }
        }
    }

    fn take_request(&self, asked: Asked) -> Result<Outcome, Fault> {
        let request = read(&asked)?;
        let is_for_two_devices = || serde_json::from_slice(&request.body).is_ok_and(|its: Settings| its.host.is_some());
        if request.route == Route::Create && is_for_two_devices() {
            return Err(Fault::new(Code::Forbidden, "a game on two devices needs a server: “cardsharp serve”"));
        }
        if !request.route.is_analysis() && request.route != Route::Diagrams {
            return self.answered(self.handle(&request)?);
        }
        let loan = if let Route::Game(id, _) = &request.route { Some(self.routes.lend(id)?.0) } else { None };
        Ok(Outcome { errand: Some(Order::Analyse { asked, loan }), ..Outcome::default() })
    }

    /// No signal can reach a worker that is busy, so a search is stopped by ending its worker.
    fn handle(&self, request: &Request) -> Result<Answer, Fault> {
        self.routes.handle(request, &Arc::default())
    }

    fn answered(&self, Answer { content, status }: Answer) -> Result<Outcome, Fault> {
        let outcome = Outcome { news: status.map(|status| self.news(status)).transpose()?, ..Outcome::default() };
        Ok(match content {
            Content::Json(json) | Content::Created(json) => Outcome { json: Some(json), ..outcome },
            Content::Record { pgn, .. } => Outcome { text: Some(pgn), ..outcome },
        })
    }

    fn news(&self, status: Status) -> Result<News, Fault> {
        let lent = status.is_engine_due.then(|| self.routes.lend(&status.id)).transpose()?;
        // A flag may have fallen in between.
        let (loan, status) =
            lent.map_or((None, status), |(loan, status)| (status.is_engine_due.then_some(loan), status));
        Ok(News {
            turn: loan.map(|loan| Order::Decide { id: status.id.to_string(), loan }),
            id: status.id,
            revision: status.revision,
            flag_falls_in_ms: status.flag_falls_in.map(|time| time.as_secs_f64() * 1000.0),
        })
    }
}

/// Whoever has the browser owns its games.
fn read(Asked { method, path, body }: &Asked) -> Result<Request, Fault> {
    if body.len() > MAX_BODY_BYTES {
        return Err(Fault::too_large());
    }
    Ok(Request { route: Route::named(method, path)?, body: body.clone().into_bytes(), caller: Caller::OWNER })
}

/// Builds the tables that the first verdict or move would otherwise wait for.
fn warm_up() {
    Network::built_in();
    Network::of_referee();
    for card in ["fork", "open-file"].into_iter().flat_map(CardId::parse) {
        Referee::new().judge(&History::default(), card, &Spoken::default());
    }
}
