//! The commands that search: `advise`, `return`, `eval` and `bench`.

use serde_json::{Value, json};

use crate::run::{EXCHANGE, EXCHANGE_FEN, column, fed, json, run};

const HAND: &str = "doubled-pawns,tripled-pawns,rook-endgame,closed-game";
/// Black can give White a knight or a queen.
const CHOICE: [&str; 4] = ["--fen", "r3k3/pp3ppp/8/8/8/2P4P/2P2PP1/R3K3 b - - 0 30", "--captured", "N,Q"];

fn advise(options: &[&str]) -> Value {
    json(&[&["advise", "--hand", HAND, "--nodes", "3000"], options].concat())
}

#[test]
fn advice_judges_and_sorts_each_held_card() {
    let advice = advise(&["--moves", EXCHANGE]);
    assert_eq!((&advice["fen"], &advice["move"]), (&json!(EXCHANGE_FEN), &Value::Null));
    assert_eq!(advice["play"], json!(["doubled-pawns"]));
    assert_eq!(column(&advice["cards"], "verdict"), ["valid", "invalid", "invalid", "invalid"]);
    let piles = column(&advice["cards"], "pile");
    assert_eq!([&piles[0], &piles[2], &piles[3]], ["now", "much-later", "not-anymore"]);
    let text = run(&["advise", "--hand", HAND, "--nodes", "3000", "--moves", EXCHANGE, "--spent", "open-file"]);
    text.assert_shows(&["Maybe Now", "Maybe Much Later", "Not Anymore", "Open file", "doubled pawns on c7 and c6"]);
}

#[test]
fn no_card_is_advised_while_the_attack_is_blocked() {
    let advice = advise(&["--moves", EXCHANGE, "--clock", "15"]);
    assert_eq!((&advice["play"], &advice["cards"][0]["verdict"]), (&json!([]), &json!("valid")));
    assert_eq!(advice["attack"]["blocked_by"], json!(["defender-in-time-trouble"]));
}

