//! Deck files: whatever is read is written as a file of the same deck.

#![no_main]

use cardsharp::game::Deck;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(deck) = Deck::parse(text) {
        assert_eq!(Deck::parse(&deck.to_toml()).unwrap(), deck);
    }
});
