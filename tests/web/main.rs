//! The table's routes, guards and saved games, on a server that each test starts on loopback; and `play`.

mod cards;
mod crowds;
mod games;
mod guards;
mod own_cards;
mod referee;
mod saving;
mod server;
mod terminal;
