//! Tablebases, on small tables made here. `scripts/check_tablebases.py` tries real ones.
#![cfg(feature = "tablebases")]

use cardsharp::search::{Engine, Limits, Report, Score, Signals};

use crate::history;

/// A table of results for two kings and one more man, in which every position has the same value.
fn constant_table(man: u8, values: [u8; 2]) -> Vec<u8> {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0xee, man * 0x11, 0, 0x80, values[0], 0x80, values[1]];
    bytes.resize(64, 0);
    bytes.extend([1; 16]);
    bytes
}

fn queen_table() -> Vec<u8> {
    constant_table(5, [4, 0])
}

fn changed(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut table = queen_table();
    table[at..at + bytes.len()].copy_from_slice(bytes);
    table
}

/// Every value takes one bit, and White wins whoever moves.
fn packed_queen_table() -> Vec<u8> {
    let mut bytes = queen_table()[..10].to_vec();
    for value in [4, 0] {
        bytes.extend([0, 6, 9, 0, 62, 0, 0, 0, 1, 1, 0, 0, 2, 0, value, 0xf0, 0xff, 2, 0xf0, 0xff]);
    }
    for block in (0..62).chain(0..62) {
        bytes.extend([block, 0, 0, 0, 0, 1]);
    }
    bytes.extend([0xff, 1].repeat(2 * 62));
    bytes.resize(bytes.len().next_multiple_of(64) + 2 * 62 * 64, 0);
    bytes.extend([1; 16]);
    bytes
}

fn folder_with(name: &str, table: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), table).unwrap();
    folder
}

fn engine_with(folder: &tempfile::TempDir) -> Engine {
    let mut engine = Engine::new();
    engine.set_syzygy_path(folder.path().to_str().unwrap());
    engine
}

fn search(engine: &mut Engine, fen: &str) -> Report {
    engine.search(&history(fen), &Limits::depth(4), &Signals::new(), &mut |_| {})
}

const QUEEN_ENDING: &str = "8/8/8/4k3/8/8/8/K1Q5 w - - 0 1";

fn assert_mates_in_one(engine: &mut Engine) {
    let game = history("k7/8/1K6/8/8/8/7Q/8 w - - 0 1");
    assert_eq!(engine.search(&game, &Limits::depth(3), &Signals::new(), &mut |_| {}).score().mate(), Some(1));
}

#[test]
fn missing_and_damaged_files_are_named_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::new();
    assert!(engine.set_syzygy_path(folder.path().join("absent").to_str().unwrap())[0].contains("cannot be read"));
    let far_more_blocks_than_bytes = [0, 6, 10, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 4, 0xf0, 0xff, 0, 0x80, 0];
    for damaged in [
        Vec::new(),
        queen_table()[..70].to_vec(),
        changed(0, b"<html>"),
        changed(8, &[0x44]),
        changed(10, &[0; 4]),
        changed(10, &far_more_blocks_than_bytes),
        changed(64, &[0; 16]),
    ] {
        std::fs::write(folder.path().join("KQvK.rtbw"), &damaged).unwrap();
        let messages = engine.set_syzygy_path(folder.path().to_str().unwrap());
        assert!(messages[0].contains("KQvK.rtbw is damaged"), "{damaged:x?}: {messages:?}");
        assert_mates_in_one(&mut engine);
    }
}

#[test]
fn a_sound_file_is_used_beside_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KQvK.rtbw"), changed(10, &[0xff, 0xff, 0x7f, 0xff])).unwrap();
    std::fs::write(folder.path().join("KRvK.rtbw"), constant_table(4, [4, 0])).unwrap();
    let mut engine = Engine::new();
    let messages = engine.set_syzygy_path(folder.path().to_str().unwrap());
    assert!(messages[0].contains("KQvK.rtbw is damaged") && messages[1].contains("found 1 "), "{messages:?}");
    let mut hits = |fen| search(&mut engine, fen).tablebase_hits;
    assert!(hits("7k/8/8/8/8/8/n7/R3K3 w - - 0 1") > 0);
    assert_eq!(hits("6k1/8/8/8/8/8/n7/Q3K3 w - - 0 1"), 0);
}

