use serde_json::json;

use crate::server::{Game, KNIGHT_DOWN, Server};

#[test]
fn the_engine_opens_as_white_and_answers_a_move() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"white": {"engine": true, "think_ms": 5}, "black": {"name": "Guest"}}));
    game.wait(&server);
    assert_eq!((&game["actor"], &game["players"]["white"]["cards"]), (&json!("black"), &json!(2)));
    game.play(&server, "Nc6");
    assert_eq!(game["frames"].as_array().unwrap().len(), 4);
    assert_eq!(game.hand().len(), 2);
}

#[test]
fn a_blocked_attack_costs_no_click_and_says_why() {
    let server = Server::start();
    let mut game = server.new_game(&json!({}));
    game.play(&server, "e4 d5 exd5");
    assert_eq!((&game["phase"], &game["actor"]), (&json!("move"), &json!("black")));
    assert_eq!(game["attack"]["blocked_by"], json!(["defender-behind", "nothing-to-return"]));
    assert_eq!(game["attack"]["reason"], "White is ahead in material, and has no captured piece to get back");
    game.attempt(&server, &json!({"type": "card", "card": "fork"})).refused(422, "White is ahead in material");
}

#[test]
fn after_the_engines_recapture_the_reason_is_in_the_past() {
    let server = Server::start();
    let only_kxg7 = "7k/6pp/8/8/8/8/1Q4PP/7K w - - 0 30";
    let mut game = server.new_game(&json!({"fen": only_kxg7, "black": {"engine": true, "think_ms": 5, "draws": 0}}));
    game.play(&server, "Qxg7+");
    assert_eq!(game.last_frame()["text"], "Kxg7");
    assert!(game["attack"]["reason"].as_str().unwrap().starts_with("you were ahead in material"), "{}", game["attack"]);
}

#[test]
fn an_illegal_action_is_named_and_changes_nothing() {
    let server = Server::start();
    let game = server.new_game(&json!({}));
    for (action, status, words) in [
        (json!({"type": "move", "move": "e5"}), 422, "e5"),
        (json!({"type": "pass"}), 422, "a move comes next"),
        (json!({"type": "return", "return": "N@b1"}), 422, "a move comes next"),
        (json!({"type": "accept"}), 422, "no card is waiting"),
        (json!({"type": "accept-draw"}), 422, "no draw has been offered"),
        (json!({"type": "take-back"}), 422, "take back"),
        (json!({"type": "card", "card": "skewr"}), 400, "skewer"),
        (json!({"type": "fly"}), 400, "fly"),
        (json!({"type": "move"}), 400, "missing field `move`"),
    ] {
        game.attempt(&server, &action).refused(status, words);
        assert_eq!(game.reloaded(&server), game);
    }
}

#[test]
fn a_stale_tab_is_refused_and_changes_nothing() {
    let server = Server::start();
    let mut game = server.new_game(&json!({}));
    let second_tab = game.clone();
    game.play(&server, "e4 e5");
    second_tab.attempt(&server, &json!({"type": "move", "move": "d4"})).refused(409, "another window");
    assert_eq!(game.reloaded(&server), game);
}

#[test]
fn nobody_moves_for_the_engine_but_its_opponent_may_resign_while_it_thinks() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"white": {"engine": true, "think_ms": 10_000}}));
    game.attempt(&server, &json!({"type": "move", "move": "e4"})).refused(422, "the engine's turn");
    game.press(&server, "resign");
    assert_eq!(game["result"]["score"], "1-0");
}

#[test]
fn a_search_that_a_takeback_has_made_useless_plays_no_move() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"black": {"engine": true, "think_ms": 10_000}}));
    game.0 = game.attempt(&server, &json!({"type": "move", "move": "e4"})).ok();
    game.press(&server, "take-back");
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(game.reloaded(&server)["frames"].as_array().unwrap().len(), 1);
}

#[test]
fn a_takeback_undoes_the_engines_reply_too() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"black": {"engine": true, "think_ms": 5}}));
    let start = game.clone();
    game.play(&server, "e4");
    game.press(&server, "take-back");
    assert_eq!(
        (&game["frames"], &game["hand"], &game["deck_cards"]),
        (&start["frames"], &start["hand"], &start["deck_cards"])
    );
}

#[test]
fn two_people_draw_only_if_both_agree() {
    let server = Server::start();
    let mut game = server.new_game(&json!({}));
    game.press(&server, "offer-draw");
    assert_eq!(game["draw_offer"], "white");
    game.press(&server, "decline-draw");
    assert_eq!(game["phase"], "move");
    game.press(&server, "offer-draw");
    game.press(&server, "accept-draw");
    assert_eq!(game["result"]["score"], "1/2-1/2");
}

