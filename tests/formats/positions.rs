use std::time::Duration;

use cardsharp::formats::positions::{Reader, parse_line};

use crate::encodings::variants;

const BOARD: &str = "4k3/8/8/8/8/8/4P3/R3K3 w Q -";

fn fen(line: &str) -> String {
    parse_line(line).unwrap_or_else(|error| panic!("{line}: {error}")).history.position().to_string()
}

fn error(line: &str) -> String {
    parse_line(line).unwrap_err().to_string()
}

#[test]
fn counters_come_from_fields_or_operations() {
    for (tail, counters) in [
        ("", "0 1"),
        (" 7", "7 1"),
        (" 7 30", "7 30"),
        (" hmvc 90; fmvn 70;", "90 70"),
        (" id \"a;b moves\"; hmvc 3;", "3 1"),
        (" 7 30 ;D1 20 ;D2 400", "7 30"),
        (" 7 30;D1 20", "7 30"),
        (";D1 20", "0 1"),
        (" 7 30 # a remark", "7 30"),
    ] {
        assert_eq!(fen(&format!("{BOARD}{tail}")), format!("{BOARD} {counters}"));
    }
}

#[test]
fn operations_are_kept_without_their_quotes() {
    let line = parse_line(&format!("{BOARD} bm e4 e3; id \"a;b\"; clock 5")).unwrap();
    assert_eq!(line.operations, [("bm".into(), "e4 e3".into()), ("id".into(), "a;b".into())]);
}

#[test]
fn a_pasted_fen_is_read_with_what_follows_it() {
    let whole = format!("{BOARD} 0 1");
    for pasted in [
        format!("\"{whole}\""),
        format!("'{BOARD}'"),
        format!("  {}", whole.replace(' ', "  ")),
        format!("[FEN \"{whole}\"]"),
        whole.replace(' ', "_"),
        format!("https://lichess.org/analysis/{}", whole.replace(' ', "_")),
    ] {
        assert_eq!(fen(&pasted), whole);
        assert_eq!(fen(&format!("{pasted} moves e4")), "4k3/8/8/8/4P3/8/8/R3K3 b Q - 0 1");
    }
}

#[test]
fn captured_pieces_clock_and_moves_apply() {
    let line = parse_line(&format!("{BOARD} captured N,q clock 1:30 moves 1. e4 N@b1")).unwrap();
    assert_eq!(line.history.position().to_string(), "4k3/8/8/8/4P3/8/8/RN2K3 b Q - 0 1");
    assert_eq!(line.history.captured().to_string(), "q");
    assert_eq!(line.clock, Some(Duration::from_secs(90)));
}

#[test]
fn impossible_rights_are_dropped_with_a_warning() {
    let line = parse_line("4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1").unwrap();
    assert_eq!(line.history.position().to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    assert!(!line.warnings.is_empty());
}

#[test]
fn a_bad_line_names_its_fault() {
    for (tail, word) in [
        ("move e4", "\"move\""),
        ("id \"x\"; Moves e4", "\"Moves\""),
        ("e4 e5", "\"e4\""),
        ("moves e5", "e5"),
        ("clock soon", "soon"),
        ("clock", "needs a value"),
        ("clock 1 clock 2", "twice"),
        ("hmvc x;", "hmvc"),
        ("captured - moves e4 N@b1", "N@b1"),
    ] {
        assert!(error(&format!("{BOARD} {tail}")).contains(word), "{tail}");
    }
    assert!(error("8/8/8/8/8/8/8/K7 w - -").contains("king"));
    assert!(error("4k3/8/8/8/8/8/8/4K3 w moves Kd1").contains("fields"));
}

#[test]
fn blank_lines_and_remarks_are_skipped_in_every_encoding() {
    for (name, bytes) in variants(&format!("# Réti\n\n{BOARD}\n   \n{BOARD} 1 2\n")) {
        let read: Vec<_> =
            Reader::new(&bytes[..]).map(Result::unwrap).map(|line| (line.number, fen(&line.text))).collect();
        assert_eq!(read, [(3, format!("{BOARD} 0 1")), (5, format!("{BOARD} 1 2"))], "{name}");
    }
}
