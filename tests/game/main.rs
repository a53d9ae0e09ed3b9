//! The card game, its record and deck files.

mod clocks;
mod decks;
mod own_cards;
mod plain;
mod random_games;
mod record;
mod rules;
mod support;
