//! A deck's own cards, and `--pattern`, on the command line.

use serde_json::json;

use crate::run::{File, column, fed, json, run};

const DECK: &str = "tests/game/samples/deck-2.toml";
const RECORD: &str = "tests/game/samples/record-2.pgn";
const RIM: &str = "rnbqkbnr/8/8/8/8/N6N/8/R1B1KB1R b - - 0 1";
const GAMES: &str = "1. Na3 e5 2. Nh3 d5 3. e3 *\n\n1. e4 e5 *\n";
const PATTERN: &str = "at least 2 my knights on rim";

#[test]
fn an_own_card_is_judged_listed_and_advised() {
    let verdict = json(&["verdict", "dim knights", "--deck", DECK, "--fen", RIM]);
    assert_eq!((&verdict["card"], &verdict["verdict"]), (&json!("rim-knights"), &json!("valid")));
    let patterns = run(&["patterns", "--deck", DECK, "--fen", RIM, "--json"]);
    assert!(column(&patterns.object()["cards"], "card").contains(&json!("rim-knights")));
    assert!(patterns.err.contains("\"Ugly move\" (ugly-move) is left out"), "{}", patterns.err);
    let advice = json(&["advise", "--hand", "ugly move,rim-knights", "--deck", DECK, "--fen", RIM, "--nodes", "2000"]);
    assert_eq!(column(&advice["cards"], "verdict"), ["unclear", "valid"]);
    assert!(!advice["play"].as_array().unwrap().contains(&json!("ugly-move")));
    run(&["cards", "ugly-move", "--deck", DECK]).assert_shows(&["Both players wince.", "the players settle it"]);
    run(&["cards", "king-up", "--deck", DECK]).assert_shows(&["<b>King</b> up {0}", "my king in a2..h2"]);
}

#[test]
fn an_own_card_is_heard_in_a_sentence() {
    for (sentence, card, verdict) in [
        ("My knights are both on the rim.", "rim-knights", "valid"),
        ("Your knights are both on the rim.", "rim-knights", "invalid"),
        ("I have dim knights on a3 and h3", "rim-knights", "valid"),
        ("That was an ugly move!", "ugly-move", "unclear"),
    ] {
        let answer = json(&["verdict", sentence, "--deck", DECK, "--fen", RIM]);
        assert_eq!([&answer["heard"]["card"], &answer["verdict"]], [card, verdict], "{sentence}");
    }
}

#[test]
fn a_record_needs_no_deck_file() {
    assert_eq!(json(&["verdict", "rim-knights", "--pgn", RECORD])["verdict"], "valid");
    let review = json(&["review", RECORD, "--kind", "is"]);
    assert!(column(&review["patterns"], "card").contains(&json!("rim-knights")));
    assert_eq!(review["misclaimed"], json!([]), "the players settled the card that has no pattern");
    assert_eq!(column(&json(&["review", RECORD, "--card", "dim knights"])["patterns"], "card"), ["rim-knights"]);
    run(&["review", RECORD, "--card", "no-such-thing"]).assert_refuses(&["no-such-thing"]);
    let annotated = run(&["review", RECORD, "--kind", "is", "--pgn"]).out;
    assert_eq!(fed(&["review", "-", "--kind", "is", "--json"], annotated).object(), review);
}

#[test]
fn a_pattern_is_sought_without_a_deck_file() {
    let found = fed(&["review", "-", "--pattern", PATTERN, "--json"], GAMES).object();
    assert_eq!((&found["game"], column(&found["patterns"], "after")), (&json!(1), vec![json!("2. Nh3")]));
    let here = json(&["patterns", "--pattern", PATTERN, "--fen", RIM]);
    assert_eq!(here["cards"][0]["claims"][0]["squares"], json!(["a3", "h3"]));
    assert_eq!(json(&["patterns", "--pattern", PATTERN])["cards"], json!([]));
    run(&["patterns", "--pattern", "some my knigths"]).assert_refuses(&["--pattern", "column 9", "knights"]);
}

#[test]
fn a_check_names_the_card_whose_example_or_near_miss_is_wrong() {
    run(&["cards", "--check", DECK]).assert_shows(&["3 passed, 0 failed, 2 with nothing to try"]);
    run(&["cards", "--check", "examples/lesson.toml"]).assert_shows(&["0 failed, 1 with nothing to try"]);
    let text = std::fs::read_to_string(DECK).unwrap();
    for (from, to, words) in [
        ("at least 2", "at least 3", "example should be valid"),
        ("at least 2", "at least 1", "near miss should not be valid"),
        ("aliases", "say = \"{my} {7} is dim.\"\naliases", "a gap that the pattern does not fill"),
    ] {
        let file = File::new(&text.replace(from, to));
        let failed = run(&["cards", "--check", file.path()]);
        assert!(
            failed.status == Some(1) && failed.out.contains(words) && failed.err.contains("rim-knights"),
            "{failed:?}"
        );
    }
}