#[test]
fn the_engine_takes_a_draw_when_lost_and_not_at_the_start() {
    let server = Server::start();
    let engine = json!({"engine": true, "think_ms": 20, "draws": 0});
    let mut game = server.new_game(&json!({"black": engine}));
    game.press(&server, "offer-draw");
    assert_eq!(game["notice"], "cardsharp would like to play on.");
    let mut game = server.new_game(&json!({"black": engine, "fen": "4k3/8/8/8/8/8/PP6/KQR5 w - - 0 40"}));
    game.play(&server, "a3");
    game.press(&server, "offer-draw");
    assert_eq!(game["result"]["score"], "1/2-1/2");
}

#[test]
fn the_clocks_start_with_the_first_move_and_a_fallen_flag_loses() {
    let server = Server::start();
    let mut game = server.new_game(&json!({"clock": {"seconds": 0.02}}));
    std::thread::sleep(std::time::Duration::from_millis(40));
    game.play(&server, "e4");
    std::thread::sleep(std::time::Duration::from_millis(40));
    game.attempt(&server, &json!({"type": "move", "move": "e5"})).refused(422, "the game is over");
    assert_eq!(game.reloaded(&server)["result"]["score"], "1-0");
}

#[test]
fn level_deck_and_handicap_shape_the_game() {
    let server = Server::start();
    let deck = "format = 1\ncards = [\"hedgehog\", \"open-file\", \"check\"]\n[[card]]\nid = \"fork\"\nname = \"<b>Gabel</b>\"";
    let mut game =
        server.new_game(&json!({"deck": deck, "level": "beginner", "white": {"draws": 1}, "fen": KNIGHT_DOWN}));
    assert_eq!(game["texts"]["fork"]["name"], "<b>Gabel</b>");
    game.play(&server, "Kd2");
    assert_eq!((&game["players"]["white"]["cards"], &game["deck_cards"]), (&json!(1), &json!(2)));
}

#[test]
fn bad_settings_name_their_fault_and_start_no_game() {
    let server = Server::start();
    for (settings, words) in [
        (json!({"white": {"engine": true}, "black": {"engine": true}}), "needs a person"),
        (json!({"black": {"engine": true, "elo": 5}}), "400"),
        (json!({"black": {"engine": true, "think_ms": 600_000}}), "10000 ms"),
        (json!({"white": {"name": "x".repeat(101)}}), "100 characters"),
        (json!({"white": {"name": "a\u{1b}[2J"}}), "control character"),
        (json!({"clock": {"seconds": -1}}), "the clock"),
        (json!({"clock": {"seconds": 1e300}}), "the clock"),
        (json!({"fen": "8/8/8/8/8/8/8/8 w - - 0 1"}), "king"),
        (json!({"deck": "format = 1\ncards = [\"skewr\"]"}), "line 2"),
        (json!({"deck": "format = 1\ncards = [\"hedgehog\"]", "level": "beginner"}), "no card of that level"),
        (json!({"colour": "white"}), "colour"),
    ] {
        server.post("/games", &settings).refused(400, words);
    }
    assert_eq!(server.get("/games").ok()["games"], json!([]));
}

#[test]
fn the_engine_judges_a_draw_offer_by_the_position_that_stands() {
    let mut server = Server::start();
    let engine = json!({"engine": true, "think_ms": 20, "draws": 0});
    let settings =
        json!({"white": {"draws": 0}, "black": engine, "fen": "r3k3/ppp2ppp/8/3q4/8/2N5/PPP2PPP/R3K3 w - - 0 1"});
    let mut game = server.new_game(&settings);
    game.play(&server, "Nxd5");
    game.press(&server, "take-back");
    game.press(&server, "offer-draw");
    assert_eq!(game["result"], json!(null));

    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(15);
    let pgn = format!("[Black \"cardsharp\"]\n\n{shuffle} e4 Nf6 Qh5 Nxh5 *");
    let mut game = Game(server.post("/records", &json!({"pgn": pgn})).ok());
    server.kill_and_restart();
    game.press(&server, "offer-draw");
    assert_eq!(game["result"], json!(null));
}

#[test]
fn either_of_two_people_resigns_in_their_own_name_and_nobody_in_the_engines() {
    let server = Server::start();
    let mut game = server.new_game(&json!({}));
    game.play(&server, "e4");
    game.act(&server, &json!({"type": "resign", "side": "white"}));
    assert_eq!(game["result"]["score"], "0-1");
    let game = server.new_game(&json!({"black": {"engine": true}}));
    game.attempt(&server, &json!({"type": "resign", "side": "black"})).refused(422, "do not play Black");
}