#[test]
fn a_path_is_split_as_the_system_spells_it_and_empty_parts_are_skipped() {
    let (queen, rook) =
        (folder_with("KQvK.rtbw", &queen_table()), folder_with("KRvK.rtbw", &constant_table(4, [4, 0])));
    let [a, b] = [&queen, &rook].map(|folder| folder.path().to_str().unwrap());
    let lists: [(&[&str], _); 5] =
        [(&[a, ""], 1), (&["", a], 1), (&[a, "", b], 2), (&[a, " ", a], 1), (&["", "", b, a], 2)];
    for (parts, count) in lists {
        let (mut engine, path) = (Engine::new(), parts.join(if cfg!(windows) { ";" } else { ":" }));
        assert_eq!(engine.set_syzygy_path(&path), [format!("found {count} tablebases for up to 3 men")]);
        assert!(search(&mut engine, QUEEN_ENDING).tablebase_hits > 0, "{path}");
    }
}

#[test]
fn every_line_asked_for_is_given_and_the_winning_ones_come_first() {
    let folder = folder_with("KQvK.rtbw", &packed_queen_table());
    let mut engine = engine_with(&folder);
    engine.set_multi_pv(30);
    let report = search(&mut engine, QUEEN_ENDING);
    assert_eq!(report.lines.len(), history(QUEEN_ENDING).position().legal_moves().len());
    let (last, others) = report.lines.split_last().unwrap();
    assert_eq!((last.moves[0].to_string().as_str(), last.score), ("c1f4", Score::DRAW));
    assert!(others.iter().all(|line| line.score > Score::from_cp(10_000)), "{others:?}");
}

#[test]
fn damage_anywhere_in_a_file_does_not_stop_play() {
    let sound = packed_queen_table();
    let folder = folder_with("KQvK.rtbw", &sound);
    let mut engine = Engine::new();
    for (at, byte) in (0..1100).flat_map(|at| [1, 0x7f, 0xff].map(|byte| (at, byte))) {
        let mut table = sound.clone();
        table[at] ^= byte;
        std::fs::write(folder.path().join("KQvK.rtbw"), table).unwrap();
        engine.set_syzygy_path(folder.path().to_str().unwrap());
        let report = engine.search(&history(QUEEN_ENDING), &Limits::depth(1), &Signals::new(), &mut |_| {});
        assert!(report.best_move().is_some(), "byte {at}");
    }
}

#[test]
fn a_file_that_is_emptied_during_a_game_is_missed_and_no_more() {
    let folder = folder_with("KQvK.rtbw", &packed_queen_table());
    let mut engine = engine_with(&folder);
    assert_eq!(engine.tablebase_gap(&history(QUEEN_ENDING)), None);
    std::fs::write(folder.path().join("KQvK.rtbw"), []).unwrap();
    assert!(engine.tablebase_gap(&history(QUEEN_ENDING)).is_some());
    assert_mates_in_one(&mut engine);
}

#[test]
fn with_results_alone_the_queen_still_wins_the_rook() {
    let folder = folder_with("KQvK.rtbw", &queen_table());
    let mut table = queen_table();
    table[4..10].copy_from_slice(&[0x41, 0, 0x66, 0xee, 0x55, 0xcc]);
    std::fs::write(folder.path().join("KQvKR.rtbw"), table).unwrap();
    std::fs::write(folder.path().join("KRvK.rtbw"), constant_table(4, [4, 0])).unwrap();
    let (mut attacker, mut defender) = (engine_with(&folder), Engine::new());
    // With the plies that the real tables give to the capture.
    for (fen, plies) in [("8/8/8/8/3kr3/8/8/KQ6 w - -", 55), ("7q/7k/8/8/3R4/3K4/8/8 b - -", 51)] {
        let mut game = history(fen);
        while game.position().occupied().count() == 4 && game.outcome().is_none() {
            let (engine, depth) =
                if game.steps().len().is_multiple_of(2) { (&mut attacker, 1) } else { (&mut defender, 5) };
            game.push_move(
                engine.search(&game, &Limits::depth(depth), &Signals::new(), &mut |_| {}).best_move().unwrap(),
            );
        }
        let has_won = game.position().is_checkmate() || game.position().material_lead(game.start().turn()) == 9;
        assert!(has_won && game.steps().len() <= plies + 2, "{:?}", game.steps());
    }
}
