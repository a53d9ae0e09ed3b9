//! The table's routes, guards and saved games, on a server that each test starts on loopback; and `play`.

mod cards;
mod crowds;
mod devices;
mod games;
mod guards;
mod guests;
mod learn;
mod own_cards;
mod paper;
mod referee;
mod routes;
mod saving;
mod server;
mod terminal;
