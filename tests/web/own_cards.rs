//! A deck's own cards at the table and before the referee.

use std::fs;

use serde_json::{Value, json};

use crate::server::{Game, KNIGHT_DOWN, Server};

const DECK: &str = include_str!("../game/samples/deck-2.toml");
const RECORD: &str = include_str!("../game/samples/record-2.pgn");
const FORMAT_2: &str = include_str!("saved-format-2.json");

/// White has played Kd2, and holds the whole deck.
fn after_king_move(server: &Server, deck: &str, black: &Value) -> Game {
    let mut game = server.new_game(&json!({"deck": deck, "fen": KNIGHT_DOWN, "white": {"draws": 9}, "black": black}));
    game.play(server, "Kd2");
    game
}

fn entry<'a>(cards: &'a Value, id: &str) -> Option<&'a Value> {
    cards.as_array().unwrap().iter().find(|card| card["card"] == id)
}

#[test]
fn two_games_with_different_cards_under_one_id_stay_apart_also_after_a_restart() {
    let mut server = Server::start();
    let engine = json!({"engine": true, "think_ms": 20});
    let decks = [DECK.to_owned(), DECK.replace("a2..h2", "a3..h3")];
    let games = decks.map(|deck| after_king_move(&server, &deck, &engine));
    server.kill_and_restart();
    let verdicts = games.map(|mut game| {
        game.act(&server, &json!({"type": "sort", "card": "king-up", "pile": "later"}));
        game.play_card(&server, "king-up");
        server.kill_and_restart();
        game.reloaded(&server)["claim"]["ruling"]["verdict"].clone()
    });
    assert_eq!(verdicts, ["valid", "invalid"]);
    assert!(entry(&server.get("/cards").ok()["cards"], "king-up").is_none());
}

#[test]
fn a_card_without_a_pattern_is_for_two_people_only() {
    let server = Server::start();
    let against_engine = server.new_game(&json!({"deck": DECK, "black": {"engine": true}}));
    assert!(against_engine["notice"].as_str().unwrap().contains("\"Ugly move\" (ugly-move) is left out"));
    assert_eq!(against_engine["deck_cards"], 4);
    let easy = server.new_game(&json!({"deck": DECK, "level": "beginner"}));
    assert!(easy["notice"].as_str().unwrap().ends_with("(king-up) is left out, since the game's level is beginner."));
    let only = "format = 2\n[[card]]\nid = 'a'\nname = 'A'\nlevel = 'expert'\nphrase = 'P'\ndefinition = 'D'";
    server.post("/games", &json!({"deck": only, "black": {"engine": true}})).refused(400, "two people");

    let mut game = after_king_move(&server, DECK, &json!({}));
    game.play_card(&server, "Ugly move");
    assert_eq!(game["claim"]["phrase"], "That was an ugly move.");
    game.press(&server, "contest");
    assert_eq!(game["claim"]["ruling"]["verdict"], "unclear");
    game.press(&server, "accept");
    assert_eq!(game["phase"], "return");
}

#[test]
fn the_cards_of_a_file_and_of_a_game_are_listed() {
    let server = Server::start();
    let of_file = server.post("/cards", &json!({"deck": DECK})).ok();
    let rim = entry(&of_file["cards"], "rim-knights").unwrap();
    assert_eq!((&rim["in_deck"], &rim["marks"]["squares"]), (&json!(true), &json!(["a3", "h3"])));
    let ugly = entry(&of_file["cards"], "ugly-move").unwrap();
    assert_eq!((&ugly["judged"], &ugly["fen"]), (&json!(false), &Value::Null));
    let game = Game(server.post("/records", &json!({"pgn": RECORD})).ok());
    assert_eq!(entry(&server.get(&game.path("/cards")).ok()["cards"], "rim-knights"), Some(rim));
    server.post("/cards", &json!({"deck": DECK.replace("my knights on", "my knigths on")})).refused(400, "line 20");
}

#[test]
fn the_referee_takes_own_cards_from_a_deck_file_or_from_the_record() {
    let server = Server::start();
    let position = "4k3/8/8/8/8/N6N/8/4K3 b - - 0 1";
    let call = server.post("/referee", &json!({"position": position, "card": "dim knights", "deck": DECK})).ok();
    assert_eq!(call["ruling"]["verdict"], "valid");
    server.post("/referee", &json!({"position": position, "card": "ugly-move"})).refused(400, "no card named");
    let call = server.post("/referee", &json!({"position": RECORD, "card": "dim knights"})).ok();
    assert!(call["ruling"]["verdict"] == "valid" && entry(&call["own_cards"], "ugly-move").is_some());
}

#[test]
fn a_saved_game_has_format_2_only_with_own_cards_and_the_sample_opens() {
    let server = Server::start();
    for (settings, format) in [(json!({}), 1), (json!({"deck": DECK}), 2)] {
        let file = server.data().join(format!("{}.json", server.new_game(&settings)["id"].as_str().unwrap()));
        assert_eq!(serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["format"], format);
    }
    fs::write(server.data().join("0123456789.json"), FORMAT_2).unwrap();
    let game = server.get("/games/0123456789").ok();
    assert_eq!(game["spent"], json!(["rim-knights", "ugly-move"]));
    assert_eq!(game["texts"]["fork"]["name"], "Die Gabel");
}
