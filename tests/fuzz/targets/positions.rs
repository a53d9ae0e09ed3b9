//! FEN and EPD: whatever is read is written as a FEN that reads back the same.

#![no_main]

use cardsharp::chess::fen;
use cardsharp::formats::positions::{Reader, begins_with_board, parse_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pasted = String::from_utf8_lossy(bytes);
    let _ = (begins_with_board(&pasted), parse_line(&pasted));
    for line in Reader::new(bytes).flatten() {
        let as_line = parse_line(&line.text).ok().map(|parsed| *parsed.history.position());
        let as_chess960 = fen::parse(&line.text, true).ok().map(|parsed| parsed.position);
        for position in as_line.into_iter().chain(as_chess960) {
            assert_eq!(fen::parse(&position.to_string(), false).unwrap().position, position);
            position.outcome();
        }
    }
});
