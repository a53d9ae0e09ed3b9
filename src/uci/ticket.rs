//! What the reading thread can tell one search.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::go::Go;
use crate::search::Signals;

/// Each `go` has its own, so that an old `stop` cannot reach a new search.
pub(super) struct Ticket {
    pub signals: Signals,
    is_bare: bool,
    is_infinite: bool,
    /// Its lock is also held while a signal is sent, so that a waiting worker misses none.
    answered: Mutex<bool>,
    signalled: Condvar,
}

impl Ticket {
    pub fn new(go: &Go) -> Self {
        Self {
            signals: if go.ponder { Signals::pondering() } else { Signals::new() },
            is_bare: go.is_bare(),
            is_infinite: go.infinite,
            answered: Mutex::new(false),
            signalled: Condvar::new(),
        }
    }

    fn answered(&self) -> MutexGuard<'_, bool> {
        self.answered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn signal(&self, send: fn(&Signals)) {
        let _lock = self.answered();
        send(&self.signals);
        self.signalled.notify_all();
    }

    pub fn is_answered(&self) -> bool {
        *self.answered()
    }

    fn is_held(&self) -> bool {
        !self.signals.is_stopped() && (self.is_infinite || self.signals.is_pondering())
    }

    /// Whether only a word from the front end can end this search.
    pub fn is_open_ended(&self) -> bool {
        self.is_held() || (self.is_bare && !self.signals.is_stopped())
    }

    /// Blocks for as long as the protocol forbids an answer.
    pub fn wait_for_leave(&self) {
        drop(self.signalled.wait_while(self.answered(), |_| self.is_held()));
    }

    /// Gives the answer under the lock, so that the next command finds the search either running or over.
    pub fn answer(&self, send: impl FnOnce()) {
        self.wait_for_leave();
        let mut answered = self.answered();
        send();
        *answered = true;
    }
}
