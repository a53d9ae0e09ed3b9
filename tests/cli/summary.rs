//! `review --player` and `--summary`.

use serde_json::{Value, json};

use crate::run::{EXCHANGE, File, column, fed, run, saved_forms};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";
/// Black is to move, and Rc8 walks into a knight's fork.
const BEFORE_FORK: &str = "[FEN \"1r4k1/p4ppp/8/3N4/8/7P/P4PP1/6K1 b - - 0 30\"]\n\n30... Rc8";

fn game(white: &str, black: &str, rest: &str) -> String {
    let gap = if rest.starts_with('[') { "" } else { "\n" };
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{gap}{rest}\n\n")
}

fn summary(games: &str, player: &str) -> Value {
    fed(&["review", "-", "--player", player, "--summary", "--json"], games).object()
}

/// The cards that are made, suffered and missed.
fn tactics(moves: &str, player: &str) -> Value {
    let summary = summary(&game("Ann", "Ben", moves), player);
    json!(["makes", "suffers", "misses"].map(|list| column(&summary[list], "card")))
}

#[test]
fn a_tactic_counts_once_for_the_side_that_plays_it_and_once_against_the_other() {
    let fork = format!("{BEFORE_FORK} 31. Ne7+ Kf8 32. Nxc8 *");
    assert_eq!(tactics(&fork, "Ann"), json!([["knight-fork"], [], []]));
    assert_eq!(tactics(&fork, "Ben"), json!([[], ["knight-fork"], []]));
    assert_eq!(tactics("1. e4 e5 2. Nf3 Qg5 3. Nxg5 *", "Ben"), json!([[], ["hanging-piece"], []]));
}

#[test]
fn a_chance_that_stays_is_missed_once() {
    let moves = format!("{BEFORE_FORK} 31. a3 a6 32. a4 *");
    assert_eq!(tactics(&moves, "Ann"), json!([[], [], ["knight-fork"]]));
    let count = &summary(&game("Ann", "Ben", &moves), "Ann")["misses"][0];
    let position = &count["positions"][0];
    assert_eq!(count["times"], 1);
    assert_eq!([&position["after"], &position["next"], &position["line"][0]], ["30... Rc8", "31. a3", "d5e7"]);
}

#[test]
fn a_trade_is_no_tactic_and_a_better_move_is_no_miss() {
    assert_eq!(tactics(&format!("{EXCHANGE} *"), "Ben"), json!([[], [], []]));
    let mate_instead = "[FEN \"2r3k1/5ppp/8/3N4/8/7P/5PP1/2R3K1 w - - 0 30\"]\n\n30. Rxc8# 1-0";
    assert_eq!(tactics(mate_instead, "Ann"), json!([["back-rank-mate"], [], []]));
}

#[test]
fn a_blunder_that_no_card_names_is_listed_once_whether_it_was_punished_or_not() {
    let blunders = |moves: &str, player| summary(&game("Ann", "Ben", moves), player)["blunders"].clone();
    let defended_queen = "1. d4 d5 2. Nf3 Bf5 3. Qd3";
    for sequel in ["Bxd3 4. exd3 *", "a6 4. a3 h6 *"] {
        let found = blunders(&format!("{defended_queen} {sequel}"), "Ann");
        assert_eq!(column(&found, "next"), ["3. Qd3"]);
        let text = found[0]["text"].as_str().unwrap();
        assert!(text.starts_with("3. Qd3 loses a queen for a bishop: Bxd3 "), "{text}");
    }
    let stalemate = blunders("[FEN \"7k/8/8/8/8/8/8/K5Q1 w - - 0 60\"]\n\n60. Qg6 1/2-1/2", "Ann");
    assert!(stalemate[0]["text"].as_str().unwrap().starts_with("60. Qg6 is stalemate."), "{stalemate}");
    let unseen_mate = format!("{SCHOLAR} 4. Qf3 *");
    fed(&["review", "-", "--player", "Ben", "--summary"], game("Ann", "Ben", &unseen_mate))
        .assert_shows(&["Other blunders: 1", "3... Nf6 allows mate: Qxf7#."]);
    assert_eq!(blunders("1. e4 e5 2. Nf3 Qg5 3. Nxg5 *", "Ben"), json!([]));
    assert_eq!(blunders(&format!("{EXCHANGE} *"), "Ann"), json!([]));
}

#[test]
fn the_games_of_every_spelling_are_summed_up_with_a_command_that_runs() {
    let games = game("Müller, Anna", "Ben", &format!("{SCHOLAR} 4. d3 Nxh5 0-1"))
        + &game("Ben", "Carl", "1. e4 *")
        + &game("Ben", "A. Mueller", &format!("{SCHOLAR} 4. Qxf7# 1-0"));
    let found = summary(&games, "anna muller");
    assert_eq!([&found["games"], &found["won"], &found["lost"]], [2, 0, 2]);
    assert_eq!(found["drill"], json!(["scholars-mate", "hanging-piece"]));
    for form in saved_forms(&games) {
        assert_eq!(fed(&["review", "-", "--player", "Anna Müller", "--summary", "--json"], form).object(), found);
    }
    let command = found["command"].as_str().unwrap();
    let words: Vec<&str> = command.split(' ').skip(1).take_while(|&word| word != ">").collect();
    run(&words).assert_shows(&["<html", "Hanging piece"]);
    let text = run(&["review", File::new(&games).path(), "--player", "Müller", "--summary"]);
    text.assert_shows(&["2 games", command, "Game 1, as White against Ben, after 3... Nf6", "played 4. d3 instead"]);

    let reviews = fed(&["review", "-", "--player", "Müller", "--kind", "past", "--json"], &games).objects();
    assert_eq!(column(&json!(reviews), "game"), [1, 3]);
}

#[test]
fn a_habit_is_what_the_opponents_do_not_share() {
    let moves = format!("{EXCHANGE} Bd6 Nc3 Ne7 Be3 O-O O-O f6 *");
    let is_marked = |games: String| {
        let found = fed(&["review", "-", "--player", "Ben", "--summary", "--card", "doubled-pawns", "--json"], games);
        found.object()["habits"][0]["marked"].clone()
    };
    assert_eq!(is_marked(game("Ann", "Ben", &moves).repeat(8)), true);
    assert_eq!(is_marked((game("Ann", "Ben", &moves) + &game("Ben", "Ann", &moves)).repeat(8)), false);
}

#[test]
fn a_name_that_does_not_pick_one_player_is_refused_with_the_files_names() {
    let games = game("Ann Lee", "Ben Lee", "1. e4 *");
    let refusal = |name: &[&str]| fed(&[&["review", "-", "--summary"], name].concat(), &games);
    refusal(&["--player", "Anne Lea"]).assert_refuses(&["nearest names are \"Ann Lee\""]);
    refusal(&["--player", "Lee"]).assert_refuses(&["several", "Ann Lee", "Ben Lee"]);
    refusal(&[]).assert_refuses(&["--player", "Ann Lee"]);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_summed_up() {
    let games = game("Ann", "Ben", "1. e5 *") + &game("Ann", "Ben", "1. e4 *");
    let answer = fed(&["review", "-", "--player", "Ann", "--summary"], games);
    answer.assert_refuses(&["game 1"]);
    assert!(answer.out.contains("Ann: 1 game,"));
}
