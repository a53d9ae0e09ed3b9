//! An engine, referee and adviser for Chess With Cards: ordinary chess, plus a deck of cards that name patterns. Play a
//! card whose pattern is on the board, and your opponent must put one of your captured pieces back.
//!
//! Set up a [`Position`], ask the [`Referee`] about a [`Card`], and let the [`Engine`] choose returns and moves:
//!
//! ```
#![doc = include_str!("../examples/attack.rs")]
//! ```
//!
//! What these pages show keeps working in later versions. The hidden modules serve this crate's binary, tests and
//! benchmarks, and may change at any time.

#[deny(missing_docs)]
mod api;

pub use api::{
    Card, Choice, Claim, Deck, Engine, Error, Heard, Limit, Position, Referee, Ruling, Score, Side, Verdict,
};

#[doc(hidden)]
pub mod adviser;
#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod cards;
#[doc(hidden)]
pub mod chess;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod facts;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod routes;
#[doc(hidden)]
pub mod search;
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod site;
#[doc(hidden)]
pub mod solvers;
#[doc(hidden)]
pub mod table;
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "uci")]
#[doc(hidden)]
pub mod uci;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod web;
