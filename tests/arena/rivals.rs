//! Outside engines that play their own cards, and the decisions that they can learn from.

use cardsharp::cards::Verdict;
use cardsharp::chess::Color;
use cardsharp::game::{CardResult, Game};
use serde_json::{Value, json};

use crate::support::{Arena, QUICK, text};

/// Both sides can attack from the first move, and each has a choice of returns to make.
fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("book.epd", "r1b1k2r/pp3ppp/8/8/8/8/PP3PPP/R1B1K2R w - - 0 30");
    arena
}

fn against_rival(arena: &Arena, options: &str) -> (Value, Vec<Game>) {
    let result = arena.run(&format!("match self:blind cards:MOCK {QUICK} --openings book.epd --out a.pgn {options}"));
    (result, arena.games("a.pgn"))
}

#[test]
fn a_rival_plays_its_cards_and_is_never_told_the_other_hand() {
    let arena = arena();
    let (result, games) = against_rival(&arena, "--games 1 --option 2:Log=mock.log");
    assert_eq!(result["forfeits"], json!([0, 0]));
    assert!(result["cards"]["returns"].as_array().unwrap().iter().all(|returns| returns != 0), "{result}");
    let (log, game) = (arena.read("mock.log"), &games[0]);
    assert!(log.contains("go attack nodes") && log.contains("go return nodes") && log.contains('@'));
    let own: Vec<_> =
        game.turns().iter().filter(|turn| turn.mover == Color::Black).flat_map(|turn| &turn.drawn).collect();
    let pool = game.pool().iter().map(|card| card.to_string()).collect::<Vec<_>>().join(",");
    for line in log.lines().filter(|line| line.starts_with("cards ")) {
        let [
            "cards",
            "hand",
            hand,
            "spent",
            spent,
            "pool",
            told,
            "opponent",
            _,
            "deck",
            _,
            "draw",
            _,
            "timetrouble",
            "20",
        ] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        assert!(hand == "-" || hand.split(',').all(|id| own.iter().any(|card| card.id() == id)), "{line}");
        assert!(spent == "-" || spent.split(',').all(|id| game.spent().iter().any(|card| card.id() == id)), "{line}");
        assert_eq!(told, pool);
    }
}

#[test]
fn this_program_is_a_rival_also_with_clocks() {
    let arena = arena();
    let result = arena
        .run("match cards:BINARY MOCK --deck quick.toml --tc 2+0.02 --time-trouble 0 --games 1 --openings book.epd");
    assert_ne!(result["cards"]["returns"][0], 0, "{result}");
}

#[test]
fn a_card_that_is_not_valid_is_lost_and_the_game_goes_on() {
    let (result, games) = against_rival(&arena(), "--games 1 --option 2:Fault=bluffs");
    assert_eq!(result["forfeits"], json!([0, 0]));
    let mut plays = games[0].turns().iter().flat_map(|turn| &turn.cards);
    let lost = plays.find(|play| play.result == CardResult::Lost).unwrap();
    assert_eq!(lost.verdict, Some(Verdict::Invalid));
    assert_eq!(result["cards"]["by_card"][lost.card.to_string()], json!({"held": 1, "valid": 0, "played": 1}));
}

#[test]
fn a_rival_that_breaks_a_rule_hangs_or_dies_forfeits_and_the_match_goes_on() {
    for (fault, termination, reason) in [
        ("foreign-card", "rules infraction", "played the card \"skewer\", which it does not hold"),
        ("bad-return", "rules infraction", "made the illegal return \"Q@e5\""),
        ("attack-hangs --timeout 4", "abandoned", "hung"),
        ("attack-dies", "abandoned", "crashed"),
    ] {
        let (result, games) = against_rival(&arena(), &format!("--option 2:Fault={fault}"));
        assert_eq!((&result["wins"], &result["forfeits"]), (&json!(2), &json!([0, 2])), "{fault}");
        for game in games {
            assert_eq!(game.tags().get("Termination"), Some(termination));
            assert!(game.tags().get("Forfeit").unwrap().contains(reason), "{:?}", game.tags());
        }
    }
}

#[test]
fn an_engine_that_cannot_play_these_cards_is_refused_before_the_first_game() {
    let arena = arena();
    assert!(arena.refusal("match self cards:MOCK --option 2:Fault=no-cards").contains("with `bestcard`"));
    arena.write("own.toml", include_str!("../game/samples/deck-2.toml"));
    let run = "match self cards:BINARY --deck own.toml --nodes 50 --games 1";
    assert!(arena.refusal(run).contains("refuses the cards of this match"));
    assert_eq!(arena.run(&format!("{run} --option 2:DeckFile=own.toml"))["forfeits"], json!([0, 0]));
}

fn decisions(arena: &Arena, file: &str) -> Vec<Value> {
    let output = text(&arena.output(&format!("export {file} --decisions")).stdout);
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_decision_has_what_its_player_knew() {
    let arena = arena();
    arena.write(
        "a.pgn",
        "[CardDraw \"3,1\"]\n[CardDeck \"open-file,doubled-pawns,fork,skewer,pin\"]\n[CardCaptured \"N,R\"]\n\
         [FEN \"1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30\"]\n\n30. Kd2 {[%draw open-file,doubled-pawns,fork] [%eval -2.5] \
         [%card fork lost verdict=invalid] [%card open-file N@b1]} Nc6 {[%draw skewer] [%eval #-9]} 0-1",
    );
    let all = decisions(&arena, "a.pgn");
    let fields = ["ply", "kind", "side", "choice", "hand", "opponent_cards", "score", "mate", "result"];
    let rows: Vec<Value> =
        all.iter().map(|decision| fields.iter().map(|&field| decision[field].clone()).collect()).collect();
    assert_eq!(
        Value::from(rows),
        json!([
            [0, "move", "white", "e1d2", [], 0, -250, null, 0.0],
            [1, "attack", "white", "fork", ["open-file", "doubled-pawns", "fork"], 0, null, null, 0.0],
            [1, "attack", "white", "open-file", ["open-file", "doubled-pawns"], 0, null, null, 0.0],
            [1, "return", "black", "N@b1", [], 1, null, null, 1.0],
            [1, "attack", "white", null, ["doubled-pawns"], 0, null, null, 0.0],
            [1, "move", "black", "b8c6", [], 1, null, 9, 1.0],
        ])
    );
    assert_eq!((&all[1]["verdict"], all[3]["spent"].as_array().unwrap().len()), (&json!("invalid"), 2));
    assert_eq!(
        (&all[5]["fen"], &all[5]["captured"]),
        (&json!("1n2k3/pp3ppp/8/8/8/8/PP1K1PPP/1N6 b - - 0 30"), &json!("R"))
    );
}

#[test]
fn a_match_records_its_scores_when_asked() {
    let arena = arena();
    arena.write("book.epd", "4k3/8/8/8/8/8/8/QR2K3 w - -");
    arena.run("match self BINARY --chess --nodes 2000 --games 1 --openings book.epd --scores --out a.pgn");
    for decision in decisions(&arena, "a.pgn") {
        let lead = decision["score"].as_i64().or(decision["mate"].as_i64()).unwrap();
        assert_eq!(lead > 0, decision["side"] == "white", "{decision}");
    }
}
