//! `cards`, the names of cards, and deck files.

use crate::run::{EXCHANGE, File, column, fed, json, run};

const DECK: &str = "format = 1\n[[card]]\nid = \"doubled-pawns\"\nname = \"Twin towers\"\nphrase = \"Two in a row!\"\n";

/// Every command that takes a deck, asking about the doubled pawns.
const DECK_USERS: [&[&str]; 6] = [
    &["verdict", "twin towers", "--moves", EXCHANGE],
    &["patterns", "--moves", EXCHANGE],
    &["eval", "--nodes", "1", "--moves", EXCHANGE],
    &["advise", "--hand", "twin-towers", "--nodes", "1", "--moves", EXCHANGE],
    &["cards"],
    &["review", "-"],
];

#[test]
fn the_deck_has_200_cards_and_a_level_takes_in_those_below_it() {
    let cards = |options: &[&str]| run(&[&["cards", "--json"], options].concat()).objects();
    let all = cards(&[]);
    assert_eq!(all.len(), cardsharp::Card::all().count());
    let below_expert: Vec<_> = all.into_iter().filter(|card| card["level"] != "expert").collect();
    assert_eq!(cards(&["--level", "intermediate"]), below_expert);
}

#[test]
fn a_cards_example_and_near_miss_are_position_lines() {
    let card = json(&["cards", "backward-pawn"]);
    assert_eq!(
        [&card["name"], &card["family"], &card["level"], &card["kind"]],
        ["Backward pawn", "pawns", "intermediate", "is"]
    );
    let lines = format!("{}\n{}", card["example"].as_str().unwrap(), card["near_miss"].as_str().unwrap());
    let answers = fed(&["verdict", "backward-pawn", "--positions", "-", "--json"], lines).objects();
    assert!(answers[0]["verdict"] == "valid" && answers[1]["verdict"] != "valid");
    run(&["cards", "backward-pawn"]).assert_shows(&[
        card["definition"].as_str().unwrap(),
        "Example: valid",
        "Near miss",
    ]);
}

#[test]
fn a_card_is_named_as_people_write_it() {
    for (name, id) in [
        ("Backward Pawn", "backward-pawn"),
        ("backward_pawn", "backward-pawn"),
        ("Anastasia’s mate", "anastasias-mate"),
        ("opposite-colored bishops", "opposite-coloured-bishops"),
        ("zwischenzug", "intermezzo"),
        ("IQP", "isolated-queen-pawn"),
        ("center-control", "centre-control"),
    ] {
        assert_eq!(json(&["cards", name])["card"], id);
        assert_eq!(json(&["verdict", name])["card"], id);
        assert_eq!(json(&["advise", "--nodes", "1", "--hand", name])["cards"][0]["card"], id);
        assert_eq!(fed(&["review", "-", "--card", name], "1. e4 *").status, Some(0));
    }
    let advice = json(&["advise", "--nodes", "1", "--hand", "skewer, fork ,pin"]);
    assert_eq!(column(&advice["cards"], "card"), ["skewer", "fork", "pin"]);
}

#[test]
fn a_bad_card_is_named_with_the_nearest() {
    for arguments in [
        &["cards", "skewr"][..],
        &["verdict", "skewr"],
        &["advise", "--hand", "pin,skewr"],
        &["advise", "--hand", "pin", "--spent", "skewr"],
        &["review", "-", "--card", "skewr"],
    ] {
        run(arguments).assert_refuses(&["skewr", "skewer"]);
    }
    run(&["advise", "--hand", "fork,pin,Fork"]).assert_refuses(&["fork", "twice"]);
    run(&["advise", "--hand", "fork,pin", "--spent", "pin"]).assert_refuses(&["pin", "held and spent"]);
}

#[test]
fn an_exported_deck_reads_back() {
    let file = File::new(&run(&["cards", "--level", "beginner", "--export"]).out);
    assert_eq!(run(&["cards", "--json", "--deck", file.path()]), run(&["cards", "--json", "--level", "beginner"]));
}

#[test]
fn a_deck_picks_and_names_the_cards_in_every_command() {
    let file = File::new(DECK);
    for command in DECK_USERS {
        let answer = fed(&[command, &["--deck", file.path()]].concat(), EXCHANGE);
        answer.assert_shows(&["Twin towers"]);
        assert!(!answer.out.contains("Blocked pawns"), "{answer:?}");
    }
    let answer = json(&["verdict", "doubled-pawns", "--moves", EXCHANGE, "--deck", file.path()]);
    assert_eq!(answer["claims"][0]["phrase"], "Two in a row!");
    run(&["verdict", "open-file", "--deck", file.path()]).assert_refuses(&["open-file", "not in this deck"]);
}

#[test]
fn a_fault_in_a_deck_is_given_with_its_line_in_every_command() {
    let file = File::new(&format!("{DECK}[[card]]\nid = \"skewr\"\n"));
    for command in DECK_USERS.into_iter().chain([&["return"][..]]) {
        run(&[command, &["--deck", file.path()]].concat()).assert_refuses(&["line 7", "skewr"]);
    }
}
