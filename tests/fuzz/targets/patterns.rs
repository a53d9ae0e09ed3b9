//! Patterns: an error lies within the text, and whatever is read can be judged, worded and sorted into a pile.

#![no_main]

use cardsharp::adviser::piles::{self, Standing};
use cardsharp::cards::own::Definition;
use cardsharp::cards::proof::NoProver;
use cardsharp::cards::{self, CardId, Kind, OwnCards, Pattern, Spoken};
use cardsharp::facts::Facts;
use cardsharp::formats::positions::parse_line;

const POSITIONS: [&str; 2] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 12",
    "8/2p5/3p4/KP5r/5pk1/8/4P1P1/6R1 b - - 0 50",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pattern = match Pattern::parse(text) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(error.line <= text.split('\n').count(), "{error}"),
    };
    let definition =
        Definition { id: "fuzzed".into(), pattern: Some(text.into()), ..Definition::of(CardId::of("check")) };
    let Ok(own) = OwnCards::new(&[definition]) else { return };
    let card = own.cards().first().unwrap();
    for line in POSITIONS.iter().filter(|_| pattern.kind() == Kind::Is) {
        let history = parse_line(line).unwrap().history;
        let facts = Facts::new(history.position());
        let judgement = cards::judge(card, &history, &facts, &mut NoProver, &Spoken::default());
        assert_eq!(judgement.is_valid(), pattern.holds(&facts));
        judgement.reason();
        piles::sort(&history, card, Standing::NotValid);
    }
});
