use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::server::KNIGHT_DOWN;

/// Standard output and standard error.
fn play(data: &TempDir, options: &[&str], typed: &str) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardsharp"));
    let finished =
        command.args(["play", "--data"]).arg(data.path()).args(options).write_stdin(typed).assert().success();
    let output = finished.get_output();
    (String::from_utf8_lossy(&output.stdout).into_owned(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn play_with_one_card(data: &TempDir, card: &str, options: &[&str], typed: &str) -> (String, String) {
    let deck = data.path().join("deck.toml");
    fs::write(&deck, format!("format = 1\ncards = [\"{card}\"]")).unwrap();
    play(data, &[&["--deck", deck.to_str().unwrap(), "--fen", KNIGHT_DOWN], options].concat(), typed)
}

#[test]
fn a_card_wins_a_piece_back_from_the_engine() {
    let data = TempDir::new().unwrap();
    let (shown, errors) = play_with_one_card(&data, "open-file", &["--movetime", "5"], "Kd2\nopen file on c4\n\n");
    assert!(shown.contains("The verdict is valid.") && shown.contains("came back on"), "{shown}");
    assert_eq!(errors, "");
}

#[test]
fn two_people_contest_return_and_get_the_record() {
    let data = TempDir::new().unwrap();
    let typed = "Kd2\nknight on the rim black\ncontest\naccept\nN@g1\nresign\nrecord\n";
    let (shown, errors) = play_with_one_card(&data, "knight-on-the-rim", &["--two"], typed);
    assert!(shown.contains("The verdict is invalid.") && shown.contains("knight-on-the-rim N@g1"), "{shown}");
    assert!(shown.contains("side=black") && shown.contains("1-0"), "{shown}");
    assert_eq!(errors, "");
}

#[test]
fn a_slip_is_explained_and_the_game_goes_on_and_can_be_resumed() {
    let data = TempDir::new().unwrap();
    let (_, errors) = play(&data, &["--two"], &format!("e5\n{}\nrecord\n1. e4\n", "x".repeat(10_000)));
    assert_eq!(errors.matches("error:").count(), 3, "{errors}");
    assert!(play(&data, &["--resume"], "c5\nlog\nquit\n").0.contains("1. e4 c5"));
}

#[test]
fn resuming_nothing_is_bad_input() {
    let data = TempDir::new().unwrap();
    Command::new(env!("CARGO_BIN_EXE_cardsharp"))
        .args(["play", "--resume", "--data"])
        .arg(data.path())
        .assert()
        .code(2);
}

#[test]
fn a_sentence_plays_its_card_and_is_kept_in_the_record() {
    let data = TempDir::new().unwrap();
    let typed = "Kd2\nThe c-file is not open\nThe c-file is open [really}\ncontest\naccept\nN@g1\nresign\nrecord\n";
    let (shown, errors) = play_with_one_card(&data, "open-file", &["--two"], typed);
    assert!(shown.contains("\"The c-file is open [really}\"") && shown.contains("The verdict is valid."), "{shown}");
    assert!(shown.contains("said=The+c-file+is+open+%5Breally%7D"), "{shown}");
    assert!(errors.contains("negation") && errors.lines().count() == 1, "{errors}");
}