#[test]
fn the_side_to_move_gets_a_move_and_the_cards_for_after_it() {
    let advice = advise(&["--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 40", "--as", "white", "--clock", "5"]);
    assert_eq!((&advice["move"], &advice["attack"]["attacker"]), (&json!("a1a8"), &json!("white")));
    assert_eq!(advice["attack"]["blocked_by"].as_array().unwrap()[..1], ["game-over"]);
    assert!(advice["attack"]["blocked_by"].as_array().unwrap().contains(&json!("defender-in-time-trouble")));
    let mated = advise(&["--fen", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 40", "--as", "black"]);
    assert_eq!((&mated["move"], &mated["play"]), (&Value::Null, &json!([])));
}

#[test]
fn hints_narrow_down_in_steps_and_never_name_the_card() {
    for (step, squares) in [("1", 0), ("2", 16), ("3", 1)] {
        let arguments = ["advise", "--hand", HAND, "--moves", EXCHANGE, "--hint", step];
        let (text, answer) = (run(&arguments), json(&arguments));
        text.assert_shows(&["You can play one card."]);
        assert_eq!(answer["hint"]["squares"].as_array().unwrap().len(), squares);
        assert!(!format!("{answer}{}", text.out).to_lowercase().contains("doubled"));
    }
    run(&["advise", "--hand", HAND, "--moves", EXCHANGE, "--hint", "2"])
        .assert_shows(&["queenside of your opponent's half"]);
    run(&["advise", "--hand", "tripled-pawns", "--moves", EXCHANGE, "--hint"]).assert_shows(&["None of your cards"]);
    run(&["advise", "--hand", HAND, "--moves", EXCHANGE, "--clock", "5", "--hint"]).assert_shows(&["time trouble"]);
}

#[test]
fn returns_come_best_first_with_the_defenders_scores() {
    let answer = json(&[&["return", "--nodes", "5000"], &CHOICE[..]].concat());
    let scores: Vec<i64> = column(&answer["options"], "score_cp").iter().map(|score| score.as_i64().unwrap()).collect();
    assert!(scores.len() == 3 && scores.is_sorted_by(|better, worse| better >= worse) && scores[0] < 0, "{answer}");
    assert_eq!((&answer["best"], &answer["options"][2]["return"]), (&answer["options"][0]["return"], &json!("Q@d1")));
    assert_eq!(answer["options"][2]["fen"], "r3k3/pp3ppp/8/8/8/2P4P/2P2PP1/R2QK3 b - - 0 30");
    run(&[&["return", "--movetime", "20"], &CHOICE[..]].concat()).assert_shows(&["N@b1", "N@g1", "Q@d1"]);
}

#[test]
fn a_list_of_returns_has_no_scores_and_ignores_the_block() {
    let answer = json(&[&["return", "--list", "--clock", "3"], &CHOICE[..]].concat());
    assert_eq!((&answer["attack"]["allowed"], answer.get("best")), (&json!(false), Some(&Value::Null)));
    for option in answer["options"].as_array().unwrap() {
        assert_eq!([option.get("score_cp"), option.get("mate")], [Some(&Value::Null); 2]);
    }
    let none = json(&["return"]);
    assert_eq!((&none["options"], &none["best"]), (&json!([]), &Value::Null));
}

#[test]
fn eval_scores_are_whites() {
    let eval = |fen| json(&["eval", "--nodes", "3000", "--fen", fen]);
    let threat = eval("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1");
    assert_eq!([&threat["score_cp"], &threat["mate"], &threat["line"]], [&json!(-32000), &json!(-1), &json!(["a8a1"])]);
    let mated = eval("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1");
    assert_eq!([&mated["score_cp"], &mated["mate"], &mated["line"]], [&json!(32000), &json!(0), &json!([])]);
    let ahead = eval("4k3/pp6/8/8/8/8/PP6/3QK3 b - - 0 1");
    assert!(ahead["score_cp"].as_i64().unwrap() > 500 && ahead["mate"].is_null(), "{ahead}");
}

#[test]
fn eval_gives_each_patterns_worth() {
    let answer = json(&["eval", "--nodes", "1000", "--moves", EXCHANGE]);
    let doubled =
        answer["patterns"].as_array().unwrap().iter().find(|pattern| pattern["card"] == "doubled-pawns").unwrap();
    assert!(doubled["side"] == "black" && doubled["cp"].as_i64().unwrap() > 0, "{doubled}");
    assert!(doubled["squares"].as_array().unwrap().contains(&json!("c6")));
}

#[test]
fn eval_names_the_hanging_piece_or_the_tactic_that_decides() {
    let eval = |option, text| json(&["eval", "--nodes", "20000", option, text]);
    let hanging = eval("--moves", "e4 e5 Nf3 Qg5");
    assert_eq!(hanging["reason"], "Black's queen on g5 is hanging: Nxg5 wins a queen.");
    assert_eq!([&hanging["patterns"][0]["card"], &hanging["patterns"][0]["squares"][0]], ["hanging-piece", "g5"]);
    let fork = eval("--fen", "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 30");
    assert!(fork["reason"].as_str().unwrap().starts_with("Fork: After Nc7+"), "{fork}");
    let too_little = reason_of("r1q3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 30");
    assert!(too_little.starts_with("Fork: ") && too_little.ends_with("Even so, Black stands better."), "{too_little}");
    assert_eq!(eval("--moves", "e4 e5")["reason"], Value::Null);
}

fn reason_of(fen: &str) -> String {
    json(&["eval", "--nodes", "40000", "--fen", fen])["reason"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn eval_calls_no_defended_piece_hanging_and_no_trade_a_gain() {
    let defended = json(&["eval", "--nodes", "20000", "--moves", "d4 d5 Nf3 Bf5 Qd3"]);
    assert_eq!(defended["reason"], "White's queen on d3 can be taken: Bxd3 wins a queen for a bishop.");
    assert!(!column(&defended["patterns"], "card").contains(&json!("hanging-piece")), "{defended}");
    let both_queens = reason_of("r2q2k1/p4ppp/2N5/1P1p4/4n3/P5Q1/KP4P1/2R5 b - - 0 25");
    assert_eq!(both_queens, "White's queen on g3 is hanging, but after Nxg3 Nxd8 Rxd8 Black has won only a knight.");
}

#[test]
fn eval_gives_the_line_where_no_card_names_what_decides() {
    let race = reason_of("8/6p1/7k/8/1P6/8/6P1/6K1 w - - 0 40");
    assert!(race.starts_with("After b5 ") && race.ends_with("White has won a new queen."), "{race}");
    let late = reason_of("6k1/5ppp/8/8/8/8/8/1R2K3 b - - 99 90");
    assert!(late.ends_with("the game is drawn by the fifty-move rule."), "{late}");
    let too_little = reason_of("2q3k1/pp3ppp/r7/3N4/8/7P/PP3PP1/6K1 w - - 0 30");
    assert!(too_little.contains("a queen") && too_little.ends_with("Even so, Black stands better."), "{too_little}");
    let checks = reason_of("6k1/6p1/8/7Q/8/1r6/q5PP/7K w - - 0 40");
    assert!(checks.starts_with("Qe8+ starts a series of checks."), "{checks}");
    assert_eq!(reason_of("4k3/pp6/8/8/8/8/PP6/3QK3 b - - 0 1"), "");
}

#[test]
fn eval_has_a_line_wherever_its_search_stops() {
    for nodes in (2000..9000).step_by(700) {
        let answer = json(&["eval", "--nodes", &nodes.to_string(), "--fen", "8/6p1/7k/8/1P6/8/6P1/6K1 w - - 0 40"]);
        assert!(answer["line"].as_array().unwrap().len() > 3, "{answer}");
    }
}

#[test]
fn nothing_is_advised_or_weighed_after_mate() {
    let mated = ["--nodes", "500", "--fen", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"];
    assert_eq!(json(&[&["eval"], &mated[..]].concat())["patterns"], json!([]));
    assert_eq!(json(&[&["return"], &mated[..]].concat())["reason"], "The game is over, so no piece is put back.");
}

#[test]
fn eval_knows_a_dead_draw_and_calls_no_win_one() {
    for (fen, is_drawn) in [
        ("8/8/4k3/8/8/8/8/1NN1K3 w - - 0 60", true),
        ("8/8/4k3/8/8/8/8/1NB1K3 w - - 0 60", false),
        ("8/4k3/8/p1p1p1p1/P1P1P1P1/8/4K3/8 w - - 0 60", true),
        ("8/4k3/8/4K3/4P3/8/8/8 w - - 0 60", true),
        ("8/4k3/8/4K3/4P3/8/8/8 b - - 0 60", false),
        ("7k/8/8/7P/8/3B4/8/4K3 w - - 0 60", true),
        ("7k/8/8/7P/8/4B3/8/4K3 w - - 0 60", false),
    ] {
        let answer = json(&["eval", "--nodes", "3000", "--fen", fen]);
        assert_eq!(answer["dead_draw"], is_drawn, "{answer}");
        assert!(!is_drawn || (answer["score_cp"] == 0 && answer["reason"].is_string()), "{answer}");
    }
}

#[test]
fn eval_with_a_hand_counts_the_piece_that_a_card_brings_back() {
    let position = ["--fen", "1r4k1/pp3ppp/8/8/8/2P3P1/P1P2PKP/8 w - - 0 30", "--captured", "Q"];
    let score = |hand: &[&str]| json(&[&["eval", "--nodes", "5000"], hand, &position].concat())["score_cp"].as_i64();
    assert!(score(&[]) < Some(-200) && score(&["--hand", "doubled-pawns"]) > Some(0));
    let bare = ["eval", "--nodes", "500", "--hand", "open-file", "--fen", "8/8/4k3/8/8/8/8/1NN1K3 w - - 0 60"];
    assert_eq!(json(&bare)["dead_draw"], false);
    run(&["eval", "--hand", "frok"]).assert_refuses(&["fork"]);
}

#[test]
fn a_hint_for_an_open_file_points_at_the_file() {
    let fen = "1n2k3/pppp1ppp/8/8/8/8/PPPP1PPP/4K3 b - - 0 30";
    run(&["advise", "--hand", "open-file", "--fen", fen, "--hint", "3"])
        .assert_shows(&["Look at the kingside. Start from the e-file."]);
}

#[test]
fn a_node_limit_gives_the_same_answer_alone_and_in_a_batch() {
    for command in [&["eval"][..], &["return"], &["advise", "--hand", HAND, "--as", "black"]] {
        let alone = json(&[command, &["--nodes", "2000", "--fen", EXCHANGE_FEN]].concat());
        let batch = fed(
            &[command, &["--nodes", "2000", "--positions", "-", "--json"]].concat(),
            format!("{EXCHANGE_FEN}\n").repeat(5),
        );
        assert_eq!(batch.objects(), vec![alone; 5]);
    }
}

#[test]
fn bench_ends_with_the_same_nodes_on_the_command_line_and_over_uci() {
    let nodes = |text: String| {
        let words: Vec<String> = text.lines().last().unwrap().split(' ').map(str::to_owned).collect();
        assert_eq!([&words[1], &words[3]], ["nodes", "nps"]);
        words[0].parse::<u64>().unwrap()
    };
    let count = nodes(run(&["bench", "--depth", "4"]).out);
    assert_eq!(count, nodes(fed(&[], "bench 4\n").out));
    assert_eq!(json(&["bench", "--depth", "4"])["nodes"], count);
}
