//! The player of the card game.
