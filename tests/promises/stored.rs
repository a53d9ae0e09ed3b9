//! Files as the binary of version 0.1.0 wrote them. The expected values are what it read from them.

use serde_json::json;

use crate::run::{json, run};
use crate::server::{Game, Server};

const RECORD: &str = "tests/promises/0.1.0/record.pgn";
const DECK: &str = "tests/promises/0.1.0/deck.toml";

/// A server with the saved game, in which a card is waiting for its answer.
pub fn saved_game() -> (Server, Game) {
    let server = Server::start();
    std::fs::write(server.data().join("35afc20561.json"), include_str!("0.1.0/saved.json")).unwrap();
    let game = Game(server.get("/games/35afc20561").ok());
    (server, game)
}

#[test]
fn a_record_opens_and_its_match_resumes() {
    assert_eq!(json(&["return", "--list", "--pgn", RECORD])["fen"], "1nb3n1/p1p3K1/k7/1Q6/P7/8/2p5/8 b - - 3 61");
    let merged = json(&["merge", RECORD]);
    assert_eq!((&merged["wins"], &merged["cards"]["returns"]), (&json!(1), &json!([9, 7])));
    let copy = crate::run::File::new(include_str!("0.1.0/record.pgn"));
    let settings = "match self self:blind --nodes 100 --games 1 --draw 1,3 --resume".split(' ').collect::<Vec<_>>();
    assert_eq!(json(&[&settings[..], &["--deck", DECK, "--out", copy.path()]].concat()), merged);
}

#[test]
fn a_deck_file_has_the_same_cards() {
    let mut read: Vec<_> =
        run(&["cards", "--deck", DECK, "--json"]).objects().iter().map(|card| card["card"].to_string()).collect();
    let mut written: Vec<_> =
        include_str!("0.1.0/deck.toml").lines().filter_map(|line| line.strip_prefix("id = ")).collect();
    read.sort();
    written.sort_unstable();
    assert_eq!(written.len(), 78);
    assert_eq!(read, written);
}

#[test]
fn a_saved_game_goes_on() {
    let (server, mut game) = saved_game();
    assert_eq!(
        (&game["phase"], &game["claim"]["card"], &game["revision"]),
        (&json!("answer"), &json!("skewer"), &json!(11))
    );
    assert_eq!(game.last_frame()["fen"], crate::run::EXCHANGE_FEN);
    let players = ["white", "black"].map(|side| json!([game["players"][side]["name"], game["players"][side]["cards"]]));
    assert_eq!(players, [json!(["Zoë", 74]), json!(["Black", 3])]);
    game.press(&server, "accept");
    assert_eq!(game["phase"], "return");
}
