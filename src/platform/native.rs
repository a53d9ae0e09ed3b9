//! The operating system's clocks and chance.

pub use std::time::Instant;
use std::time::SystemTime;

pub fn now() -> SystemTime {
    SystemTime::now()
}

/// Fit for secrets.
pub fn random() -> u64 {
    rand::random()
}
