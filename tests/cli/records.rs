//! Records that could be misread in silence, or lose something on their way through.

use crate::run::{Run, fed, json};

const ROOKS: &str = "[FEN \"r3k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n";
const CARD_GAME: &str = "[Variant \"Chess With Cards\"]\n[CardDraw \"1,1\"]\n[CardDeck \"fork,pin\"]\n\n";

fn position_in(record: &str) -> Run {
    fed(&["patterns", "--kind", "past", "--json", "--pgn", "-"], record)
}

/// The record as `review --pgn` writes it, on one line.
fn written_back(record: &str) -> String {
    let run = fed(&["review", "-", "--pgn", "--kind", "past"], record);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_never_goes_to_the_wrong_side_or_the_wrong_position() {
    position_in(&format!("{ROOKS}1... Ra4 *")).assert_refuses(&["line 3", "Ra4", "Black's move"]);
    position_in(&format!("{ROOKS}1. Kd1 2. Ra4 *")).assert_refuses(&["Ra4", "White's move"]);
    position_in("2. Nf3 Nf6 *").assert_refuses(&["start at number 2"]);
    assert!(position_in("1. d4 d5 3. Nf3 *").err.contains("move numbers jump"));
    assert_eq!(position_in("Casual game: 1. d4 d5\n2. Nf3 Nf6 *"), position_in("1. d4 d5 2. Nf3 Nf6 *"));
}

#[test]
fn the_moves_before_a_null_move_are_read_and_the_rest_is_kept() {
    for null in ["--", "Z0"] {
        let record = format!("1. e4 e5 2. Nf3 {null} 3. Bc4 {{threat}} 1-0");
        let run = position_in(&record);
        assert_eq!(run.object(), position_in("1. e4 e5 2. Nf3").object());
        assert!(run.err.contains(&format!("2... {null} on line 1 is a null move")), "{run:?}");
        assert!(written_back(&record).ends_with(&format!("{null} 3. Bc4 {{threat}} 1-0")));
    }
}

#[test]
fn a_forfeit_is_written_back_as_it_was() {
    for score in ["0-0", "1/2-0", "0-1/2", "+/-"] {
        let record = format!("[Result \"{score}\"]\n\n1. h3 h6 {score}");
        let written = written_back(&record);
        assert!(written.ends_with(&format!("[Result \"{score}\"] 1. h3 h6 {score}")), "{written}");
        assert_eq!(fed(&["review", "-", "--json", "--kind", "past"], record).object()["result"], score);
    }
}

#[test]
fn comments_keep_their_places_around_variations() {
    let moves = "1. h3 h6 2. Nf3 {a} (2. Nc3) {b} (2. a3) {c} {d} 2... Nc6 *";
    assert!(written_back(moves).ends_with(moves));
}

#[test]
fn a_review_of_a_review_is_the_same_file() {
    let review = |record: &str| fed(&["review", "-", "--pgn", "--kind", "is"], record).out;
    let once = review("1. e4 {fine [%clk 1:30] [%emt soon]} e5 2. Nf3 (2. f4) {b} Nc6 3. Bb5 a6 4. Bxc6 dxc6 1-0");
    assert!(once.contains("Doubled pawns"), "{once}");
    assert_eq!(review(&once), once);
}

#[test]
fn a_clock_of_two_fields_is_hours_and_minutes() {
    assert!(written_back("1. h3 {[%clk 1:30]} *").contains("[%clk 1:30:00.000]"));
}

#[test]
fn scids_board_marks_stay_in_a_card_game() {
    let record = format!("{CARD_GAME}{{[%draw circle,e4,blue]}} 1. h3 {{[%draw full,d4,red] [%draw fork]}} *");
    assert!(written_back(&record).ends_with("{[%draw circle,e4,blue]} 1. h3 {[%draw fork]} {[%draw full,d4,red]} *"));
    fed(&["export", "-"], record).assert_shows(&["[%draw full,d4,red]"]);
}

#[test]
fn other_names_for_plain_chess_are_chess() {
    for name in ["Regular", "Orthodox chess", "blitz", "Standard Chess"] {
        assert_eq!(position_in(&format!("[Variant \"{name}\"]\n1. e4")), position_in("1. e4"));
    }
    position_in("[Variant \"Antichess\"]\n1. e4").assert_refuses(&["Antichess"]);
}

#[test]
fn export_warns_of_a_result_that_the_board_contradicts() {
    let run = fed(&["export", "-"], "1. f3 e5 2. g4 Qh4# 1-0");
    assert!(run.err.contains("game 1: the result is given as 1-0, but the board shows 0-1"), "{run:?}");
}

#[test]
fn perft_reads_chess960_rights_when_asked() {
    let fen = "1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq - 0 1";
    let by_files = json(&["perft", "3", "--fen", &fen.replace("KQkq", "GBgb")]);
    assert_eq!(json(&["perft", "3", "--chess960", "--fen", fen]), by_files);
    assert_eq!(fed(&["perft", "3", "--chess960", "--json", "--positions", "-"], fen).object(), by_files);
    assert_ne!(json(&["perft", "3", "--fen", fen]), by_files);
}

#[test]
fn a_pasted_fen_may_have_its_moves_below() {
    let pasted = json(&["patterns", "--kind", "past", "--fen", "4k3/8/8/8/\n8/8/4P3/4K3 w - - 0 1\n1. e4"]);
    assert_eq!(pasted["fen"], "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
}

#[test]
fn moves_after_a_bare_fen_start_from_it() {
    let fen = "4k3/8/8/8/3pP3/8/7P/4K3 b - e3 0 1";
    for record in [format!("{fen}\n\n1... Kd7 2. h4"), format!("Position: {fen}\nKd7 h4 *")] {
        assert_eq!(position_in(&record).object()["fen"], "8/3k4/8/8/3pP2P/8/8/4K3 b - - 0 2", "{record}");
    }
    assert_eq!(
        position_in("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 1. e4 *").object()["fen"],
        "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"
    );
    position_in("4k3/8/8/8/8/8/4P3/4K3 white to win\n1. e4 *").assert_refuses(&["FEN"]);
}
