use cardsharp::chess::{Color, Outcome};
use cardsharp::formats::pgn::Reader;
use cardsharp::game::{Cause, Ending, Game};

use crate::support::seconds;

fn read(text: &str) -> Game {
    Game::from_text(text).unwrap()
}

#[test]
fn plain_chess_is_plain_pgn_in_standard_notation() {
    let text = read("1. Nbc3 e5 ½-½").to_pgn().to_string();
    assert!(text.ends_with("[Result \"1/2-1/2\"]\n\n1. Nc3 e5 1/2-1/2\n\n"), "{text}");
}

#[test]
fn a_bad_move_names_game_line_and_move_and_the_others_go_on() {
    let text =
        "[FEN \"4k3/8/8/8/8/8/8/1N1NK3 w - - 0 1\"]\n1. Nc3 *\n1. e4 e5\n2. Ke3 *\n1. Sf3 *\n1. e4 e4 *\n1. d4 *";
    let read: Vec<_> = Reader::new(text.as_bytes()).map(|record| Game::from_pgn(&record.unwrap())).collect();
    let places =
        ["1, line 2, move 1. Nc3", "2, line 4, move 2. Ke3", "3, line 5, move 1. Sf3", "4, line 6, move 1... e4"];
    for (game, place) in read.iter().zip(places) {
        assert!(game.as_ref().unwrap_err().to_string().starts_with(&format!("game {place}: ")), "{place}");
    }
    assert!(read[4].is_ok());
}

#[test]
fn another_variant_is_never_read_as_chess() {
    for variant in ["Atomic", "Crazyhouse", "King of the Hill", "Three-check"] {
        let error = Game::from_text(&format!("[Variant \"{variant}\"]\n1. e4 *")).unwrap_err();
        assert!(error.is_other_variant() && error.to_string().contains(variant));
    }
    assert_eq!(read("[Variant \"From Position\"]\n1. e4 *").turns().len(), 1);
}

#[test]
fn the_chess960_tag_gives_its_castling() {
    let game = read("[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/1R3K2 w Q - 0 1\"]\n1. O-O-O *");
    assert_eq!(read(&game.to_pgn().to_string()).position().to_string(), "4k3/8/8/8/8/8/8/2KR4 b - - 1 1");
}

#[test]
fn an_en_passant_right_counts_for_repetition_only_if_the_capture_is_legal() {
    let game = read("[FEN \"4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1\"]\nd4 Ke7 Kb1 Ke8 Ka1 Ke7 Kb1 Ke8 Ka1");
    assert_eq!(game.ending().unwrap().cause, Cause::Board(Outcome::Repetition));
}

#[test]
fn people_may_play_on_past_a_repetition() {
    let repeated = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    let game = read(&format!("{repeated} e4 *"));
    assert_eq!((game.ending(), game.at_ply(9).unwrap().position()), (None, game.position()));
    let ending = read(&format!("{repeated} 0-1")).ending();
    assert_eq!(ending, Some(Ending { winner: Some(Color::Black), cause: Cause::Unstated }));
}

#[test]
fn mate_outranks_a_wrong_result_with_a_warning() {
    let game = read("1. f3 e5 2. g4 Qh4# 1-0");
    assert_eq!((game.ending().unwrap().winner, game.warnings().len()), (Some(Color::Black), 1));
}

#[test]
fn clocks_are_read_under_any_time_control() {
    let game = read("[TimeControl \"40/7200:1800\"]\n1. e4 { [%clk 1:59:00] } e5 { [%clk -0:00:01] } *");
    assert_eq!((game.clock(Color::White), game.clock(Color::Black)), (Some(seconds(7140)), None));
    assert!(game.to_pgn().to_string().contains("40/7200:1800"));
}
