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

#[test]
fn a_sentence_is_judged_and_what_was_heard_is_shown() {
    let said = "If it were my turn, I could skewer your queen on a5 and king with Rh5+";
    let answer = json(&["verdict", said, "--fen", SKEWER]);
    let heard =
        json!({"card": "skewer", "side": "white", "squares": ["a5"], "pieces": ["queen", "king"], "move": "h1h5"});
    assert_eq!((&answer["verdict"], &answer["heard"]), (&json!("valid"), &heard));
    run(&["verdict", said, "--fen", SKEWER])
        .assert_shows(&["Heard: Skewer, for White; queen and king; on a5; with Rh5."]);
    assert!(json(&["verdict", "skewer", "--fen", SKEWER]).get("heard").is_none());

    let wrong = ["verdict", "I have doubled pawns", "--moves", EXCHANGE];
    assert_eq!(json(&wrong)["instead"], "You have doubled pawns on c7 and c6.");
    run(&wrong).assert_shows(&["invalid", "White could have said: \"You have doubled pawns on c7 and c6.\""]);
}

#[test]
fn a_sentence_that_makes_no_one_claim_is_bad_input() {
    run(&["verdict", "It is raining in the park"]).assert_refuses(&["no card is named"]);
    run(&["verdict", "I have a fork and a skewer"]).assert_refuses(&["two cards", "fork", "skewer"]);
    run(&["verdict", "You never had a passed pawn"]).assert_refuses(&["negation", "never"]);
}

#[test]
fn patterns_takes_a_list_of_cards() {
    let answer = json(&["patterns", "--card", "tripled pawns,doubled pawns", "--moves", EXCHANGE]);
    assert_eq!(column(&answer["cards"], "card"), ["doubled-pawns"]);
    run(&["patterns", "--card", "skewr"]).assert_refuses(&["skewer"]);
}

#[test]
fn a_ply_may_be_a_moves_number() {
    let at = |ply| fed(&["verdict", "check", "--pgn", "-", "--ply", ply, "--json"], format!("{EXCHANGE} *"));
    for (number, count) in [("4.", "7"), ("4...", "8"), ("4… dxc6", "8")] {
        assert_eq!(at(number).object(), at(count).object());
    }
    at("5...").assert_refuses(&["no move 5 by Black"]);
    at("4... bxc6").assert_refuses(&["dxc6", "bxc6"]);
    at("four").assert_refuses(&["26..."]);
}

#[test]
fn an_epd_lines_id_is_repeated_in_its_answer() {
    let lines = format!("8/8/8/q3k3/8/8/8/1K5R b - - id \"club \\ 7\";\n{SKEWER}\n");
    for answers in
        crate::run::READERS.map(|command| fed(&[command, &["--positions", "-", "--json"]].concat(), &lines).objects())
    {
        assert_eq!((&answers[0]["id"], answers[1].get("id")), (&json!("club \\ 7"), None));
    }
    assert!(fed(&["verdict", "check", "--positions", "-"], &lines).out.starts_with("club \\ 7\n"));
}
