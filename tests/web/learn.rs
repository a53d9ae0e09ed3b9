//! Drills: any true answer is right, and only what the referee refutes is wrong.

use serde_json::{Value, json};

use crate::server::Server;

const DECK: &str = include_str!("../../examples/lesson.toml");
/// White's a- and d-pawns are isolated, and so is Black's a-pawn.
const ISOLATED: &str = "6k1/p4ppp/8/8/3P4/8/P4PPP/6K1 w - - 0 30";
const FORK: &str = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 30";

fn answered(server: &Server, drill: &Value, answer: &Value) -> Value {
    let mut body = drill.clone();
    body["answer"] = answer.clone();
    server.post("/learn/drill", &body).ok()["feedback"].clone()
}

#[track_caller]
fn assert_graded(feedback: &Value, grade: &str, words: &str) {
    let said = format!("{} {}", feedback["text"], feedback["ruling"]["reason"]);
    assert!(feedback["grade"] == grade && said.contains(words), "{}: {said}", feedback["grade"]);
}

fn taps(server: &Server, card: &str, position: &str, side: &str, squares: &[&str]) -> Value {
    answered(server, &json!({"card": card, "position": position, "side": side}), &json!({"squares": squares}))
}

fn plays(server: &Server, card: &str, position: &str, moves: &[&str]) -> Value {
    answered(server, &json!({"card": card, "position": position, "side": "white"}), &json!({"moves": moves}))
}

#[test]
fn any_instance_may_be_tapped_but_not_every_pawn() {
    let server = Server::start();
    let tap = |squares: &[&str]| taps(&server, "isolated-pawn", ISOLATED, "white", squares);
    assert_graded(&tap(&["a2"]), "right", "a2");
    assert_graded(&tap(&["d4"]), "right", "d4");
    assert_graded(&tap(&["a2", "d4"]), "right", "");
    assert_graded(&tap(&["g2"]), "wrong", "g2");
    assert_graded(&tap(&["a2", "d4", "f2", "g2", "h2"]), "wrong", "f2");
    assert_graded(&tap(&["a7"]), "close", "That one is Black's");
    assert_graded(&tap(&["e5"]), "wrong", "e5");
}

#[test]
fn a_helper_of_the_pattern_is_neither_right_nor_wrong_and_any_square_shows_a_file() {
    let server = Server::start();
    let outpost = "6k1/pp3ppp/3p4/3Np3/4P3/8/PP3PPP/6K1 w - - 0 30";
    assert_graded(&taps(&server, "knight-outpost", outpost, "white", &["e4"]), "close", "plays a part");
    assert_graded(&taps(&server, "knight-outpost", outpost, "white", &["e4", "d5", "c7"]), "right", "d5");
    let protected = "6k1/p4ppp/1p6/3P4/2P5/8/5PPP/6K1 w - - 0 30";
    assert_graded(&taps(&server, "protected-passed-pawn", protected, "white", &["c4", "d5"]), "right", "d5");
    assert_graded(&taps(&server, "open-file", outpost, "white", &["c5"]), "right", "c-file");
    assert_graded(&taps(&server, "open-file", outpost, "white", &["c5", "d3"]), "wrong", "d-file");
}

#[test]
fn what_the_referee_calls_unclear_is_not_wrong() {
    let server = Server::start();
    // The pawn on d3 is backward. So is the one on g3, but for the pawn that stands in front of it.
    let position = "6k1/8/8/2p1p2p/2P1P1pP/3P2P1/8/6K1 w - - 0 30";
    assert_graded(&taps(&server, "backward-pawn", position, "white", &["d3"]), "right", "d3");
    assert_graded(&taps(&server, "backward-pawn", position, "white", &["g3"]), "unclear", "g3");
    let past =
        json!({"card": "ruy-lopez", "position": "r1bqkb1r/1ppp1ppp/p1n2n2/4p3/B3P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 2 5"});
    server.post("/learn/drill", &past).refused(422, "no clear verdict");
}

#[test]
fn a_move_is_played_against_the_defence_until_the_gain_is_in_hand() {
    let server = Server::start();
    let question = server.post("/learn/drill", &json!({"card": "fork", "position": FORK})).ok();
    assert_eq!((&question["task"], &question["feedback"]), (&json!("move"), &Value::Null));
    let first = plays(&server, "fork", FORK, &["Nc7+"]);
    assert_graded(&first, "right", "Nc7+");
    let reply = first["next"]["played"][1].as_str().unwrap();
    assert_graded(&plays(&server, "fork", FORK, &["Nc7+", reply, "Nxa8"]), "right", "");
    assert_graded(&plays(&server, "fork", FORK, &["Nc7+", reply, "h3"]), "wrong", "gets less");
    assert_graded(&plays(&server, "fork", FORK, &["Nf6+"]), "wrong", "gxf6 White has lost a knight");
    assert_graded(&plays(&server, "fork", FORK, &["h3"]), "wrong", "h3 does not fit");
}

#[test]
fn every_mate_is_accepted_and_one_of_another_name_is_not_wrong() {
    let server = Server::start();
    let two_rooks = "6k1/5ppp/8/8/8/8/8/R2R2K1 w - - 0 30";
    for mate in ["Ra8#", "Rd8#"] {
        assert_graded(&plays(&server, "back-rank-mate", two_rooks, &[mate]), "right", mate);
    }
    let either = "6rk/6pp/8/6N1/8/3Q4/8/6K1 w - - 0 30";
    assert_graded(&plays(&server, "smothered-mate", either, &["Nf7#"]), "right", "Nf7#");
    assert_graded(&plays(&server, "smothered-mate", either, &["Qxh7#"]), "close", "Qxh7#");
}

