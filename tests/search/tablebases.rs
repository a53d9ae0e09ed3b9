//! Damaged tablebases. The prober's tables are global, so there is one test that opens sound ones.

use cardsharp::search::{Engine, Limits, Signals};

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

#[cfg(any(target_arch = "x86_64", target_vendor = "apple", windows))]
#[test]
fn a_sound_file_is_used_beside_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("KQvK.rtbw"), changed(10, &[0xff, 0xff, 0x7f, 0xff])).unwrap();
    std::fs::write(folder.path().join("KRvK.rtbw"), constant_table(4, [4, 0])).unwrap();
    let mut engine = Engine::new();
    let messages = engine.set_syzygy_path(folder.path().to_str().unwrap());
    assert!(messages[0].contains("KQvK.rtbw is damaged") && messages[1].contains("found 1 "), "{messages:?}");
    let mut hits = |fen| engine.search(&history(fen), &Limits::depth(4), &Signals::new(), &mut |_| {}).tablebase_hits;
    assert!(hits("7k/8/8/8/8/8/n7/R3K3 w - - 0 1") > 0);
    assert_eq!(hits("6k1/8/8/8/8/8/n7/Q3K3 w - - 0 1"), 0);
}
