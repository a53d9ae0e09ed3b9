//! PGN and game records: whatever is read is written as a record of the same game.

#![no_main]

use cardsharp::formats::pgn::Reader;
use cardsharp::game::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Reader::new(bytes).flatten().filter_map(|record| Game::from_pgn(&record).ok()) {
        game.walk(|_, _| {});
        let again = Game::from_text(&game.to_pgn().to_string()).unwrap();
        assert_eq!((again.history(), again.spent(), again.phase()), (game.history(), game.spent(), game.phase()));
    }
});
