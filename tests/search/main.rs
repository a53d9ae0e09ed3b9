//! The search, its evaluation and the player.

mod card_training;
mod human;
mod limits;
mod network;
mod parameters;
mod play;
mod player;
mod tablebases;
mod training;
mod words;

use cardsharp::chess::{History, san};
use cardsharp::search::{Engine, Limits, Report, Signals};

fn history(fen: &str) -> History {
    History::new(fen.parse().unwrap())
}

fn search(history: &History, limits: &Limits) -> Report {
    Engine::new().search(history, limits, &Signals::new(), &mut |_| {})
}

fn best(history: &History, report: &Report) -> String {
    san::write(history.position(), report.best_move().unwrap())
}
