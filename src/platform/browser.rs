//! The clocks and chance of whoever runs the WebAssembly module.
#![allow(unsafe_code)]

use std::ops::{Add, Sub};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

// SAFETY: these take and give only numbers.
#[link(wasm_import_module = "platform")]
unsafe extern "C" {
    /// As `performance.now()`.
    safe fn steady_ms() -> f64;
    /// As `Date.now()`.
    safe fn epoch_ms() -> f64;
    safe fn random_bits() -> u64;
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

pub fn now() -> SystemTime {
    UNIX_EPOCH + duration(epoch_ms())
}

/// Fit for secrets.
pub fn random() -> u64 {
    random_bits()
}

/// Stands in for the standard library's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(duration(steady_ms()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.saturating_duration_since(earlier)
    }
}
