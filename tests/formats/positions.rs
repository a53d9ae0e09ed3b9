use std::time::Duration;

use cardsharp::formats::positions::{Reader, begins_with_board, parse_line, parse_line_as};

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

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const OPEN_GAME: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

#[test]
fn moves_that_are_not_played_are_named() {
    for (tail, named) in [
        ("; e4 e5", "e4 e5"),
        (";e4", "e4"),
        ("; c4 e5", "c4 e5"),
        ("; 1. e4 e5", "e4 e5"),
        ("; 1.Nf3", "Nf3"),
        (" moves e4; e5", "e5"),
        (" id \"x\" Moves e4 e5", "Moves"),
        (" id \"x\" e2e4 e7e5;", "e2e4"),
        (" id \"x moves e4 e5", "e4 e5"),
        (" bm e4 move e4 e5", "e4 e5"),
        (" bm e4 e5", "e5"),
        (" pv e4 then e4 e5", "e4 e5"),
        (" id \"x\"; played e4 e5", "e4 e5"),
        (" line \"e4 e5\";", "e4 e5"),
    ] {
        let said =
            parse_line(&format!("{START}{tail}")).map_or_else(|error| error.to_string(), |line| line.warnings.concat());
        assert!(said.contains(named), "{tail}: {said}");
    }
}

#[test]
fn the_usual_operations_get_no_warning() {
    for tail in [
        "bm e4 Nf3; am a4; id \"e4 test\";",
        "c0 \"e4=10, d4=8\"; c4 \"x\"; pv e4 e5; ce 20;",
        ";D1 20 ;D2 400",
        "c9 1-0;",
    ] {
        assert_eq!(parse_line(&format!("{START} {tail}")).unwrap().warnings, [""; 0], "{tail}");
    }
}

#[test]
fn a_fen_is_read_wherever_a_line_break_cuts_it() {
    for at in 1..OPEN_GAME.len() {
        let wrapped = format!("{}\n{}", &OPEN_GAME[..at], &OPEN_GAME[at..]);
        assert!(begins_with_board(&wrapped), "{wrapped}");
        assert_eq!(fen(&wrapped), OPEN_GAME);
    }
}

#[test]
fn a_pasted_address_or_a_fen_with_its_moves_below_is_read() {
    let escaped = OPEN_GAME.replace('/', "%2f").replace(' ', "%20");
    for pasted in [
        format!("https://www.chess.com/analysis?fen={escaped}&flip=false"),
        format!("chess.com/analysis?fen={}", escaped.replace("%2f", "%2F").replace("%20", "+")),
        format!("{START}\n1. e4 e5"),
        format!("{START}\r\n\r\n1.e4\r\ne5 *"),
        format!("{}\ne4 e5", START.trim_end_matches(" 0 1")),
        format!("{}\ne2e4 e7e5", START.replace("8/P", "8/\nP")),
        format!("{START}\nmoves e4 e5"),
    ] {
        assert!(begins_with_board(&pasted), "{pasted}");
        assert_eq!(fen(&pasted), OPEN_GAME);
    }
    assert!(error(&format!("{START}\n1. e4 e4")).contains("\"e4\" is not a legal move"));
}

#[test]
fn a_move_numbered_for_the_other_side_is_refused() {
    assert!(error(&format!("{BOARD} moves 1... Ra4")).contains("numbered as Black's move"));
    assert!(error("r3k3/8/8/8/8/8/8/R3K3 w - - moves 1. Kd1 2. Ra4").contains("numbered as White's move"));
    assert_eq!(fen("r3k3/8/8/8/8/8/8/R3K3 b - - 0 9 moves 1. Ra4 2. Kd1"), "4k3/8/8/8/r7/8/8/R2K4 b - - 2 10");
}

#[test]
fn chess960_rights_are_kept_when_asked_for_and_else_the_flag_is_named() {
    let start = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1";
    let line = parse_line_as(start, true).unwrap();
    assert_eq!(line.history.position().to_string(), start.replace("KQkq", "GBgb"));
    assert!(parse_line(start).unwrap().warnings.iter().filter(|warning| warning.contains("--chess960")).count() == 4);
    assert!(!parse_line("4k3/8/8/8/8/8/8/4K3 w K -").unwrap().warnings[0].contains("960"));
}
