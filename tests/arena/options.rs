//! What a match is told, and what it must not take in silence.

use std::time::Duration;

use cardsharp::chess::Color;
use serde_json::{Value, json};

use crate::support::{Arena, text};

const PLAIN: &str = "--chess --nodes 50";

#[test]
fn two_engines_of_one_name_are_told_apart_and_cannot_be_swapped() {
    for [new, old, marks] in [["./new", "./old", "(new) (old)"], ["a/bin/x", "b/bin/x", "(a/bin/x) (b/bin/x)"]] {
        let arena = Arena::new();
        arena.copy_mock(new);
        arena.copy_mock(old);
        arena.run(&format!("match {new} {old} {PLAIN} --games 1 --out x.pgn"));
        let game = &arena.games("x.pgn")[0];
        assert_eq!(
            ["White", "Black"].map(|tag| game.tags().get(tag).unwrap().rsplit(' ').next().unwrap()).join(" "),
            marks
        );
        assert!(arena.refusal(&format!("match {old} {new} {PLAIN} --out x.pgn --resume")).contains("another match"));
        arena.run(&format!("match {old} {new} {PLAIN} --games 3 --shard 2/2 --out y.pgn"));
        assert!(arena.refusal("merge x.pgn y.pgn").contains("another match"));
        assert_eq!(arena.run(&format!("match ./{new} ./{old} {PLAIN} --out x.pgn --resume"))["games"], 2);
    }
}

#[test]
fn an_engine_gets_its_arguments_and_folder_and_its_last_words_are_told() {
    let arena = Arena::new();
    arena.copy_mock("home/engine");
    arena.write("home/weights", "");
    let run = format!("match self home/engine {PLAIN} --games 1 --engine-arg 2:--needs-weights");
    let refusal = arena.refusal(&run);
    assert!(refusal.trim_end().ends_with("cannot open the file weights") && refusal.len() < 600, "{refusal}");
    assert_eq!(arena.run(&format!("{run} --engine-dir 2:home"))["forfeits"], json!([0, 0]));
    assert!(arena.refusal(&format!("{run} --engine-dir 2:gone")).contains("no folder gone"));
}

#[test]
fn moves_far_over_the_move_time_are_counted_and_warned_of() {
    let arena = Arena::new();
    let output =
        arena.output("match self MOCK --chess --movetime 10 --games 1 --option 2:Fault=slow --json --out a.pgn");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["overruns"][1].as_u64().unwrap() >= 3, "{result}");
    assert!(text(&output.stderr).contains("took far longer than --movetime"));
    assert_eq!(arena.run("merge a.pgn"), result);
}

#[test]
fn a_combo_takes_only_its_own_values() {
    let arena = Arena::new();
    assert!(arena.refusal("match self MOCK --option 2:Style=Wlid").contains("one of Solid, Very Wild, not Wlid"));
    arena.run(&format!("match self MOCK {PLAIN} --games 1 --option 2:Log=mock.log --option 2:style=solid"));
    assert!(arena.read("mock.log").contains("setoption name Style value Solid\n"));
}

#[test]
fn each_period_of_moves_brings_its_time_again() {
    let arena = Arena::new();
    arena.run("match MOCK MOCK --chess --tc 3/600 --games 1 --option 1:Log=mock.log --out a.pgn");
    let game = &arena.games("a.pgn")[0];
    assert_eq!(game.tags().get("TimeControl"), Some("3/600+0"));
    let whites = game.turns().iter().filter(|turn| turn.mover == Color::White);
    let periods =
        whites.take(7).map(|turn| turn.clock.unwrap().div_duration_f64(Duration::from_secs(600)).round() as u32);
    assert_eq!(periods.collect::<Vec<_>>(), [1, 1, 2, 2, 2, 3, 3]);
    let log = arena.read("mock.log");
    let told = log.lines().filter_map(|line| Some(line.split_once("movestogo ")?.1));
    // The first two moves are the opening's.
    assert_eq!(told.take(5).collect::<Vec<_>>(), ["1", "3", "2", "1", "3"]);
}

#[test]
fn the_model_of_the_sprt_can_be_given() {
    let arena = Arena::new();
    let result = arena.run(&format!("selfplay {PLAIN} --sprt 0,5 --sprt-model normalized --out a.pgn"));
    assert_eq!(result["sprt"]["model"], "normalized");
    assert_eq!(arena.run("merge a.pgn --sprt 0,5 --sprt-model normalised"), result);
    assert_ne!(arena.run("merge a.pgn --sprt 0,5")["sprt"]["llr"], result["sprt"]["llr"]);
}

#[test]
fn merge_warns_of_a_shard_that_is_cut_off_or_missing_and_joins_the_rest() {
    let arena = Arena::new();
    for shard in 1..=2 {
        arena.run(&format!("selfplay {PLAIN} --games 4 --shard {shard}/2 --out {shard}.pgn"));
    }
    let merged = |files: &str| {
        let output = arena.output(&format!("merge {files} --json"));
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], 2, "{}", text(&output.stderr));
        text(&output.stderr)
    };
    assert!(merged("1.pgn").contains("2 of the first 4 games are missing, from round 3 on"));
    assert!(merged("1.pgn 3.pgn").contains("3.pgn: there is no such file"));
    let second = arena.read("2.pgn");
    for length in [12, 26, 100, second.find("3. ").unwrap() + 4] {
        arena.write("cut.pgn", &second[..length]);
        assert!(merged("cut.pgn 1.pgn").contains("cut.pgn: the last game is cut off"), "{length}");
    }
    assert!(arena.refusal("merge 3.pgn").contains("cannot read 3.pgn"));
}

#[test]
fn card_flags_in_plain_chess_get_a_warning() {
    let flags = ["--draw 1,3", "--level beginner", "--deck quick.toml", "--time-trouble 0", "--card-stats"];
    let said = text(&Arena::new().output(&format!("selfplay {PLAIN} --games 1 {}", flags.join(" "))).stderr);
    for flag in flags {
        assert!(said.contains(&format!("{} has no effect", flag.split(' ').next().unwrap())), "{said}");
    }
}

#[test]
fn a_dash_for_the_output_is_standard_output() {
    let arena = Arena::new();
    arena.run(&format!("selfplay {PLAIN} --out a.pgn"));
    for command in [&format!("selfplay {PLAIN}"), "merge a.pgn", "export a.pgn"] {
        assert_eq!(text(&arena.output(&format!("{command} --out -")).stdout), arena.read("a.pgn"), "{command}");
    }
    assert!(text(&arena.output("merge a.pgn --out -").stderr).contains("Score"));
    assert!(arena.refusal("selfplay --out - --resume").contains("name a file"));
    assert!(!arena.path("-").exists());
}

#[test]
fn a_chess960_book_keeps_its_rights_when_asked() {
    let arena = Arena::new();
    let fen = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1";
    for (book, text) in [("book.epd", fen.to_owned()), ("book.pgn", format!("[FEN \"{fen}\"]\n*"))] {
        arena.write(book, &text);
        arena.run(&format!("match self BINARY --nodes 50 --chess960 --games 1 --openings {book} --out {book}.out"));
        assert_eq!(
            arena.games(&format!("{book}.out"))[0].tags().get("FEN"),
            Some(fen.replace("KQkq", "GBgb").as_str())
        );
    }
    assert!(text(&arena.output(&format!("selfplay {PLAIN} --openings book.epd")).stderr).contains("--chess960"));
}
