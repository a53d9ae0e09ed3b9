//! Moves and returns: whatever is read is written as SAN and UCI that read back the same.

#![no_main]

use cardsharp::chess::{History, fen, san};

/// Castling, en passant, promotion, a choice of knights and a return are all at hand.
const BUSY: &str = "r3k2r/1P4p1/8/1N1pP3/8/8/6p1/RN2K2R w KQkq d6 0 30";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in [fen::START, BUSY] {
        let mut history = History::new(start.parse().unwrap());
        let _ = history.play_text(text);
        for (position, mv) in history.moves() {
            assert_eq!(san::parse(position, &san::write(position, mv)), Ok(mv));
            assert_eq!(san::parse(position, &san::uci(position, mv, true)), Ok(mv));
        }
    }
});
