//! FENs and position files as they really arrive, in every command that reads them.

use crate::run::{EXCHANGE_FEN, READERS, SKEWER, assert_all_read, each_reader, fed, json, run, saved_forms};
use crate::table;

const FROM_INPUT: &[&str] = &["--positions", "-"];

#[track_caller]
fn assert_read_everywhere(text: &str, fen: &str) {
    assert_all_read(&["--fen", text], b"", fen);
    assert_all_read(FROM_INPUT, text.as_bytes(), fen);
    table::assert_fen_read(text, fen);
}

#[test]
fn impossible_rights_are_dropped_with_a_warning() {
    let text = "4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1";
    assert_read_everywhere(text, "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    for answer in each_reader(&["--fen", text], b"").chain(each_reader(FROM_INPUT, text.as_bytes())) {
        assert!(answer.err.starts_with("warning") && answer.err.contains("castling"), "{answer:?}");
    }
}

#[test]
fn an_impossible_position_is_refused_by_its_defect() {
    for (text, defect) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - -", "king"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "pawn"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "check"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "9 squares"),
    ] {
        for answer in each_reader(&["--fen", text], b"").chain(each_reader(FROM_INPUT, text.as_bytes())) {
            answer.assert_refuses(&[defect]);
        }
        table::assert_fen_refused(text, defect);
    }
}

#[test]
fn what_only_a_return_causes_is_accepted() {
    for fen in ["4k3/8/3N4/1B6/8/8/8/K3R3 b - - 0 1", "4k3/8/8/8/3pP3/8/4N3/4K3 b - e3 0 1"] {
        assert_read_everywhere(fen, fen);
    }
}

#[test]
fn an_en_passant_square_that_cannot_be_used_is_dropped() {
    for board in ["4k3/8/8/8/3p4/8/8/4K3", "4k3/8/8/8/3pP3/4N3/8/4K3", "4k3/8/8/8/4P3/8/8/4K3"] {
        assert_read_everywhere(&format!("{board} b - e3 0 1"), &format!("{board} b - - 0 1"));
    }
}

#[test]
fn a_position_with_263_moves_is_handled() {
    let fen = "QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    assert_read_everywhere(fen, fen);
    assert_eq!(json(&["perft", "1", "--fen", fen])["nodes"], 263);
}

#[test]
fn epd_lines_are_read_with_their_counters() {
    let board = "8/8/8/q3k3/8/8/8/1K5R b - -";
    assert_read_everywhere(board, SKEWER);
    for (tail, counters) in
        [("7 30", "7 30"), ("hmvc 90; fmvn 70;", "90 70"), ("id \"a;b\";", "0 1"), (";D1 20", "0 1")]
    {
        assert_all_read(FROM_INPUT, format!("{board} {tail}").as_bytes(), &format!("{board} {counters}"));
    }
}

#[test]
fn a_pasted_fen_is_read() {
    let fen = EXCHANGE_FEN;
    for text in [format!("\"{fen}\""), fen.replace(' ', "  "), format!("[FEN \"{fen}\"]"), fen.replace(' ', "_")] {
        assert_read_everywhere(&text, fen);
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let text = format!("# Übungen\n\n{SKEWER}\n\n{EXCHANGE_FEN} clock 20 moves Bg4\n");
    let clean: Vec<_> = each_reader(FROM_INPUT, text.as_bytes()).collect();
    assert!(clean.iter().all(|answer| answer.status == Some(0) && answer.objects().len() == 2), "{clean:?}");
    for bytes in saved_forms(&text) {
        assert_eq!(each_reader(FROM_INPUT, &bytes).collect::<Vec<_>>(), clean, "{}", bytes.escape_ascii());
    }
}

#[test]
fn card_commands_refuse_a_right_that_only_chess960_allows() {
    let fen = "4k3/8/8/8/8/8/8/3K3R w H - 0 1";
    for command in &READERS[..4] {
        run(&[command, &["--fen", fen][..]].concat()).assert_refuses(&["Chess960"]);
        fed(&[command, FROM_INPUT].concat(), fen).assert_refuses(&["Chess960"]);
    }
    run(&["perft", "1", "--fen", fen]).assert_shows(&["d1h1: 1"]);
    assert_eq!(json(&["eval", "--nodes", "100", "--fen", fen])["fen"], fen);
}
