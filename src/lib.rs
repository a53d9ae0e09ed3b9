//! An engine, referee and adviser for Chess With Cards.

#[doc(hidden)]
pub mod adviser;
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod cards;
#[doc(hidden)]
pub mod chess;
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
pub mod search;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod uci;
#[doc(hidden)]
pub mod web;
