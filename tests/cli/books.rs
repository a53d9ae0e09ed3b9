//! Opening books and match records as they really arrive.

use crate::run::{EXCHANGE, EXCHANGE_FEN, Run, fed, run, saved_forms};

/// The run of one quick game from this book, with its record as the output.
fn played_from(book: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["book", "games.pgn"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&input, book).unwrap();
    let ran = run(&["selfplay", "--chess", "--games", "1", "--nodes", "1", "--openings", &input, "--out", &output]);
    Run { out: std::fs::read_to_string(output).unwrap_or_default(), ..ran }
}

#[track_caller]
fn assert_starts_from(book: impl AsRef<[u8]>, fen: &str) {
    played_from(book).assert_shows(&[&format!("[FEN \"{fen}\"]")]);
}

#[test]
fn a_book_is_read_however_it_was_saved() {
    for text in [format!("# Übungen\n\n{EXCHANGE_FEN}\n"), format!("[White \"Müller\"]\n\n{EXCHANGE} *\n")] {
        for bytes in saved_forms(&text) {
            assert_starts_from(bytes, EXCHANGE_FEN);
        }
    }
}

#[test]
fn a_books_positions_are_read_in_every_spelling() {
    let fen = "4k3/pp6/8/8/8/8/PP6/4K3 w - - 90 70";
    for line in [
        "4k3/pp6/8/8/8/8/PP6/4K3 w - - hmvc 90; fmvn 70; id \"a;b\";",
        "4k3/pp6/8/8/8/8/PP6/4K3 w KQkq e6 90 70 ;D1 20",
        "\"4k3/pp6/8/8/8/8/PP6/4K3  w  - - 90 70\"",
        "[FEN \"4k3/pp6/8/8/8/8/PP6/4K3 w - - 90 70\"]",
        "4k3/pp6/8/8/8/8/PP6/4K3_w_-_-_90_70",
    ] {
        assert_starts_from(line, fen);
    }
}

#[test]
fn a_books_games_are_read_in_every_spelling() {
    let moves =
        "1.e4 1…e5 2. Ng1-f3!? $1 (2. d4 -- (2... Z0)) b8c6 ± 3. ♗b5 ; pin\na6 {see\n[Smith]} 4. Bxc6 dxc6 5. d3 ½-½";
    assert_starts_from(format!("Openings\n\n[Event \"The \"Big\" Open\"]\n\n[Site \"x\"]\n{moves}"), EXCHANGE_FEN);
}

#[test]
fn a_fault_in_a_book_is_named() {
    played_from("4k3/8/8/8/8/8/8/3KK3 w - -").assert_refuses(&["line 1", "king"]);
    played_from("[Event \"x\"]\n\n1. Sf3 *").assert_refuses(&["game 1", "line 3", "Sf3"]);
    let skipping = played_from(format!("[Variant \"Atomic\"]\n\n1. e4 *\n\n[Event \"x\"]\n\n{EXCHANGE} *"));
    skipping.assert_shows(&[EXCHANGE_FEN]);
    assert!(skipping.err.contains("Atomic"), "{skipping:?}");
}

#[test]
fn a_matchs_record_is_merged_however_it_was_saved() {
    let record = played_from(EXCHANGE_FEN).out;
    let clean = fed(&["merge", "-", "--json"], &record).object();
    assert_eq!(clean["games"], 1);
    for bytes in saved_forms(&record) {
        assert_eq!(fed(&["merge", "-", "--json"], bytes).object(), clean);
    }
}
