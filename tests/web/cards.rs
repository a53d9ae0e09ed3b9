use cardsharp::cards::CardId;
use serde_json::json;

use crate::server::{Game, KNIGHT_DOWN, Server};

#[test]
fn a_valid_card_makes_the_engine_return_a_piece() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    assert_eq!(game["phase"], "attack");
    game.play_card(&server, "Open File");
    assert_eq!(game["claim"]["ruling"]["verdict"], "valid");
    game.press(&server, "continue");
    assert_eq!((&game["frames"][2]["kind"], &game["spent"]), (&json!("return"), &json!(["open-file"])));
    assert!(game["notice"].as_str().unwrap().starts_with("Your knight came back on "));
}

#[test]
fn against_the_engine_an_invalid_card_is_lost_whatever_is_pressed() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    game.play_card(&server, "doubled-pawns");
    game.attempt(&server, &json!({"type": "accept"})).refused(422, "the verdict decides");
    game.press(&server, "continue");
    assert_eq!((&game.last_frame()["kind"], game.hand()), (&json!("lost"), vec!["open-file", "tripled-pawns"]));
}

#[test]
fn pointing_at_the_wrong_square_loses_a_card_that_fits_elsewhere() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    game.act(&server, &json!({"type": "card", "card": "open-file", "on": ["a4"]}));
    assert_eq!(game["claim"]["ruling"]["verdict"], "invalid");
}

#[test]
fn between_two_people_the_verdict_is_advice_and_is_shown_only_on_a_contest() {
    let server = Server::start();
    let mut game = server.stacked_game("Ben");
    game.play(&server, "Kd2");
    game.play_card(&server, "open-file");
    assert_eq!((&game["phase"], &game["claim"]["ruling"]), (&json!("answer"), &json!(null)));
    game.press(&server, "contest");
    assert_eq!(game["claim"]["ruling"]["verdict"], "valid");
    game.press(&server, "reject");
    assert_eq!(game.last_frame()["kind"], "lost");

    game.play_card(&server, "doubled-pawns");
    game.press(&server, "contest");
    assert_eq!(game["claim"]["ruling"]["verdict"], "invalid");
    game.press(&server, "accept");
    assert_eq!(game["returns"], json!(["N@b1", "N@g1"]));
    game.attempt(&server, &json!({"type": "return", "return": "N@e4"})).refused(422, "N@b1, N@g1");
    game.act(&server, &json!({"type": "return", "return": "N@g1"}));
    assert_eq!(game.last_frame()["fen"], "1n2k3/pp3ppp/8/8/8/8/PP1K1PPP/6N1 b - - 0 30");
}

#[test]
fn the_clocks_stand_still_from_the_card_to_the_return() {
    let server = Server::start();
    let deck = "format = 1\ncards = [\"open-file\"]";
    let mut game =
        server.new_game(&json!({"deck": deck, "fen": crate::server::KNIGHT_DOWN, "clock": {"seconds": 600}}));
    game.play(&server, "Kd2");
    assert_eq!(game["running"], "white");
    game.play_card(&server, "open-file");
    let players = game["players"].clone();
    std::thread::sleep(std::time::Duration::from_millis(20));
    game.press(&server, "contest");
    game.press(&server, "accept");
    assert_eq!((&game["running"], &game["players"]), (&json!(null), &players));
}

#[test]
fn the_engines_hand_and_the_deck_reach_the_page_only_after_the_game() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    let mut seen = vec![game.to_string(), server.get(&game.path("/hint")).body];
    game.press(&server, "pass");
    seen.extend([game.to_string(), server.get("/games").body]);
    for route in ["/record", "/review"] {
        server.get(&game.path(route)).refused(422, "both hands");
    }
    for hidden in ["hedgehog", "stonewall", "octopus", "alekhine", "gambit"] {
        assert!(!seen.concat().to_lowercase().contains(hidden), "{hidden}");
    }
    let answer = |card| game.attempt(&server, &json!({"type": "card", "card": card})).body;
    assert_eq!(answer("hedgehog"), answer("stonewall"), "the engine holds one of the two");
    game.press(&server, "resign");
    assert!(server.get(&game.path("/record")).body.contains("[%draw hedgehog]"));
}

#[test]
fn two_peoples_hands_are_face_down_until_asked_for_and_again_when_the_turn_ends() {
    let server = Server::start();
    let mut game = server.stacked_game("Ben");
    game.play(&server, "Kd2");
    assert!(!game.to_string().contains("open-file"));
    server.get(&game.path("/hint")).refused(422, "face down");
    game.press(&server, "reveal");
    assert_eq!(game.hand(), ["open-file", "doubled-pawns", "tripled-pawns"]);
    game.press(&server, "pass");
    assert_eq!(game["hand"], json!(null));
    game.play(&server, "Kd7");
    assert_eq!((&game["actor"], &game["hand"]), (&json!("white"), &json!(null)));
}

#[test]
fn a_card_stays_in_the_pile_where_it_was_put_until_the_hand_is_sorted_afresh() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    game.act(&server, &json!({"type": "sort", "card": "open-file", "pile": "much-later"}));
    game.press(&server, "pass");
    assert_eq!(game["hand"]["cards"][0]["pile"], "much-later");
    game.attempt(&server, &json!({"type": "sort", "card": "open-file", "pile": "bin"})).refused(400, "not-anymore");
    game.act(&server, &json!({"type": "auto-sort", "on": true}));
    assert_eq!(game["hand"]["cards"][0]["pile"], "now");
}

