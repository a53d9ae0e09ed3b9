//! The clocks and chance. The portable core asks for them here, since in a browser the standard library has neither.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use browser::{Instant, now, random};
#[cfg(not(target_family = "wasm"))]
pub use native::{Instant, now, random};
