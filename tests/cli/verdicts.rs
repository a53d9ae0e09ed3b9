//! `verdict` and `patterns`.

use serde_json::json;

use crate::run::{EXCHANGE, SKEWER, column, fed, json, run};

#[test]
fn a_verdict_has_every_field_of_the_interface() {
    let answer = json(&["verdict", "skewer", "--fen", SKEWER]);
    assert_eq!([&answer["fen"], &answer["card"], &answer["verdict"]], [SKEWER, "skewer", "valid"]);
    assert_eq!(answer["attack"], json!({"attacker": "white", "allowed": true, "blocked_by": []}));
    let claim = &answer["claims"][0];
    assert_eq!([&claim["side"], &claim["verdict"], &claim["line"][0]], ["white", "valid", "h1h5"]);
    assert_eq!((&claim["squares"][0], &claim["standing"]), (&json!("e5"), &json!(false)));
    assert!(
        claim["phrase"].as_str().unwrap().contains("my turn") && answer["reason"].as_str().unwrap().contains("Rh5+")
    );
}

#[test]
fn people_get_a_marked_board_and_san_without_colour_in_a_pipe() {
    let answer = run(&["verdict", "skewer", "--fen", SKEWER]);
    answer.assert_shows(&["5 |[q] .  .  . [k] .  . (.)|", "Skewer: valid", "1. Rh5+", "White may attack."]);
    assert!(!answer.out.contains('\u{1b}'));
}

#[test]
fn an_invalid_verdict_is_an_answer_with_its_reason() {
    run(&["verdict", "doubled-pawns"]).assert_shows(&["invalid", "Black may not attack: the defender has no piece"]);
}

#[test]
fn side_and_squares_narrow_the_claim() {
    let verdict =
        |card, options: &[&str]| json(&[&["verdict", card, "--moves", EXCHANGE], options].concat())["verdict"].clone();
    assert_eq!(verdict("doubled-pawns", &["--side", "black", "--on", "c6, c7"]), "valid");
    assert_eq!(verdict("doubled-pawns", &["--side", "white"]), "invalid");
    assert_eq!(verdict("doubled-pawns", &["--on", "c6,d5"]), "invalid");
    assert_eq!(verdict("blocked-pawns", &["--side", "white"]), "valid");
    run(&["verdict", "doubled-pawns", "--on", "c9"]).assert_refuses(&["c9"]);
    run(&["verdict", "doubled-pawns", "--side", "red"]).assert_refuses(&["red"]);
}

#[test]
fn patterns_lists_exactly_the_cards_that_are_valid_alone_and_in_a_batch() {
    let fen = crate::run::EXCHANGE_FEN;
    let listed = column(&json(&["patterns", "--fen", fen, "--level", "beginner"])["cards"], "card");
    assert!(listed.contains(&json!("doubled-pawns")));
    for card in run(&["cards", "--level", "beginner", "--json"]).objects().iter().map(|entry| &entry["card"]) {
        let batch = fed(&["verdict", card.as_str().unwrap(), "--positions", "-", "--json"], format!("{SKEWER}\n{fen}"));
        assert_eq!(batch.objects()[1]["verdict"] == "valid", listed.contains(card), "{card}");
    }
}

#[test]
fn level_and_kind_narrow_the_patterns() {
    let cards =
        |options: &[&str]| column(&json(&[&["patterns", "--moves", EXCHANGE], options].concat())["cards"], "card");
    let (past, easy) = (cards(&["--kind", "past"]), cards(&["--kind", "past", "--level", "beginner"]));
    assert!(past.contains(&json!("open-game")) && !past.contains(&json!("doubled-pawns")));
    assert!(!easy.contains(&json!("open-game")));
    run(&["patterns", "--kind", "is", "--moves", EXCHANGE]).assert_shows(&[
        "\nBlack\n",
        "Doubled pawns",
        "\nNeither side\n",
    ]);
}
