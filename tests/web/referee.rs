use serde_json::json;

use crate::server::Server;

const SKEWER: &str = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1";

#[test]
fn a_fen_and_a_card_give_the_verdict_its_proof_and_the_returns() {
    let call = Server::start().post("/referee", &json!({"position": SKEWER, "card": "skewer", "captured": "Q"})).ok();
    assert_eq!((&call["ruling"]["verdict"], &call["attack"]["allowed"]), (&json!("valid"), &json!(true)));
    assert_eq!(call["ruling"]["marks"]["arrows"], json!([["h1", "h5"]]));
    assert_eq!(call["ruling"]["proof"][0]["text"], "Rh5+");
    assert_eq!(call["returns"], json!(["Q@d1"]));
}

#[test]
fn a_defender_in_time_trouble_cannot_be_attacked() {
    let call = Server::start().post("/referee", &json!({"position": SKEWER, "clock": "0:20"})).ok();
    assert_eq!(call["attack"]["reason"], "Black has 20 seconds or less");
}

#[test]
fn a_pgn_is_judged_at_its_end_or_at_any_step() {
    let server = Server::start();
    let ask = |step| {
        let question =
            json!({"position": "1. e4 Nf6 2. Nc3 Nxe4 3. Nxe4 1/2-1/2", "step": step, "card": "half-open-file"});
        server.post("/referee", &question)
    };
    assert_eq!(ask(None).ok()["captured"], "n");
    assert_eq!(ask(None).ok()["ruling"]["verdict"], "valid");
    assert_eq!(ask(Some(2)).ok()["ruling"]["verdict"], "invalid");
    ask(Some(6)).refused(400, "the last is 5");
}

#[test]
fn the_valid_cards_are_listed_on_request() {
    let call = Server::start().post("/referee", &json!({"position": SKEWER, "list_valid": true})).ok();
    let valid = call["valid"].as_array().unwrap();
    assert!(valid.contains(&json!("skewer")) && !valid.contains(&json!("doubled-pawns")));
}

#[test]
fn what_cannot_be_judged_is_named() {
    let server = Server::start();
    for (question, words) in [
        (json!({"position": "8/8/8/8/8/8/8/K7 w - - 0 1"}), "king"),
        (json!({"position": "1. e4 e5 2. Ke3"}), "Ke3"),
        (json!({"position": SKEWER, "card": "skewr"}), "skewer"),
        (json!({"position": SKEWER, "card": "skewer", "on": ["z9"]}), "z9"),
        (json!({"position": SKEWER, "clock": "soon"}), "soon"),
    ] {
        server.post("/referee", &question).refused(400, words);
    }
}

#[test]
fn a_sentence_is_heard_and_its_ruling_has_the_fields_of_the_command_line() {
    let server = Server::start();
    let ask = |said| server.post("/referee", &json!({"position": SKEWER, "card": said}));
    let ruling = &ask("I could skewer your queen and rook").ok()["ruling"];
    assert_eq!([&ruling["card"], &ruling["verdict"], &ruling["heard"]["side"]], ["skewer", "invalid", "white"]);
    assert!(ruling["instead"].as_str().unwrap().contains("king and queen") && ruling["claims"].is_array());
    ask("I have no skewer").refused(400, "negation");
}

#[test]
fn a_proof_out_of_turn_says_so_and_goes_on_counting() {
    let ruling = &Server::start().post("/referee", &json!({"position": SKEWER, "card": "skewer"})).ok()["ruling"];
    assert_eq!((&ruling["moves_again"], &ruling["proof"][0]["number"]), (&json!("white"), &json!(2)));
}

#[test]
fn only_the_cards_that_are_valid_as_asked_are_listed() {
    let server = Server::start();
    let lists_doubled_pawns = |side| {
        let question = json!({"position": "4k3/2p5/2p5/8/8/8/8/4K3 b - - 0 20", "list_valid": true, "side": side});
        server.post("/referee", &question).ok()["valid"].as_array().unwrap().contains(&json!("doubled-pawns"))
    };
    assert!(lists_doubled_pawns("black") && !lists_doubled_pawns("white"));
}

#[test]
fn a_pasted_text_is_read_as_far_as_it_goes() {
    let server = Server::start();
    let ask = |text: &str, game| server.post("/referee", &json!({"position": text, "game": game, "up_to_fault": true}));
    for text in ["1. e4 e5 2. Ke3 Nc6 1-0", &format!("{SKEWER} moves Kd4 Rh4+ Ke4")] {
        let call = ask(text, 0).ok();
        assert_eq!((call["frames"].as_array().unwrap().len(), &call["ending"]), (3, &json!(null)), "{text}");
        assert!(call["warnings"][0].as_str().unwrap().contains("Ke"), "{call}");
    }
    let second = ask("1. e4 e5 1-0\n\n[White \"Ann\"]\n[Black \"Ben\"]\n\n1. d4 0-1", 1).ok();
    assert_eq!((&second["games"], &second["frames"][1]["text"]), (&json!(["e4 e5", "Ann – Ben"]), &json!("d4")));
    assert_eq!(second["attack"]["reason"], "the game is over");
    for link in ["https://chess.example/game/live/123456", "https://chess.example/AbCd1234"] {
        ask(link, 0).refused(400, "copy the game's PGN");
    }
}
