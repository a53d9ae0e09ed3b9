//! UCI lines: neither the guard nor the parser behind it panics.

#![no_main]

use cardsharp::formats::text::Lines;
use cardsharp::game::Deck;
use cardsharp::uci::arguments::{parse_cards, parse_claim, parse_position};
use cardsharp::uci::request::Request;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in Lines::new(bytes).flatten() {
        match Request::parse(&line.text) {
            Request::Position(arguments) => drop([false, true].map(|chess960| parse_position(arguments, chess960))),
            Request::Cards(arguments) => drop(parse_cards(arguments, &Deck::full())),
            Request::Verdict(arguments) => drop(parse_claim(arguments, &Deck::full())),
            _ => {}
        }
    }
});
