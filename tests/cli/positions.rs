//! The options that name a position, and `perft`.

use serde_json::{Value, json};

use crate::run::{EXCHANGE, EXCHANGE_FEN, column, fed, json, run};

pub const RECORD: &str = r#"[Variant "Chess With Cards"]
[CardFormat "1"]
[CardDraw "1,0"]
[CardDeck "doubled-pawns,tripled-pawns,blocked-pawns"]
[CardTimeTrouble "30"]
[TimeControl "300+0"]

1. e4 {[%draw doubled-pawns]} e5 2. Nf3 {[%draw tripled-pawns]} Nc6 3. Bb5 {[%draw blocked-pawns]} a6
4. Bxc6 dxc6 {[%clk 0:01:00]} 5. d3 {[%card tripled-pawns lost] [%card doubled-pawns B@f1]} Bg4 {[%clk 0:00:25]}
6. h3 *
"#;

fn returns(options: &[&str]) -> Value {
    fed(&[&["return", "--list", "--json"], options].concat(), RECORD).object()
}

#[test]
fn captured_pieces_are_listed_or_follow_from_the_board_and_the_moves() {
    let placements = |options: &[&str]| column(&returns(options)["options"], "return");
    assert_eq!(placements(&["--moves", EXCHANGE]), ["B@f1"]);
    assert_eq!(placements(&["--fen", EXCHANGE_FEN]), ["B@f1"]);
    assert_eq!(placements(&["--fen", EXCHANGE_FEN, "--captured", "N,q"]), ["N@g1"]);
    assert!(placements(&["--fen", EXCHANGE_FEN, "--captured", "-"]).is_empty());
    assert!(placements(&["--moves", &format!("{EXCHANGE} B@f1")]).is_empty());
}

#[test]
fn the_clock_blocks_an_attack_at_twenty_seconds_or_the_house_limit() {
    let blocked =
        |options: &[&str]| returns(&[&["--moves", EXCHANGE], options].concat())["attack"]["blocked_by"].clone();
    assert_eq!(blocked(&["--clock", "20"]), json!(["defender-in-time-trouble"]));
    assert_eq!(blocked(&["--clock", "20.5"]), json!([]));
    assert_eq!(blocked(&["--clock", "1:30", "--time-trouble", "90"]), json!(["defender-in-time-trouble"]));
}

#[test]
fn a_ply_of_a_record_stops_before_that_moves_cards_and_brings_its_clock() {
    let at_ply = returns(&["--pgn", "-", "--ply", "9"]);
    assert_eq!((&at_ply["fen"], &at_ply["attack"]["allowed"]), (&json!(EXCHANGE_FEN), &json!(true)));
    let at_end = returns(&["--pgn", "-"]);
    assert_eq!(
        at_end["attack"]["blocked_by"],
        json!(["defender-behind", "defender-in-time-trouble", "nothing-to-return"])
    );
    assert_eq!(returns(&["--pgn", "-", "--ply", "0", "--moves", EXCHANGE])["fen"], EXCHANGE_FEN);
}

#[test]
fn bad_options_are_named() {
    for (options, named) in [
        (&["--moves", "e4 N@b1"][..], "N@b1"),
        (&["--captured", "P"], "P"),
        (&["--clock", "soon"], "soon"),
        (&["--clock", "-3"], "-3"),
        (&["--pgn", "no/such.pgn"], "no/such.pgn"),
        (&["--positions", "no/such.epd"], "no/such.epd"),
        (&["--pgn", "-", "--ply", "12"], "ply 11"),
        (&["--pgn", "-", "--game", "0"], "--game"),
        (&["--ply", "3"], "--pgn"),
        (&["--fen", EXCHANGE_FEN, "--ply", "3"], "--ply"),
        (&["--fen", EXCHANGE_FEN, "--positions", "-"], "--positions"),
    ] {
        fed(&[&["verdict", "open-file"], options].concat(), RECORD).assert_refuses(&[named]);
    }
}

#[test]
fn perft_counts_each_move_and_ends_with_the_total() {
    let text = run(&["perft", "3"]);
    text.assert_shows(&["e2e4: 600\n"]);
    assert!(text.out.ends_with("\nNodes searched: 8902\n"));
    assert_eq!(run(&["perft", "3", "--json"]).out, "{\"nodes\":8902}\n");
    assert_eq!(json(&["perft", "0"])["nodes"], 1);
    run(&["perft", "1000"]).assert_refuses(&["1000"]);
}
