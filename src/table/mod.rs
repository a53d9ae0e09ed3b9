//! A game with people seated at it: what the browser and the terminal share.

mod actions;
mod frames;
mod gate;
mod hand;
mod hints;
mod opponent;
mod review;
mod ruling;
mod saved;
mod settings;
mod sitting;
mod snapshot;
mod store;

use std::time::{Duration, Instant};

pub use actions::Action;
pub use frames::{Frame, FrameKind};
pub use gate::Gate;
pub use hand::{Hand, HeldCard};
pub use hints::{Hint, Question};
pub use opponent::{Decision, Opponent, Task};
pub use review::Moment;
pub use ruling::{Marks, Ruling, hear};
pub use settings::{ClockSettings, MAX_THINK_MS, Seat, Settings};
pub use sitting::Sitting;
pub use snapshot::{OpenCard, Snapshot, Stage};
pub use store::{GameId, Listing, MAX_SAVED_GAMES, Store, Summary};

use crate::chess::{ByColor, Color};
use crate::game::{Deck, Game, Phase};
use hand::Sorting;
use ruling::Shown;

/// Why the table did not do what was asked. The game is as it was.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The input cannot be read, or is out of bounds.
    #[error("{0}")]
    BadInput(String),
    /// The rules do not allow it now.
    #[error("{0}")]
    Illegal(String),
    #[error("the game has moved on, perhaps in another window, so nothing was done")]
    Stale,
    #[error("there is no saved game {0:?}")]
    NotFound(String),
    #[error("{MAX_SAVED_GAMES} games are saved, which is the limit; delete one first")]
    Full,
    #[error("{0}")]
    Storage(String),
}

impl TableError {
    pub fn bad_input(cause: impl std::fmt::Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    fn illegal(cause: impl std::fmt::Display) -> Self {
        Self::Illegal(cause.to_string())
    }
}

/// A game, who plays it, and what has been said at the table that the record does not hold.
#[derive(Clone, Debug)]
pub struct Table {
    game: Game,
    seats: ByColor<Seat>,
    deck: Deck,
    /// Counts the changes to the game, so that an action on an older state can be refused.
    revision: u64,
    sorting: ByColor<Sorting>,
    /// The verdict on the open card. It is shown only once the card is `contested`.
    ruling: Option<Ruling>,
    contested: bool,
    /// The verdict that a saved game had shown, until the open card has its ruling again.
    shown: Option<Shown>,
    draw_offer: Option<Color>,
    /// Between two people, whose hand is face up.
    revealed: Option<Color>,
    /// Whether the person who moved last could attack.
    gate: Option<Gate>,
    notice: Option<String>,
    /// What the engine thought of its game at its last move, in centipawns.
    outlook: i32,
    clocks_read: Instant,
}

impl Table {
    fn seated(game: Game, seats: ByColor<Seat>, deck: &Deck) -> Self {
        Self {
            deck: game.deck_from(deck),
            game,
            seats,
            revision: 0,
            sorting: ByColor::default(),
            ruling: None,
            contested: false,
            shown: None,
            draw_offer: None,
            revealed: None,
            gate: None,
            notice: None,
            outlook: 0,
            clocks_read: Instant::now(),
        }
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The game with both hands and the deck's order, which nobody may see before the end.
    pub fn finished_game(&self) -> Result<&Game, TableError> {
        match self.game.phase() {
            Phase::Over => Ok(&self.game),
            _ => Err(TableError::illegal("that would show both hands, so it has to wait until the game is over")),
        }
    }

    fn engine(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.seats[side].engine)
    }

    /// The person at the screen: the engine's opponent, or whoever is to act.
    fn person(&self) -> Color {
        self.engine().map_or(self.game.actor(), |engine| !engine)
    }

    /// Whose hand may be shown.
    fn viewer(&self) -> Option<Color> {
        Some(self.person()).filter(|&person| self.engine().is_some() || self.revealed == Some(person))
    }

    /// Whether the game waits for the engine. An open card always waits for a person to read it.
    pub fn is_engines_turn(&self) -> bool {
        let can_act = !matches!(self.game.phase(), Phase::Contest(_) | Phase::Over) && !self.is_full();
        self.engine() == Some(self.game.actor()) && can_act
    }

    /// The clocks start with the first move.
    fn running_clock(&self) -> Option<Color> {
        self.game.running_clock().filter(|_| !self.game.turns().is_empty() && !self.is_full())
    }

    /// Charges the time since the last reading. True if the flag falls.
    fn read_clocks(&mut self) -> bool {
        let last = std::mem::replace(&mut self.clocks_read, Instant::now());
        self.charge(self.clocks_read - last)
    }

    /// Takes time off the running clock, if there is one. True if the flag falls.
    fn charge(&mut self, time: Duration) -> bool {
        if self.running_clock().is_none() {
            return false;
        }
        self.game.elapse(time);
        let has_fallen = self.game.phase() == Phase::Over;
        self.revision += u64::from(has_fallen);
        has_fallen
    }

    /// Whether a move is due, and the game has room for no more.
    fn is_full(&self) -> bool {
        self.game.phase() == Phase::Move && self.game.turns().len() >= settings::MAX_PLIES
    }
}
