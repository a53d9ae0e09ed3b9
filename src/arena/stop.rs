//! One switch that ends every search and every wait of a match.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::search::Signals;

/// Clones share the switch.
#[derive(Clone, Default)]
pub struct Stop(Arc<Switch>);

#[derive(Default)]
struct Switch {
    requested: AtomicBool,
    searches: Mutex<Vec<Weak<Signals>>>,
}

impl Stop {
    pub fn request(&self) {
        self.0.requested.store(true, Ordering::SeqCst);
        let searches = self.0.searches.lock().unwrap_or_else(PoisonError::into_inner);
        searches.iter().filter_map(Weak::upgrade).for_each(|signals| signals.stop());
    }

    pub fn is_requested(&self) -> bool {
        self.0.requested.load(Ordering::SeqCst)
    }

    /// Signals for one search, which this switch stops.
    pub(super) fn signals(&self) -> Arc<Signals> {
        let signals = Arc::new(Signals::default());
        let mut searches = self.0.searches.lock().unwrap_or_else(PoisonError::into_inner);
        searches.retain(|search| search.strong_count() > 0);
        searches.push(Arc::downgrade(&signals));
        if self.is_requested() {
            signals.stop();
        }
        signals
    }
}
