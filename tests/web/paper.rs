//! A game that the referee follows at a real board.

use serde_json::{Value, json};

use crate::server::{Game, Server};

const EXCHANGE: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6";

fn followed(server: &Server, moves: &str) -> Game {
    let mut game = server.new_game(&json!({"follow": {}}));
    game.play(server, moves);
    game
}

fn verdict(server: &Server, game: &Game, card: &str) -> Value {
    server.post(&game.path("/referee"), &json!({"card": card})).ok()["ruling"]["verdict"].clone()
}

#[test]
fn rights_that_depend_on_the_moves_are_followed() {
    let server = Server::start();
    for (moves, card, expected) in [
        ("e4 a6 e5 d5", "en-passant", "valid"),
        ("e4 d6 e5 d5", "en-passant", "invalid"),
        ("e4 e5 Ke2 a6 Ke1", "lost-castling", "valid"),
        ("e4 e5 Be2 a6 Bf1", "lost-castling", "invalid"),
    ] {
        assert_eq!(verdict(&server, &followed(&server, moves), card), expected, "{moves}");
    }
}

#[test]
fn a_card_is_settled_with_its_return_and_undone_one_event_at_a_time() {
    let mut server = Server::start();
    let mut game = followed(&server, EXCHANGE);
    assert_eq!((&game["attack"]["allowed"], &game["hand"]), (&json!(true), &Value::Null));
    game.act(&server, &json!({"type": "settle", "card": "fork"}));
    game.attempt(&server, &json!({"type": "settle", "card": "fork"})).refused(422, "spent");
    let settle = |placement| json!({"type": "settle", "card": "I have doubled pawns", "return": placement});
    game.attempt(&server, &settle("N@e6")).refused(422, "N@b8");
    game.act(&server, &settle("N@b8"));
    assert_eq!((game["spent"].as_array().unwrap().len(), &game.last_frame()["captured"]), (2, &json!("B")));
    game.attempt(&server, &json!({"type": "settle", "card": "pin"})).refused(422, "no attack is allowed");
    game.play(&server, "O-O");
    game.act(&server, &json!({"type": "flag", "side": "black"}));
    server.kill_and_restart();
    assert_eq!(game.reloaded(&server), game);
    assert_eq!(game["result"]["text"], "White wins on time");
    for last in ["O-O", "N@b8", "lost", "dxc6", "Bxc6"] {
        game.press(&server, "take-back");
        assert_eq!((&game.last_frame()["text"], &game["result"]), (&json!(last), &Value::Null));
    }
    assert_eq!(game["spent"], json!([]));
}

#[test]
fn it_is_reviewed_and_downloaded_at_any_time_and_its_record_opens_again() {
    let server = Server::start();
    let mut game = followed(&server, EXCHANGE);
    game.act(&server, &json!({"type": "settle", "card": "tripled-pawns", "return": "N@b8"}));
    let review = server.get(&game.path("/review")).ok();
    assert!(review["moments"].as_array().unwrap().iter().any(|moment| moment["kind"] == "misclaimed"));
    let pgn = server.get(&game.path("/record")).body;
    let opened = server.post("/records", &json!({"pgn": pgn})).ok();
    assert_eq!((&opened["frames"], &opened["mode"]), (&game["frames"], &json!("paper")));
}

#[test]
fn the_sample_record_of_format_3_is_read_and_written_back() {
    let (server, sample) = (Server::start(), include_str!("../game/samples/record-3.pgn"));
    let game = Game(server.post("/records", &json!({"pgn": sample})).ok());
    assert_eq!((game["spent"].as_array().unwrap().len(), &game.last_frame()["text"]), (3, &json!("N@g1")));
    assert_eq!(server.get(&game.path("/record")).body.trim(), sample.trim());
}

#[test]
fn a_game_is_joined_in_its_middle_from_a_position_or_a_record() {
    let server = Server::start();
    let fen = "r3k2r/pp3ppp/2n5/3N4/8/8/PPP2PPP/R3K2R w KQkq - 0 15";
    let mut game = server.new_game(&json!({"follow": {"position": fen, "captured": "q"}}));
    game.act(&server, &json!({"type": "settle", "card": "open-file", "return": "Q@d8"}));
    assert_eq!(game.last_frame()["fen"], fen.replace("r3k2r", "r2qk2r"));
    assert_eq!((&game["spent"], &game.last_frame()["captured"]), (&json!(["open-file"]), &json!("")));

    let pgn = format!("[White \"Ann\"]\n[TimeControl \"10\"]\n\n{EXCHANGE} O-O f6 1-0");
    let game = server.new_game(&json!({"follow": {"position": pgn, "step": 8}}));
    assert_eq!((&game.last_frame()["text"], &game["attack"]["allowed"]), (&json!("dxc6"), &json!(true)));
    assert_eq!(game["players"]["white"]["name"], "Ann");
}

#[test]
fn a_preview_saves_nothing_and_a_dealt_game_takes_no_paper_card() {
    let server = Server::start();
    assert_eq!(server.post("/preview", &json!({"follow": {}})).ok()["moves"].as_array().unwrap().len(), 20);
    assert_eq!(server.get("/games").ok()["games"], json!([]));
    let mut dealt = server.stacked_game("cardsharp");
    dealt.play(&server, "Kd2");
    for action in
        [json!({"type": "settle", "card": "doubled-pawns", "return": "N@b1"}), json!({"type": "flag", "side": "black"})]
    {
        dealt.attempt(&server, &action).refused(422, "real board");
    }
}
