//! Moves and PGN as they really arrive, in every command that reads them.

use crate::run::{Run, assert_all_read, each_reader, fed, json, saved_forms};
use crate::table;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const AFTER_NF3: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
const FROM_INPUT: &[&str] = &["--pgn", "-"];

/// The games as `review` writes them back, bare of remarks.
fn rewritten(pgn: impl AsRef<[u8]>) -> Run {
    fed(&["review", "-", "--pgn", "--kind", "past", "--level", "beginner"], pgn)
}

/// The first game ends in `fen`, for every command.
#[track_caller]
fn assert_game_read(pgn: impl AsRef<[u8]>, fen: &str) {
    assert_all_read(FROM_INPUT, pgn.as_ref(), fen);
    table::assert_game_read(pgn.as_ref(), fen);
    for again in [rewritten(&pgn), fed(&["export", "-"], &pgn)] {
        assert_eq!(again.status, Some(0), "{again:?}");
        assert_eq!(fed(&["return", "--list", "--pgn", "-", "--json"], again.out).object()["fen"], fen);
    }
}

#[track_caller]
fn assert_moves_read(start: &str, moves: &str, fen: &str) {
    assert_all_read(&["--fen", start, "--moves", moves], b"", fen);
    assert_all_read(&["--positions", "-"], format!("{start} moves {moves}").as_bytes(), fen);
    assert_game_read(format!("[FEN \"{start}\"]\n\n{moves}"), fen);
}

#[test]
fn moves_are_read_in_every_spelling() {
    for moves in ["1.e4 1…e5 2. Ng1-f3!? $1 ½-½", "e2e4 ± e7e5 +- g1f3 =", "e4 ∞ e5 ♘f3"] {
        assert_moves_read(START, moves, AFTER_NF3);
    }
    for moves in ["0-0 0-0-0+", "o-o O–O—O"] {
        assert_moves_read("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", moves, "2kr4/8/8/8/8/8/8/5RK1 w - - 2 2");
    }
    for moves in ["exd6 e.p. Ka6 e8Q", "exd6 Ka6 e8=q"] {
        assert_moves_read("8/k3P3/8/3pP3/8/8/8/4K3 w - d6 0 1", moves, "4Q3/8/k2P4/8/8/8/8/4K3 b - - 0 2");
    }
}

#[test]
fn a_needless_file_letter_is_read_and_not_written() {
    assert_moves_read(START, "Nbc3", "rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR b KQkq - 1 1");
    rewritten("1. Nbc3 *").assert_shows(&["1. Nc3 *"]);
}

#[test]
fn a_bad_move_is_named_with_its_game_and_line_and_the_other_games_go_on() {
    let knights = "4k3/8/8/1N6/8/8/8/1N2K3 w - - 0 1";
    for bad in ["Nbc3", "Ke3", "Sf3"] {
        let pgn = format!("[FEN \"{knights}\"]\n\n1. {bad} *\n\n[Event \"next\"]\n\n1. e4 e5 2. Nf3 *\n");
        each_reader(FROM_INPUT, pgn.as_bytes()).for_each(|answer| answer.assert_refuses(&["game 1", "line 3", bad]));
        each_reader(&["--fen", knights, "--moves", bad], b"").for_each(|answer| answer.assert_refuses(&[bad]));
        table::assert_game_refused(&pgn, &["game 1", "line 3", bad]);
        assert_all_read(&["--pgn", "-", "--game", "2"], pgn.as_bytes(), AFTER_NF3);
        let review = fed(&["review", "-", "--kind", "is", "--json"], &pgn);
        review.assert_refuses(&["game 1", "line 3", bad]);
        let answers = review.objects();
        assert!(answers[0]["line"] == 3 && answers[1]["game"] == 2 && answers[1]["error"].is_null(), "{answers:?}");
    }
}

#[test]
fn a_game_is_read_however_it_was_saved() {
    for bytes in saved_forms("[White \"Müller\"]\n\n1. e4 {très bien} e5\n2. Nf3 *\n") {
        assert_game_read(&bytes, AFTER_NF3);
        rewritten(bytes).assert_shows(&["Müller", "très bien"]);
    }
}

#[test]
fn the_main_line_is_whole_among_titles_variations_and_comments() {
    for pgn in [
        "Club games, 2024\n\n[Event \"x\"]\n\n1. e4 e5 2. Nf3 *",
        "1. e4 (1. d4 -- (1... Z0 2. c4) 2. c4) e5 2. Nf3 *",
        "% escape\n1. e4 ; d4 is good too\ne5 {see\n[Smith] on this} 2. Nf3 *",
    ] {
        assert_game_read(pgn, AFTER_NF3);
    }
}

#[test]
fn every_game_is_found_once() {
    let pgn = "1. d4 *\n[Event \"The \"Big\" Open\"]\n\n[Site \"x\"]\n1. c4\n[Event \"y\"]\n1. e4 e5 2. Nf3";
    assert_all_read(&["--pgn", "-", "--game", "3"], pgn.as_bytes(), AFTER_NF3);
    each_reader(&["--pgn", "-", "--game", "4"], pgn.as_bytes())
        .for_each(|answer| answer.assert_refuses(&["no game 4"]));
    assert_eq!(fed(&["review", "-", "--kind", "is", "--json"], pgn).objects().len(), 3);
}

#[test]
fn another_variant_is_never_read_as_chess() {
    let pgn = "[Variant \"Atomic\"]\n\n1. e4 *\n\n[Event \"x\"]\n\n1. d4 *\n";
    each_reader(FROM_INPUT, pgn.as_bytes()).for_each(|answer| answer.assert_refuses(&["Atomic"]));
    table::assert_game_refused(pgn, &["Atomic"]);
    let review = fed(&["review", "-", "--kind", "is", "--json"], pgn);
    assert!(review.err.contains("skipped") && review.err.contains("Atomic"), "{review:?}");
    assert_eq!(review.object()["game"], 2);
}

#[test]
fn an_en_passant_right_counts_for_repetition_only_if_the_capture_is_legal() {
    let moves = "d4 Ke7 Kb1 Ke8 Ka1 Ke7 Kb1 Ke8 Ka1";
    for (fen, is_over) in [("4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1", true), ("4k3/8/8/8/4p3/8/3P4/K4R2 w - - 0 1", false)]
    {
        for command in &crate::run::READERS[..4] {
            let answer = json(&[command, &["--fen", fen, "--moves", moves][..]].concat());
            assert_eq!(answer["attack"]["blocked_by"][0] == "game-over", is_over, "{answer}");
        }
    }
}