#[test]
fn a_promotion_to_a_lesser_piece_is_wrong_only_if_it_does_not_win() {
    let server = Server::start();
    let promote = |mv| plays(&server, "promotion", "8/1P3k2/7p/8/8/8/8/6K1 w - - 0 30", &[mv]);
    assert_graded(&promote("b8=Q"), "right", "");
    assert_graded(&promote("b8=R"), "close", "good too");
    assert_graded(&promote("b8=B"), "wrong", "");
}

/// Follows the referee's own proof, which must be right at every step and come to an end.
fn solve(server: &Server, drill: &Value) {
    let mut body = drill.clone();
    body["answer"] = json!("solution");
    let shown = server.post("/learn/drill", &body).ok();
    let claim = &shown["feedback"]["ruling"]["claims"][0];
    let mut answer = match shown["task"].as_str().unwrap() {
        "verdict" => json!({"valid": claim["verdict"] == "valid"}),
        "squares" => json!({"squares": [claim["squares"][0]]}),
        _ => json!({"moves": [claim["line"][0]]}),
    };
    loop {
        let feedback = answered(server, &body, &answer);
        assert_eq!(feedback["grade"], "right", "{drill} {answer}");
        let Some(played) = feedback["next"]["played"].as_array() else { return };
        let lines = [claim].into_iter().chain(claim["variations"].as_array().unwrap());
        let mut lines = lines.map(|each| each["line"].as_array().unwrap());
        let line = lines.find(|line| line.len() > played.len() && line.starts_with(played)).unwrap();
        (answer, body["defence"]) = (json!({"moves": line[..=played.len()]}), feedback["next"]["defence"].clone());
    }
}

#[test]
fn every_cards_example_can_be_solved() {
    let server = Server::start();
    for card in server.get("/cards").ok()["cards"].as_array().unwrap() {
        solve(&server, &json!({"card": card["card"]}));
    }
}

#[test]
fn a_round_has_hits_and_near_misses() {
    let server = Server::start();
    let round = |number: u32| server.post("/learn/round", &json!({"card": "isolated-pawn", "round": number})).ok();
    let first = round(0);
    let drills = first["drills"].as_array().unwrap();
    let verdicts: Vec<_> =
        drills.iter().map(|drill| answered(&server, drill, &json!("solution"))["ruling"]["verdict"].clone()).collect();
    assert_eq!(verdicts.iter().filter(|verdict| *verdict == "invalid").count(), 2);
    assert_eq!(verdicts[0], "valid");
    assert_eq!(round(u32::MAX)["drills"].as_array().unwrap().len(), 3);
}

#[test]
fn an_own_card_is_drilled_from_its_examples_and_goes_into_the_deck_of_known_cards() {
    let server = Server::start();
    let round = server.post("/learn/round", &json!({"card": "linked-knights", "deck": DECK})).ok();
    assert_eq!(round["drills"].as_array().unwrap().len(), 4);
    for mut drill in round["drills"].as_array().unwrap().iter().cloned() {
        drill["deck"] = json!(DECK);
        solve(&server, &drill);
    }
    let known = server.post("/learn/deck", &json!({"cards": ["fork", "linked-knights"], "deck": DECK})).ok();
    let deck = server.post("/cards", &known).ok();
    let held = deck["cards"].as_array().unwrap().iter().filter(|card| card["in_deck"] == true);
    assert_eq!(held.map(|card| card["card"].as_str().unwrap()).collect::<Vec<_>>(), ["fork", "linked-knights"]);
    assert_eq!(deck["title"], "Cards I know");
}

#[test]
fn a_bad_answer_is_refused_with_its_cause() {
    let server = Server::start();
    let refused = |answer: Value, words: &str| {
        server.post("/learn/drill", &json!({"card": "fork", "position": FORK, "answer": answer})).refused(400, words);
    };
    refused(json!({"moves": []}), "no move");
    refused(json!({"moves": ["e4"]}), "e4");
    refused(json!({"moves": ["h3", "h6", "Nc7+"]}), "do not follow");
    refused(json!({"moves": ["Nc7+", "Kd7"]}), "do not follow");
    refused(json!({"valid": true}), "takes `moves`");
    server.post("/learn/round", &json!({"card": "frok"})).refused(400, "fork");
    server.post("/learn/deck", &json!({"cards": []})).refused(400, "none of these cards");
}

#[test]
fn a_missed_chance_keeps_the_moves_that_its_card_asks_about() {
    let server = Server::start();
    let deck = "format = 1\ncards = [\"ruy-lopez\"]";
    let mut game = server.new_game(&json!({"deck": deck}));
    for mv in "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 h3 h6".split(' ') {
        game.play(&server, mv);
        if game["phase"] == "attack" {
            game.press(&server, "pass");
        }
    }
    game.act(&server, &json!({"type": "resign", "side": "black"}));
    let review = server.get(&game.path("/review")).ok();
    let missed = review["moments"].as_array().unwrap().iter().find(|moment| moment["kind"] == "missed").unwrap();
    let drill = json!({"card": missed["card"], "position": missed["position"]});
    assert_graded(&answered(&server, &drill, &json!({"valid": true})), "right", "Bb5");
}
