use std::process::Stdio;

use crate::support::{Arena, QUICK, text, wait_until};

#[test]
fn a_match_cut_off_anywhere_resumes_to_the_same_record() {
    let arena = Arena::new();
    let run = format!("match self:blind self:blind {QUICK}");
    let result = arena.run(&format!("{run} --out whole.pgn"));
    let whole = arena.read("whole.pgn");
    let second = whole.rfind("[Event ").unwrap();
    for length in [0, second - 2, second + 4, whole.len() - 4, whole.len()] {
        arena.write("cut.pgn", &whole[..length]);
        assert_eq!(arena.run(&format!("{run} --out cut.pgn --resume")), result);
        assert_eq!(arena.read("cut.pgn"), whole, "cut at {length}");
    }
}

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_played_twice() {
    let arena = Arena::new();
    let run = "selfplay --chess --nodes 50 --concurrency 2 --out a.pgn";
    let mut child = arena.command(&format!("{run} --games 100000")).stderr(Stdio::null()).spawn().unwrap();
    wait_until("three games were on disk", || arena.read("a.pgn").matches("[Event ").count() >= 3);
    assert!(arena.refusal(&format!("{run} --games 100000 --resume")).contains("another match is writing"));
    child.kill().unwrap();
    child.wait().unwrap();
    let rounds = || {
        arena
            .read("a.pgn")
            .lines()
            .filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")?.parse().ok())
            .collect::<Vec<u32>>()
    };
    let games = rounds().into_iter().max().unwrap() + 3;
    assert_eq!(arena.run(&format!("{run} --games {games} --resume"))["games"], games);
    let mut played = rounds();
    played.sort_unstable();
    assert_eq!(played, (1..=games).collect::<Vec<_>>());
}

#[test]
fn a_file_that_is_not_this_matchs_is_left_alone() {
    let arena = Arena::new();
    let run = "selfplay --chess --games 1 --out a.pgn";
    arena.run(&format!("{run} --nodes 50"));
    let record = arena.read("a.pgn");
    for (text, options, message) in [
        (record.as_str(), "--nodes 50", "--resume"),
        (&record, "--nodes 60 --resume", "\"nodes 50\", not \"nodes 60\""),
        (&record.repeat(2), "--nodes 50 --resume", "twice"),
        (&format!("{record}my notes"), "--nodes 50 --resume", "not a game of this match"),
        ("1. e4 e5 1-0\n", "--nodes 50 --resume", "not from a cardsharp match"),
        ("a shopping list", "--nodes 50 --resume", "not a game of this match"),
    ] {
        arena.write("a.pgn", text);
        assert!(arena.refusal(&format!("{run} {options}")).contains(message), "{message}");
        assert_eq!(arena.read("a.pgn"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_named_and_the_finished_games_stay() {
    let arena = Arena::new();
    // A limit on the file's size fails a write half way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 12; exec \"$0\" selfplay --chess --nodes 50 --games 100 --out a.pgn";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, crate::support::CARDSHARP]).current_dir(arena.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("cannot write a.pgn"));
    let games = arena.games("a.pgn");
    assert!(
        !games.is_empty() && games.iter().all(|game| game.ending().is_some()) && arena.read("a.pgn").ends_with("\n\n")
    );
}

#[test]
fn a_match_plays_own_cards_and_resumes_only_with_the_same_definitions() {
    let (arena, deck) = (Arena::new(), include_str!("../game/samples/deck-2.toml").replace("a2..h2", "a1..h8"));
    arena.write("own.toml", &deck);
    let command = "selfplay --nodes 100 --deck own.toml --out own.pgn --card-stats";
    let first = arena.output(&format!("{command} --games 2"));
    assert!(String::from_utf8_lossy(&first.stderr).contains("(ugly-move) is left out"));
    let resumed = arena.run(&format!("{command} --games 4 --resume"));
    assert_eq!(resumed, arena.run("merge own.pgn --card-stats"));
    let games = arena.games("own.pgn");
    assert!(games.iter().all(|game| game.pool().len() == 4));
    assert!(games.iter().any(|game| game.spent().iter().any(|card| card.id() == "king-up")));
    arena.write("own.toml", &deck.replace("at least 2", "at least 1"));
    assert!(arena.refusal(&format!("{command} --games 6 --resume")).contains("deck"));
}
