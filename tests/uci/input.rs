//! Lines and positions as front ends really send them.

use cardsharp::formats::text::MAX_LINE_BYTES;

use crate::engine::{MATE_IN_ONE, START, best_move, has_remark, piped, played, starting};

#[test]
fn unknown_words_and_stray_bytes_are_skipped() {
    let inputs: [&[u8]; 8] = [
        b"xboard\nisready",
        b"\xef\xbb\xbfisready",
        b"joho isready",
        b"\t isready\t",
        b"debug on\r\nisready\r",
        b"nonsense\risready\r",
        b"\xff\xfe\x80 \xc3\nisready",
        b"register later\n\n\nIsReady please",
    ];
    for input in inputs {
        assert_eq!(starting(&piped(input), "readyok").len(), 1, "{}", input.escape_ascii());
    }
    assert!(piped("xboard\nuci")[0].starts_with("id name cardsharp"));
}

#[test]
fn echoed_text_cannot_forge_a_line_or_drive_a_terminal() {
    let lines = piped("position startpos moves \u{1b}[2J\u{b}\u{2028}bestmove\nsetoption name \u{1b}]0;x\u{7}");
    assert_eq!(starting(&lines, "info string ").len(), 2);
    assert!(lines.iter().all(|line| !line.contains(char::is_control) && !line.contains('\u{2028}')), "{lines:?}");
}

#[test]
fn a_line_past_the_limit_is_refused_and_no_old_position_is_searched() {
    let lines = piped(format!("position startpos moves{}\ngo depth 1", " ".repeat(MAX_LINE_BYTES)));
    assert!(has_remark(&lines, "longer than"));
    assert_eq!(best_move(&lines), "0000");
}

#[test]
fn a_short_fen_and_a_bare_moves_are_read() {
    for tail in ["", " moves", " 0", " 0 1  moves  "] {
        let lines = piped(format!("position fen 7k/8/8/8/8/8/8/KQ6 w - -{tail}\ngo depth 2"));
        played("7k/8/8/8/8/8/8/KQ6 w - - 0 1", &[best_move(&lines)]);
    }
}

#[test]
fn both_castling_spellings_are_read_and_only_chess960_writes_king_takes_rook() {
    for (chess960, written) in [(false, "e8c8"), (true, "e8a8")] {
        for (rights, white, black) in [("AHah", "e1h1", "e8a8"), ("KQkq", "e1g1", "e8c8")] {
            let lines = piped(format!(
                "setoption name UCI_Chess960 value {chess960}\n\
                 position fen r3k2r/8/8/8/8/8/8/R3K2R w {rights} - 0 1 moves {white}\n\
                 go depth 1 searchmoves {black}"
            ));
            assert_eq!(best_move(&lines), written);
        }
    }
}

#[test]
fn plain_rights_off_the_standard_squares_count_only_under_chess960() {
    let moves = |chess960: bool| {
        piped(format!(
            "setoption name UCI_Chess960 value {chess960}\nposition fen 4k3/8/8/8/8/8/8/3K3R w K -\ngo perft 1"
        ))
    };
    assert!(moves(true).contains(&"d1h1: 1".to_owned()));
    assert!(has_remark(&moves(false), "castling"));
    assert!(starting(&moves(false), "d1h1").is_empty());
}

#[test]
fn a_bad_position_is_named_and_never_answered_with_an_old_move() {
    for (position, named) in [
        ("fen 8/8/8/8/8/8/8/K7 w - - 0 1", "king"),
        ("fen k7/8/8/8/8/8/8/K6P w - - 0 1", "pawn"),
        ("startpos moves e2e4 e7e4", "e7e4"),
        ("startpos moves e2e4 0000", "0000"),
        ("startpos moves e2e4 N@b1", "N@b1"),
        ("startpos captured X", "X"),
        ("startpos e2e4", "e2e4"),
        ("", "startpos"),
    ] {
        let lines = piped(format!("position startpos\nposition {position}\ngo depth 2"));
        assert!(has_remark(&lines, named), "{position}: {lines:?}");
        assert_eq!(best_move(&lines), "0000");
    }
    assert_eq!(best_move(&piped(format!("position fen x\nposition fen {MATE_IN_ONE}\ngo depth 2"))), "a1a8");
}

#[test]
fn a_game_may_run_past_every_draw() {
    let lines = piped(format!("position startpos moves {}\ngo depth 3", "g1f3 g8f6 f3g1 f6g8 ".repeat(300)));
    played(START, &[best_move(&lines)]);
}

#[test]
fn a_position_with_263_moves_is_handled_or_refused() {
    let lines = piped("position fen QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1\ngo depth 2");
    assert_eq!(best_move(&lines) == "0000", has_remark(&lines, "position"), "{lines:?}");
}
