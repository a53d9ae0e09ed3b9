//! The same inputs at the table: `play`, and the routes of `serve` that take a position or a game.

use serde_json::json;
use tempfile::TempDir;

use crate::run::{Run, fed};
use crate::server::{Answer, Server};

fn play(options: &[&str], typed: &str) -> (Run, TempDir) {
    let data = TempDir::new().unwrap();
    (fed(&[&["play", "--data", data.path().to_str().unwrap()], options].concat(), typed), data)
}

fn play_record(pgn: &[u8]) -> (Run, TempDir) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pgn).unwrap();
    play(&["--pgn", file.path().to_str().unwrap()], "")
}

/// The last position of the one game that `play` has saved.
#[track_caller]
fn saved_fen((run, data): &(Run, TempDir)) -> serde_json::Value {
    assert_eq!(run.status, Some(0), "{run:?}");
    let mut files = std::fs::read_dir(data.path()).unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|path| path.extension().is_some_and(|ending| ending == "json")).unwrap();
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    fed(&["return", "--list", "--pgn", "-", "--json"], saved["record"].as_str().unwrap()).object()["fen"].clone()
}

fn served(route: &str, field: &str, text: &str) -> [Answer; 2] {
    let server = Server::start();
    [server.post(route, &json!({field: text})), server.post("/referee", &json!({"position": text}))]
}

#[track_caller]
fn assert_end_in(answers: [Answer; 2], fen: &str) {
    for answer in answers {
        assert_eq!(answer.ok()["frames"].as_array().unwrap().last().unwrap()["fen"], fen);
    }
}

#[track_caller]
pub fn assert_fen_read(text: &str, fen: &str) {
    assert_eq!(saved_fen(&play(&["--two", "--fen", text], "")), fen);
    assert_end_in(served("/games", "fen", text), fen);
}

#[track_caller]
pub fn assert_fen_refused(text: &str, defect: &str) {
    play(&["--two", "--fen", text], "").0.assert_refuses(&[defect]);
    for answer in served("/games", "fen", text) {
        answer.refused(400, defect);
    }
}

/// The page decodes a file before it sends it, so the routes get only text.
#[track_caller]
pub fn assert_game_read(pgn: &[u8], fen: &str) {
    assert_eq!(saved_fen(&play_record(pgn)), fen);
    if let Ok(text) = str::from_utf8(pgn) {
        assert_end_in(served("/records", "pgn", text), fen);
    }
}

#[track_caller]
pub fn assert_game_refused(pgn: &str, named: &[&str]) {
    play_record(pgn.as_bytes()).0.assert_refuses(named);
    for answer in served("/records", "pgn", pgn) {
        for part in named {
            answer.refused(400, part);
        }
    }
}

#[test]
fn typed_moves_are_read_in_every_spelling() {
    let start = "r3k3/4p3/8/3P4/8/8/1p6/4K1NR w Kq - 0 1";
    let played = play(&["--two", "--draw", "0,0", "--fen", start], "♘f3\n1…e7-e5\ndxe6 e.p.\n0-0-0\no-o!?\nb1=q\n");
    assert_eq!(saved_fen(&played), "2kr4/8/4P3/8/8/5N2/8/1q3RK1 w - - 0 4", "{:?}", played.0);
}
