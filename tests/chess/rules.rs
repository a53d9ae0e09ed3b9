//! Returns, exchanges and the ways in which a game ends.

use std::collections::BTreeMap;

use cardsharp::chess::{Color, History, Outcome, Position, perft, san};

fn game(fen: &str, moves: &str) -> History {
    let mut history = History::new(fen.parse().unwrap());
    history.play_text(moves).unwrap();
    history
}

#[test]
fn moves_are_right_in_positions_that_only_a_return_can_cause() {
    for line in include_str!("../cases/perft-after-return.epd").lines() {
        let mut fields = line.split(" ;D");
        let position: Position = fields.next().unwrap().parse().unwrap();
        for (depth, nodes) in fields.map(|field| field.trim().split_once(' ').unwrap()) {
            assert_eq!(perft::count(&position, depth.parse().unwrap()).to_string(), nodes, "{line}");
        }
    }
}

#[test]
fn returns_go_to_the_nearest_free_squares() {
    for line in include_str!("../cases/returns.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let start = case["fen"].as_str().map_or_else(Position::start, |fen| fen.parse().unwrap());
        let mut history = match case["captured"].as_str() {
            Some(list) => History::with_captured(start, list.parse().unwrap()),
            None => History::new(start),
        };
        history.play_text(case["moves"].as_str().unwrap_or_default()).unwrap();
        let after = |placement| history.position().after_return(placement).to_string();
        let options: BTreeMap<_, _> = history.legal_returns().into_iter().map(|r| (r.to_string(), after(r))).collect();
        assert_eq!(serde_json::json!(options), case["options"], "{}", case["about"]);
    }
}

#[test]
fn a_return_that_lifts_a_pin_makes_en_passant_legal() {
    let mut history =
        History::with_captured("8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1".parse().unwrap(), "N".parse().unwrap());
    history.play_text("e4").unwrap();
    assert_eq!(history.position().en_passant(), None);
    let blocked = history.position().after_return("N@g4".parse().unwrap());
    assert!(san::parse(&blocked, "dxe3").unwrap().is_en_passant());
}

#[test]
fn an_en_passant_right_counts_for_repetition_only_if_the_capture_is_legal() {
    let history = game("4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1", "d4 Ke7 Kb1 Ke8 Ka1 Ke7 Kb1 Ke8 Ka1");
    assert_eq!(history.outcome(), Some(Outcome::Repetition));
    assert_eq!(game("4k3/8/8/8/4p3/8/3P4/K6R w - - 0 1", "d4 Ke7 Kb1 Ke8 Ka1 Ke7 Kb1 Ke8 Ka1").outcome(), None);
}

#[test]
fn mate_comes_before_the_fifty_move_rule() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 80";
    assert_eq!(game(fen, "Ra8#").outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    assert_eq!(game(fen, "Ra7").outcome(), Some(Outcome::FiftyMoves));
}

#[test]
fn a_lone_minor_piece_can_mate_only_with_the_right_help() {
    let can_mate = |fen: &str| fen.parse::<Position>().unwrap().has_mating_material(Color::White);
    assert!(can_mate("k7/p7/8/8/8/8/8/KN6 w - - 0 1"));
    assert!(!can_mate("kq6/8/8/8/8/8/8/KN6 w - - 0 1"));
    assert!(!can_mate("kr6/8/8/8/8/8/8/KB6 w - - 0 1"));
    assert!(can_mate("kb6/8/8/8/8/8/8/KB6 w - - 0 1"));
}

#[test]
fn a_pinned_defender_takes_no_part_in_an_exchange() {
    let see = |fen: &str| {
        let position: Position = fen.parse().unwrap();
        position.see(san::parse(&position, "Rxd5").unwrap())
    };
    assert_eq!(see("4k3/4n3/8/3p4/8/8/8/K2RR3 w - - 0 1"), 100);
    assert_eq!(see("5k2/4n3/8/3p4/8/8/8/K2RR3 w - - 0 1"), -400);
}

#[test]
fn a_position_with_263_moves_is_handled() {
    let position: Position = "QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1".parse().unwrap();
    assert_eq!(position.legal_moves().len(), 263);
}
