use std::fs;

use serde_json::json;

use crate::server::{Game, Server};

const FORMAT_1: &str = include_str!("saved-format-1.json");

#[test]
fn a_killed_server_loses_nothing_at_any_stage_of_an_attack() {
    let mut server = Server::start();
    let mut game = server.stacked_game("Ben");
    for action in [
        json!({"type": "move", "move": "Kd2"}),
        json!({"type": "card", "card": "open-file", "on": ["c4"]}),
        json!({"type": "contest"}),
        json!({"type": "accept"}),
        json!({"type": "return", "return": "N@b1"}),
        json!({"type": "offer-draw"}),
        json!({"type": "accept-draw"}),
    ] {
        game.act(&server, &action);
        server.kill_and_restart();
        let again = game.reloaded(&server);
        for field in ["revision", "phase", "frames", "players", "claim", "spent", "returns", "draw_offer", "result"] {
            assert_eq!(again[field], game[field], "{field} after {action}");
        }
    }
}

#[test]
fn a_pass_is_not_forgotten() {
    let mut server = Server::start();
    let mut game = server.stacked_game("Ben");
    game.play(&server, "Kd2");
    game.press(&server, "pass");
    server.kill_and_restart();
    assert_eq!(game.reloaded(&server)["phase"], "move");
}

#[test]
fn the_engine_takes_up_its_turn_after_a_restart() {
    let mut server = Server::start();
    let game = server.new_game(&json!({"white": {"engine": true, "think_ms": 300}}));
    server.kill_and_restart();
    let mut game = game.reloaded(&server);
    game.wait(&server);
    assert_eq!(game["frames"].as_array().unwrap().len(), 2);
}

#[test]
fn a_game_saved_in_format_1_is_read() {
    let server = Server::start();
    fs::write(server.data().join("00000000aa.json"), FORMAT_1).unwrap();
    let game = Game(server.get("/games/00000000aa").ok());
    assert_eq!((&game["phase"], &game["claim"]["phrase"]), (&json!("verdict"), &json!("Nothing stands in my way.")));
    assert_eq!(game["hand"]["cards"], json!([{"card": "doubled-pawns", "pile": "much-later", "fresh": true}]));
    assert_eq!((&game["players"]["white"]["name"], &game["players"]["black"]["elo"]), (&json!("Guest"), &json!(800)));
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let server = Server::start();
    let files = [("00000000aa", &FORMAT_1[..200], "00000000aa.json"), ("00000000bb", "{\"format\": 4}", "format 4")];
    server.new_game(&json!({}));
    for (id, content, words) in files {
        let path = server.data().join(format!("{id}.json"));
        fs::write(&path, content).unwrap();
        server.get(&format!("/games/{id}")).refused(500, words);
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
    let listing = server.get("/games").ok();
    assert_eq!((listing["games"].as_array().unwrap().len(), listing["unreadable"].as_array().unwrap().len()), (1, 2));
}

#[test]
fn two_servers_on_one_folder_do_not_overwrite_each_other() {
    let first = Server::start();
    let mut game = first.new_game(&json!({}));
    let before = game.clone();
    let second = Server::sharing(&first);
    game.play(&second, "e4");
    before.attempt(&first, &json!({"type": "move", "move": "d4"})).refused(409, "another window");
    assert_eq!(game.reloaded(&first)["frames"], game["frames"]);
}

#[test]
fn a_downloaded_record_opens_as_the_same_game() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"white": {"name": "A \"B\" [C] \\"}}));
    game.play(&server, "f3 e5 g4 Qh4");
    let opened = server.post("/records", &json!({"pgn": server.get(&game.path("/record")).body})).ok();
    for field in ["frames", "players", "result"] {
        assert_eq!(opened[field], game[field], "{field}");
    }
    server.post("/records", &json!({"pgn": "1. e4 e5 2. Ke3"})).refused(400, "Ke3");
}

#[test]
fn a_deleted_game_is_gone() {
    let server = Server::start();
    let game = server.new_game(&json!({}));
    server.request("DELETE", &game.path(""), "").ok();
    server.get(&game.path("")).refused(404, "no saved game");
    assert_eq!(fs::read_dir(server.data()).unwrap().count(), 0);
}

#[test]
fn a_sentence_and_its_verdict_outlast_a_restart() {
    let mut server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    game.play_card(&server, "The a-file is open");
    assert_eq!([&game["claim"]["phrase"], &game["claim"]["ruling"]["verdict"]], ["The a-file is open", "invalid"]);
    server.kill_and_restart();
    assert_eq!(game.reloaded(&server)["claim"], game["claim"]);
}

#[test]
fn a_verdict_that_was_shown_decides_though_this_version_would_give_another() {
    let mut server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    game.play_card(&server, "doubled-pawns");
    let file = server.data().join(format!("{}.json", game["id"].as_str().unwrap()));
    let mut saved: serde_json::Value = serde_json::from_str(&fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(saved["ruling"]["verdict"], "invalid");
    saved["ruling"] = json!({"verdict": "valid", "reason": "An earlier version saw it so."});
    fs::write(&file, saved.to_string()).unwrap();
    server.kill_and_restart();
    let mut game = game.reloaded(&server);
    assert_eq!(game["claim"]["ruling"]["reason"], "An earlier version saw it so.");
    game.press(&server, "continue");
    assert_eq!(game["frames"][2]["kind"], "return");
}
