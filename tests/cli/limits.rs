//! The stated limits. Input past one is refused by name, within a cap on memory and on processor time.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::run::{BINARY, Run};

const MOST_KILOBYTES: u32 = 400_000;
const MOST_SECONDS: u32 = 20;
const GAME_READERS: [&str; 4] =
    ["review - --kind past", "export -", "verdict open-file --pgn -", "selfplay --nodes 1 --openings /dev/stdin"];
const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

/// Feeds `start`, then `piece` so many times, or until the command has had enough.
fn capped(arguments: &str, start: &str, piece: &str, times: usize) -> Run {
    let script = format!("ulimit -d {MOST_KILOBYTES}; ulimit -t {MOST_SECONDS}; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY]).env("RAYON_NUM_THREADS", "2");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, text) = (child.stdin.take().unwrap(), start.to_owned() + &piece.repeat(times));
    let feeder = std::thread::spawn(move || input.write_all(text.as_bytes()));
    let output = child.wait_with_output().unwrap();
    // A command that refuses need not read to the end.
    let _ = feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

#[test]
fn a_line_is_at_most_four_mebibytes() {
    for command in GAME_READERS.iter().chain(&["perft 1 --positions -"]) {
        capped(command, "", "xxxxxxxx", 1 << 20).assert_refuses(&["line 1", "limit"]);
    }
}

#[test]
fn a_games_length_nesting_tags_and_text_are_bounded() {
    let comment = format!("{{{}}}\n", "x".repeat(1000));
    for command in GAME_READERS {
        capped(command, "[Event \"x\"]\n", SHUFFLE, 100_000).assert_refuses(&["limit", "20000"]);
        capped(command, "[Event \"x\"]\n1. e4 ", "(1. d4 ", 100_000).assert_refuses(&["limit", "256"]);
        capped(command, "[Event \"x\"]\n1. e4 ", &comment, 20_000).assert_refuses(&["limit", "8388608"]);
        let tags = (0..1000).fold(String::new(), |tags, number| format!("{tags}[Tag{number} \"x\"]\n"));
        capped(command, &tags, "1. e4 *", 1).assert_refuses(&["limit", "500"]);
    }
}

#[test]
fn a_game_at_the_limit_is_read() {
    capped("perft 1 --pgn -", "", SHUFFLE, 5000).assert_shows(&["Nodes searched: 20"]);
    let nested = format!("1. e4 {}{}", "(1. d4 ".repeat(256), ")".repeat(256));
    capped("perft 1 --pgn -", &nested, " e5", 1).assert_shows(&["Nodes searched: 29"]);
}

#[test]
fn a_line_of_positions_has_at_most_forty_thousand_moves() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - moves ";
    capped("perft 1 --positions -", start, SHUFFLE, 10_000).assert_shows(&["Nodes searched: 20"]);
    capped("perft 1 --positions -", start, SHUFFLE, 10_001).assert_refuses(&["limit", "40000"]);
}

#[test]
fn a_deck_files_size_and_nesting_are_bounded() {
    capped("cards --deck /dev/stdin", "format = 1\n", "# a comment\n", 1 << 20).assert_refuses(&["limit", "1048576"]);
    capped("cards --deck /dev/stdin", "format = 1\ncards = ", "[", 100_000).assert_refuses(&["line 2"]);
}

#[test]
fn depths_are_bounded() {
    capped("perft 65", "", "", 0).assert_refuses(&["65", "64"]);
    capped("bench --depth 128", "", "", 0).assert_refuses(&["128", "127"]);
    capped("", "go perft 65\nbench 128\n", "", 0).assert_shows(&["at most 64", "from 1 to 127"]);
}

#[test]
fn a_hash_table_that_does_not_fit_is_refused_and_play_goes_on() {
    let answer = capped("", "setoption name Hash value 99999999\ngo depth 3\n", "", 0);
    answer.assert_shows(&["Hash takes 1 to 1048576", "not enough memory", "bestmove"]);
    capped("selfplay --option 1:Hash=4096", "", "", 0).assert_refuses(&["not enough memory", "4096"]);
}
