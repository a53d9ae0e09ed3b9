//! One seed and position give the same decisions through every front end.

use cardsharp::adviser::player::{Decision, Player, Strength, Style};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::CardId;
use cardsharp::chess::{Color, san};
use cardsharp::formats::pgn::Reader;
use cardsharp::game::{CardResult, Game, Phase, View};
use cardsharp::search::{Limits, Signals};
use serde_json::json;
use tempfile::TempDir;

use crate::run::{BINARY, EXCHANGE, fed, json, run};
use crate::server::Server;

const ELO: u32 = 1100;
const SEED: u64 = 7;
/// White lacks four pieces and Black three, so there are attacks and choices of return from the start.
const START: &str = "r3kb1r/pp3ppp/2n1p3/3p4/3P4/2P1PN2/P4PPP/R3KB2 w Qkq - 0 12";

/// What the player alone does. It has no memory of the game, and no other hand to look at.
fn expected(phase: Phase, view: &View) -> String {
    let mut player = Player::new(Style::Aware);
    player.set_strength(Strength::new(Some(ELO), SEED));
    match player.decide(phase, view, &mut Referee::new(), &Limits::default(), &Signals::new()).unwrap() {
        Decision::Move(mv) => san::uci(view.history.position(), mv, false),
        Decision::Card(card) => card.to_string(),
        Decision::Pass => "none".to_owned(),
        Decision::Return(placement) => placement.to_string(),
    }
}

/// Plays a record again, and gives each decision of one side with the game before it.
fn decisions(record: &str, side: Color) -> Vec<(Game, String)> {
    let whole = Game::from_pgn(&Reader::new(record.as_bytes()).next().unwrap().unwrap()).unwrap();
    let (mut game, mut all) = (whole.at_ply(0).unwrap(), Vec::new());
    for (number, turn) in (1..).zip(whole.turns()) {
        all.push((game.clone(), san::uci(game.position(), turn.mv, false)));
        game.play_move(turn.mv).unwrap();
        for play in &turn.cards {
            all.push((game.clone(), play.card.to_string()));
            game.play_card(play.card, play.spoken.clone()).unwrap();
            game.decide(play.result != CardResult::Lost, play.verdict).unwrap();
            if let CardResult::Returned(placement) = play.result {
                all.push((game.clone(), placement.to_string()));
                game.return_piece(placement).unwrap();
            }
        }
        if game.phase() == Phase::Attack && number < whole.turns().len() {
            all.push((game.clone(), "none".to_owned()));
            game.pass().unwrap();
        }
    }
    all.retain(|(game, _)| game.actor() == side);
    all
}

/// Returns how many cards the side played, and how many pieces it gave back.
#[track_caller]
fn assert_is_the_players(record: &str, side: Color) -> [usize; 2] {
    let all = decisions(record, side);
    for (game, choice) in &all {
        assert_eq!(*choice, expected(game.phase(), &game.view(side)), "in {}", game.position());
    }
    let cards = all.iter().filter(|(_, choice)| CardId::parse(choice).is_ok()).count();
    [cards, all.iter().filter(|(_, choice)| choice.contains('@')).count()]
}

#[test]
fn the_arena_and_uci_decide_as_the_player_does() {
    let folder = TempDir::new().unwrap();
    let book = folder.path().join("start.epd");
    std::fs::write(&book, START).unwrap();
    let options = ["UCI_LimitStrength=true".to_owned(), format!("UCI_Elo={ELO}"), format!("Seed={SEED}")];
    let options: Vec<_> = options.iter().flat_map(|option| [1, 2].map(|n| format!("--option={n}:{option}"))).collect();
    let (rival, book) = (format!("cards:{BINARY}"), book.to_str().unwrap());
    let mut arguments = vec!["match", "self", &rival, "--games=1", "--nodes=20000", "--out=-", "--openings", book];
    arguments.extend(["--level=beginner", "--draw=4,4"].into_iter().chain(options.iter().map(String::as_str)));
    let record = run(&arguments).out;
    for side in Color::ALL {
        assert!(!assert_is_the_players(&record, side).contains(&0), "{side} needs a card and a return in {record}");
    }
}

#[test]
fn the_browser_and_the_terminal_decide_as_the_player_does() {
    let server = Server::start();
    let engine = json!({"engine": true, "elo": ELO, "think_ms": 10_000, "draws": 4});
    let settings = json!({"white": {"draws": 4}, "black": engine, "level": "beginner", "fen": START, "seed": SEED});
    let (mut game, mut typed) = (server.new_game(&settings), String::new());
    while game["phase"] != "over" {
        let phase = game["phase"].as_str().unwrap();
        let action = match phase {
            "move" if game["frames"].as_array().unwrap().len() > 60 => json!({"type": "resign"}),
            "move" | "return" => {
                let choices = game[format!("{phase}s")].as_array().unwrap();
                let choice = &choices[typed.len() % choices.len()];
                json!({"type": phase, phase: choice})
            }
            "attack" => match server.get(&game.path("/hint")).ok()["steps"].as_array().unwrap().last().unwrap()["card"]
                .as_str()
            {
                Some(card) => json!({"type": "card", "card": card}),
                None => json!({"type": "pass"}),
            },
            "answer" => json!({"type": "contest"}),
            _ => json!({"type": "continue"}),
        };
        let kind = action["type"].as_str().unwrap();
        typed.extend([action[kind].as_str().unwrap_or(kind), "\n"]);
        game.act(&server, &action);
    }
    let record = server.get(&game.path("/record")).body;
    assert!(!assert_is_the_players(&record, Color::Black).contains(&0), "Black needs a card and a return in {record}");

    let (data, elo, seed) = (TempDir::new().unwrap(), format!("--elo={ELO}"), format!("--seed={SEED}"));
    let game = ["play", &elo, &seed, "--movetime=10000", "--level=beginner", "--draw=4,4", "--fen", START];
    let screen = fed(&[&game[..], &["--data", data.path().to_str().unwrap()]].concat(), typed + "record\n").out;
    let shown = &screen[screen.find("[Event").unwrap()..screen.rfind("review, record").unwrap()];
    let choices = |record| decisions(record, Color::Black).into_iter().map(|(_, choice)| choice).collect::<Vec<_>>();
    assert_eq!(choices(shown), choices(&record));
}

#[test]
fn the_commands_advise_what_uci_plays() {
    let uci = |hand: &str, position: &str, go: &str| {
        let answer = fed(&[], format!("cards hand {hand}\nposition {position}\ngo {go}\n")).out;
        answer.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
    };
    let (hand, exchange) = ("fork,bishop-pair,doubled-pawns,half-open-file", format!("startpos moves {EXCHANGE}"));
    let advice = json(&["advise", "--hand", hand, "--moves", EXCHANGE, "--nodes", "5000"]);
    assert_eq!(advice["play"][0], uci(hand, &exchange, "attack nodes 3000"));
    let advice = json(&["advise", "--hand", hand, "--fen", START, "--as", "white", "--nodes", "5000"]);
    assert_eq!(advice["move"], uci(hand, &format!("fen {START}"), "nodes 3000"));
    let returns = json(&["return", "--fen", START, "--nodes", "3000"]);
    assert_eq!(returns["best"], uci("-", &format!("fen {START}"), "return nodes 3000"));
}
