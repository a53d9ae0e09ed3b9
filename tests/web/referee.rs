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
