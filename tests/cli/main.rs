//! The commands that answer questions, run as a user runs them.

mod advice;
mod books;
mod cards;
mod exercises;
mod fens;
mod games;
mod handouts;
#[cfg(target_os = "linux")]
mod limits;
mod one_player;
mod own_cards;
mod positions;
mod readme;
mod records;
mod review;
mod run;
#[path = "../web/server.rs"]
#[expect(dead_code, reason = "the tests of the table use the rest")]
mod server;
mod streams;
mod summary;
mod table;
mod verdicts;