#[test]
fn a_hint_names_the_card_only_in_its_last_step() {
    let server = Server::start();
    let mut game = server.stacked_game("cardsharp");
    game.play(&server, "Kd2");
    let hint = server.get(&game.path("/hint")).ok();
    let (last, earlier) = hint["steps"].as_array().unwrap().split_last().unwrap();
    assert_eq!(last["card"], "open-file");
    assert!(earlier.len() > 1 && !json!(earlier).to_string().to_lowercase().contains("open"));
}

#[test]
fn a_hint_tells_the_verdict_on_the_engines_card_but_not_on_a_persons() {
    let server = Server::start();
    for (card, advice) in [("open-file", "The card is right"), ("doubled-pawns", "Contest it.")] {
        let steps_against = |white: &str| {
            let pgn = format!(
                "[White \"{white}\"]\n[Variant \"Chess With Cards\"]\n[CardFormat \"1\"]\n[CardDraw \"1,1\"]\n\
                 [CardDeck \"{card}\"]\n[SetUp \"1\"]\n[FEN \"{KNIGHT_DOWN}\"]\n\n\
                 30. Kd2 {{[%draw {card}] [%card {card} pending]}} *"
            );
            let game = Game(server.post("/records", &json!({"pgn": pgn})).ok());
            server.get(&game.path("/hint")).ok()["steps"].take()
        };
        let steps = steps_against("cardsharp");
        assert!(steps[0]["text"].as_str().unwrap().starts_with("Check it"), "{steps}");
        assert!(steps[1]["text"].as_str().unwrap().starts_with(advice), "{steps}");
        let nudge = json!({"text": steps[0]["text"], "marks": {"squares": [], "arrows": []}, "card": null});
        assert_eq!(steps_against("Ann"), json!([nudge]));
    }
}

#[test]
fn the_review_finds_the_missed_attack_and_the_wrong_claim_at_their_move() {
    let server = Server::start();
    let mut game = server.stacked_game("Ben");
    game.play(&server, "Kd2");
    game.play_card(&server, "doubled-pawns");
    game.press(&server, "contest");
    game.press(&server, "reject");
    game.press(&server, "pass");
    game.play(&server, "Kd7");
    game.press(&server, "resign");
    let review = server.get(&game.path("/review")).ok();
    for (kind, card) in [("missed", "open-file"), ("misclaimed", "doubled-pawns")] {
        let moment = review["moments"].as_array().unwrap().iter().find(|moment| moment["kind"] == kind).expect(kind);
        assert_eq!((&moment["card"], &moment["frame"]), (&json!(card), &json!(1)));
    }
}

#[test]
fn every_card_has_its_texts_and_a_diagram() {
    let server = Server::start();
    let (cards, diagrams) = (server.get("/cards").ok(), server.get("/diagrams").ok());
    assert_eq!(cards["cards"].as_array().unwrap().len(), CardId::COUNT);
    for card in cards["cards"].as_array().unwrap() {
        assert!(["name", "phrase", "definition", "fen"].iter().all(|field| card[field] != ""), "{card}");
    }
    assert_ne!(diagrams["marks"]["fork"]["squares"], json!([]));
}

#[test]
fn before_a_contest_a_true_card_and_a_false_one_look_alike() {
    let server = Server::start();
    let cards = server.get("/cards").ok();
    for card in ["open-file", "doubled-pawns"] {
        let mut game = server.stacked_game("Ben");
        game.play(&server, "Kd2");
        game.play_card(&server, card);
        let printed = &cards["cards"].as_array().unwrap().iter().find(|entry| entry["card"] == card).unwrap()["phrase"];
        assert_eq!(
            (&game["claim"]["phrase"], &game["claim"]["marks"]),
            (printed, &json!({"squares": [], "arrows": []}))
        );
    }
}

#[test]
fn a_hand_is_up_only_while_its_owner_alone_needs_the_screen() {
    let server = Server::start();
    for action in
        [json!({"type": "offer-draw"}), json!({"type": "card", "card": "open-file"}), json!({"type": "conceal"})]
    {
        let mut game = server.stacked_game("Ben");
        game.play(&server, "Kd2");
        game.press(&server, "reveal");
        game.act(&server, &action);
        assert_eq!(game["hand"], json!(null), "{action}");
        assert_eq!(game.attempt(&server, &json!({"type": "reveal"})).status == 200, action["type"] == "conceal");
    }
}

#[test]
fn a_card_that_was_accepted_before_a_resignation_was_played() {
    let mut server = Server::start();
    let mut game = server.stacked_game("Ben");
    game.play(&server, "Kd2");
    game.play_card(&server, "open-file");
    game.press(&server, "accept");
    game.press(&server, "resign");
    server.kill_and_restart();
    assert_eq!(game.reloaded(&server).last_frame()["kind"], "won");
    assert!(!server.get(&game.path("/review")).body.contains("missed"));
}

#[test]
fn a_card_that_was_missed_on_many_turns_is_named_once() {
    let server = Server::start();
    let mut game = server.stacked_game("Ben");
    for (white, black) in [("Kd2", "Kd7"), ("Kd3", "Kd6"), ("Kd4", "Ke6")] {
        game.play(&server, white);
        game.press(&server, "pass");
        game.play(&server, black);
    }
    game.press(&server, "resign");
    let review = server.get(&game.path("/review")).ok();
    let missed: Vec<_> = review["moments"].as_array().unwrap().iter().filter(|each| each["kind"] == "missed").collect();
    assert_eq!((missed.len(), &missed[0]["frame"], &missed[0]["last_frame"]), (1, &json!(1), &json!(5)));
    assert!(missed[0]["text"].as_str().unwrap().ends_with("3 turns, from move 30 to move 32."));
}
