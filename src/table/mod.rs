//! A game with people seated at it: what the browser and the terminal share.

mod access;
mod actions;
#[cfg(feature = "folder")]
mod folder;
mod frames;
mod gate;
mod hand;
mod hints;
mod loan;
mod offers;
mod opponent;
mod paper;
mod review;
mod ruling;
mod saved;
mod scene;
mod settings;
mod sitting;
mod snapshot;
mod store;

use std::borrow::Cow;
use std::time::Duration;

pub use access::{Caller, Key, Viewer};
pub use actions::Action;
#[cfg(feature = "folder")]
pub use folder::Folder;
pub use frames::{Frame, FrameKind};
pub use gate::Gate;
pub use hand::{Hand, HeldCard};
pub use hints::{Hint, Question};
pub use loan::{Decided, Loan};
pub use opponent::{Opponent, Task};
pub use review::Moment;
pub use ruling::{Marks, Ruling, hear, squares};
pub use scene::{Scene, Source};
pub use settings::{ClockSettings, MAX_THINK_MS, Seat, Settings};
pub use sitting::Sitting;
pub use snapshot::{Mode, OpenCard, Snapshot, Stage};
pub use store::{GameId, Listing, MAX_SAVED_GAMES, Stamp, Storage, Store, Summary};

pub use crate::adviser::player::Decision;
use crate::chess::{ByColor, Color};
use crate::game::{Blocked, Deck, Game, Phase};
use crate::platform::{self, Instant};
use access::Access;
use hand::Sorting;
use offers::Offer;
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
    /// The caller lacks the key.
    #[error("{0}")]
    Forbidden(String),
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
    /// Without one, the game is for the table's owner alone.
    access: Option<Access>,
    deck: Deck,
    /// Whether the players may ask for hints, if the settings said so.
    hints: Option<bool>,
    /// Counts the changes to the game, so that an action on an older state can be refused.
    revision: u64,
    sorting: ByColor<Sorting>,
    /// The verdict on the open card. It is shown only once the card is `contested`.
    ruling: Option<Ruling>,
    contested: bool,
    /// The verdict that a saved game had shown, until the open card has its ruling again.
    shown: Option<Shown>,
    offer: Option<Offer>,
    /// Between two people at one screen, whose hand is face up.
    revealed: Option<Color>,
    /// The person who moved last, and what kept them from attacking.
    gate: Option<(Color, Blocked)>,
    notice: Option<String>,
    clocks_read: Instant,
    /// Picks a weakened engine's mistakes. It tells the shuffle too, so no player is shown it.
    seed: u64,
}

impl Table {
    fn seated(game: Game, seats: ByColor<Seat>, deck: &Deck) -> Self {
        let mut table = Self {
            deck: game.deck_from(deck),
            game,
            seats,
            access: None,
            hints: None,
            revision: 0,
            sorting: ByColor::default(),
            ruling: None,
            contested: false,
            shown: None,
            offer: None,
            revealed: None,
            gate: None,
            notice: None,
            clocks_read: Instant::now(),
            seed: platform::random(),
        };
        table.note_gate();
        table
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
            _ if self.game.is_on_paper() => Ok(&self.game),
            _ => Err(TableError::illegal("that would show both hands, so it has to wait until the game is over")),
        }
    }

    /// The game for a record. Between two devices, the hands stay secret for good.
    pub fn record(&self, viewer: Viewer) -> Result<Cow<'_, Game>, TableError> {
        let game = self.finished_game()?;
        Ok(if viewer == Viewer::Screen { Cow::Borrowed(game) } else { Cow::Owned(game.as_watched()) })
    }

    fn engine(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.seats[side].engine)
    }

    /// The person at the screen: the engine's opponent, or whoever is to act.
    fn person(&self) -> Color {
        self.engine().map_or(self.game.actor(), |engine| !engine)
    }

    /// Whether the game waits for the engine. An open card always waits for a person to read it.
    pub fn is_engines_turn(&self) -> bool {
        let can_act = !matches!(self.game.phase(), Phase::Contest(_) | Phase::Over) && !self.is_full();
        self.engine() == Some(self.game.actor()) && can_act
    }

    /// The clocks start with the first move. A real board has its own.
    fn running_clock(&self) -> Option<Color> {
        self.game
            .running_clock()
            .filter(|_| !self.game.turns().is_empty() && !self.is_full() && !self.game.is_on_paper())
    }

    /// What is left on the running clock.
    pub fn running_time(&self) -> Option<Duration> {
        self.game.clock(self.running_clock()?)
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
        if has_fallen {
            self.begin_event();
            self.end_event();
        }
        has_fallen
    }

    /// Whether a move is due, and the game has room for no more.
    fn is_full(&self) -> bool {
        self.game.phase() == Phase::Move && self.game.turns().len() >= settings::MAX_PLIES
    }
}
