//! `exercises`.

use serde_json::{Value, json};

use crate::run::{self, File, fed, run, saved_forms};

const FORK: &str = "2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 30";
const GUARDED_FORK: &str = "2r2bk1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 30";
/// The rook's move gives `FORK`.
const PUZZLE: &str = "r5k1/5ppp/8/3N4/8/7P/5PP1/6K1 b - - 0 29,a8c8 d5e7 g8f8 e7c8";
const GAME: &str = "[White \"A\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d3 Bd6 6. Be3 Ne7 *\n";

fn mined(cards: &str, input: impl AsRef<[u8]>) -> run::Run {
    fed(&["exercises", cards, "--from", "-", "--json"], input)
}

fn built_in(arguments: &[&str]) -> Vec<Value> {
    let done = run(&[&["exercises", "--json"], arguments].concat());
    assert!(done.status == Some(0) && done.err.is_empty(), "{done:?}");
    done.objects()
}

#[test]
fn verdict_agrees_with_each_line() {
    let lines = built_in(&["fork,backward pawn,back-rank mate,open-file,ruy-lopez,en-passant", "--count", "18"]);
    assert_eq!(lines.len(), 18);
    // En passant has no near miss, so a hit takes its place.
    assert_eq!(lines.iter().filter(|line| line["verdict"] == "invalid").count(), 5);
    for line in lines {
        let text = |field: &str| line[field].as_str().unwrap();
        let answer = if line["card"] == "ruy-lopez" {
            let moves: Vec<&str> = line["moves"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
            run::json(&["verdict", text("card"), "--fen", text("start"), "--moves", &moves.join(" ")])
        } else {
            run::json(&["verdict", text("card"), "--fen", text("fen")])
        };
        assert_eq!((&answer["verdict"], &answer["fen"]), (&line["verdict"], &line["fen"]), "{line}");
    }
}

#[test]
fn one_in_three_is_a_near_miss_however_many_cards_share_the_count() {
    for count in [6, 9, 12, 15] {
        let cards = "isolated-pawn,backward-pawn,passed-pawn,doubled-pawns,outpost,hanging-piece";
        let lines = built_in(&[cards, "--count", &count.to_string()]);
        assert_eq!(lines.iter().filter(|line| line["verdict"] == "invalid").count(), count / 3, "of {count}");
        assert_eq!(lines[0]["verdict"], "valid");
    }
}

#[test]
fn a_seed_fixes_the_choice() {
    assert_eq!(built_in(&["isolated-pawn"]).len(), 12);
    let choice = |seed| built_in(&["isolated-pawn", "--count", "4", "--seed", seed]);
    assert_eq!(choice("1"), choice("1"));
    assert_ne!(choice("1"), choice("2"));
}

#[test]
fn people_get_the_answers_after_all_the_questions() {
    let done = fed(&["exercises", "fork", "--from", "-"], format!("{GUARDED_FORK}\n{FORK}\n"));
    done.assert_shows(&["1. Fork", "Find White's move.", "2. Fork", "Is that true?"]);
    let (questions, answers) = done.out.split_once("Answers").unwrap();
    assert!(!questions.contains("Ne7") && !questions.contains(['[', '(']), "{questions}");
    assert!(answers.contains("1. After Ne7+") && answers.contains("2. No. "), "{answers}");
    assert!(done.err.contains("only 2 of the 12"), "{done:?}");
}

#[test]
fn a_puzzle_starts_after_the_opponents_move() {
    let header = "PuzzleId,FEN,Moves,Rating,Themes";
    let row = format!("a1,{PUZZLE},900,fork short");
    let quoted = format!("\"{}\"", row.replace(',', "\";\""));
    let reordered = format!("Moves,Note,FEN\na8c8 d5e7,\"a, b\",{}", PUZZLE.split(',').next().unwrap());
    let files = [format!("{header}\n{row}\n{header}\n"), row.clone(), quoted, row.replace(',', "\t"), reordered];
    for file in files.iter().map(|file| file.clone().into_bytes()).chain(saved_forms(&files[0])) {
        let line = mined("fork", file).object();
        assert_eq!(line["fen"], FORK.replace("0 30", "1 30"));
        assert_eq!((&line["side"], &line["line"][0], &line["task"]), (&json!("white"), &json!("d5e7"), &json!("move")));
    }
}

#[test]
fn a_game_gives_one_calm_instance() {
    for file in saved_forms(GAME) {
        let hits: Vec<Value> =
            mined("doubled-pawns", file).objects().into_iter().filter(|line| line["verdict"] == "valid").collect();
        assert_eq!(hits.len(), 1);
        assert_eq!((&hits[0]["side"], &hits[0]["squares"]), (&json!("black"), &json!(["c7", "c6"])));
        assert!(!hits[0]["fen"].as_str().unwrap().ends_with(" 5"), "the pawn on e5 hangs in {}", hits[0]);
    }
}

#[test]
fn one_answer_is_preferred_to_two() {
    let (two, one) = ("6k1/pp3ppp/8/8/3P4/8/P4PPP/6K1 w - - 0 30", "6k1/ppp2ppp/8/8/3P4/8/PP3PPP/6K1 w - - 0 30");
    for seed in ["1", "2", "3"] {
        let arguments = ["exercises", "isolated-pawn", "--from", "-", "--json", "--count", "1", "--seed", seed];
        assert_eq!(fed(&arguments, format!("{two}\n{one}\n{two}\n")).object()["fen"], one);
    }
}

#[test]
fn a_decks_own_card_has_exercises() {
    let deck = File::new(
        r#"format = 2
[[card]]
id = "far-knight"
name = "Far knight"
level = "beginner"
phrase = "My knight is on the fifth rank."
definition = "A knight stands on its fifth rank."
pattern = "each knight in my knights; knight in rank 5"
example = "6k1/8/8/N7/8/8/7P/6K1 w - - 0 30"
near_miss = "6k1/8/8/8/N7/8/7P/6K1 w - - 0 30"
[[card]]
id = "pretty"
name = "Pretty"
level = "beginner"
phrase = "This is pretty."
definition = "Both players like it."
"#,
    );
    let with_deck =
        |arguments: &[&str], input: &str| fed(&[&["exercises", "--deck", deck.path()], arguments].concat(), input);
    let verdicts = |done: run::Run| done.objects().iter().map(|line| line["verdict"].clone()).collect::<Vec<_>>();
    assert_eq!(verdicts(with_deck(&["far knight", "--json"], "")), ["valid", "invalid"]);
    let (near, far) = (FORK.replace("3N4/8", "8/3N4"), "6k1/5ppp/8/8/8/8/5PPP/N5K1 w - - 0 30");
    let found = with_deck(&["far knight", "--json", "--from", "-"], &format!("{far}\n{near}\n{FORK}\n")).objects();
    assert_eq!(run::column(&found.into(), "fen"), [FORK, &near]);
    with_deck(&["pretty"], "").assert_refuses(&["without a pattern", "pretty"]);
}

#[test]
fn bad_input_is_named_and_the_rest_is_used() {
    let cases = [
        (format!("{FORK}\n8/8/8 w\n"), "line 2"),
        (format!("a1,{PUZZLE},900\na2,{FORK},a1a8,900\n"), "line 2"),
        (format!("1. e4 e5 2. Ke3 *\n\n[FEN \"{FORK}\"]\n\n30. h4 *\n"), "game 1"),
    ];
    for (file, place) in cases {
        let done = mined("fork", &file);
        done.assert_refuses(&[place]);
        assert_eq!(done.objects()[0]["line"][0], "d5e7", "{file}");
    }
    mined("fork", "\n# nothing\n").assert_refuses(&["holds no game, position or puzzle"]);
    run(&["exercises", "fork", "--from", "no-such.pgn"]).assert_refuses(&["no-such.pgn"]);
    run(&["exercises", "frok"]).assert_refuses(&["frok"]);
    run(&["exercises", "-"]).assert_refuses(&["at least one card"]);
    let none = mined("lucena-position", GAME);
    assert!(
        none.status == Some(0) && none.out.is_empty() && none.err.contains("no clear instance of lucena"),
        "{none:?}"
    );
}

#[test]
fn what_a_learner_could_fairly_call_a_hit_is_no_near_miss() {
    let near_misses = |card: &str, lines: [&str; 3]| {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves ";
        let found = mined(card, lines.map(|moves| format!("{start}{moves}\n")).concat()).objects();
        assert_eq!(found[0]["verdict"], "valid");
        found[1..].iter().map(|line| line["moves"][1].clone()).collect::<Vec<_>>()
    };
    assert_eq!(near_misses("sicilian-defence", ["e4 c5", "d3 g6 e4 c5", "e4 c6 Nf3"]), ["c7c6"]);
    assert!(near_misses("sicilian-defence", ["e4 c5", "d3 g6 e4 c5", "a3"]).is_empty());
    assert!(near_misses("london-system", ["d4 d5 Bf4 Nf6 e3", "d4 d5 Bf4 Nf6 Nf3", "a3"]).is_empty());
    assert!(near_misses("lost-castling", ["e4 e5 Ke2", "e4 e5 Nf3 Nf6 Be2 Be7 O-O O-O", "e4 e5 Ke2"]).is_empty());
}
