use cardsharp::arena::Readable;
use cardsharp::formats::positions::parse_line;

use crate::support::{Arena, QUICK};

#[test]
fn an_engine_is_sent_only_plain_chess_and_its_returns_share_one_limit() {
    let arena = Arena::new();
    arena.run(&format!("match self:blind MOCK {QUICK} --option 2:Log=mock.log --out a.pgn"));
    let log = arena.read("mock.log");
    assert!(arena.read("a.pgn").contains('@') && !log.contains('@'));
    assert!(log.lines().any(|line| line.starts_with("position fen") && line.contains(" moves ")));
    assert!(log.contains("go nodes 100\n") && log.contains("go nodes 50\n"));
    assert_eq!(arena.games("a.pgn")[0].tags().get("Black"), Some("Mock \"1\"  [2J"));
}

/// Plays from a position with the mock to move, and gives the record and what the mock was sent.
fn play_from(fen: &str, options: &str) -> (String, String) {
    let arena = Arena::new();
    arena.write("book.epd", fen);
    arena.run(&format!(
        "match self:blind MOCK {QUICK} --games 1 --openings book.epd --option 2:Log=mock.log {options} --out a.pgn"
    ));
    let log = arena.read("mock.log");
    (arena.read("a.pgn").replace('\n', " "), log.split_once("ucinewgame").unwrap().1.to_owned())
}

#[test]
fn the_arena_plays_en_passant_when_it_is_the_only_answer_to_a_return() {
    let (record, log) = play_from("8/6pp/6bk/7p/3pP3/8/8/K1B5 b - e3 0 1", "");
    assert!(record.contains("1... dxe3") && record.contains("The arena chose") && !record.contains("Forfeit"));
    assert!(!log.contains("3pP3"), "{log}");
}

#[test]
fn an_illegal_answer_without_the_en_passant_right_costs_no_game() {
    let (record, log) = play_from("r3k2r/8/8/8/3pP3/8/1P1PB3/2K5 b - e3 0 1", "--option 2:Fault=always-illegal");
    assert!(log.contains("1P1PB3/2K5 b - - 0 1\n") && record.contains("b - e3 0 1"), "{log}");
    assert!(record.contains("The arena chose") && record.contains(" 2. "), "{record}");
}

#[test]
fn an_ordinary_en_passant_right_is_sent() {
    let fen = "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1";
    assert!(play_from(fen, "").1.contains(&format!("position fen {fen}\n")));
}

#[test]
fn after_a_return_an_engine_gets_a_fen_without_en_passant_and_the_moves_since() {
    for (moves, command, lacks_en_passant) in [
        ("e4", "r3k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1 moves e2e4", false),
        ("e4 N@b1", "r3k3/8/8/8/3pP3/8/8/1N2K3 b - - 0 1", true),
        ("e4 N@b1 dxe3 Ke2", "r3k3/8/8/8/8/4p3/8/1N2K3 w - - 0 2 moves e1e2", false),
        ("e3 N@b1 dxe3", "r3k3/8/8/8/3p4/4P3/8/1N2K3 b - - 0 1 moves d4e3", false),
    ] {
        let history = parse_line(&format!("r3k3/8/8/8/3p4/8/4P3/4K3 w - - moves {moves}")).unwrap().history;
        let readable = Readable::new(&history, false);
        assert_eq!(
            (readable.command, readable.lacks_en_passant),
            (format!("position fen {command}"), lacks_en_passant)
        );
    }
}

#[test]
fn failing_on_a_triple_check_costs_no_game() {
    let (record, _) = play_from("6r1/rB6/8/5R1q/8/5k2/8/1K4N1 b - - 0 1", "--option 2:Fault=always-illegal");
    assert!(record.contains("1... K") && record.contains("The arena chose"), "{record}");
}
