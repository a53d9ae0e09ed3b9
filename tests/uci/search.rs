//! `go`, its limits, and when it is answered.

use std::time::Duration;

use crate::engine::{Engine, MATE_IN_ONE, START, best_move, field, has_remark, piped, played, starting, variations};

#[test]
fn a_clock_at_or_below_zero_means_move_at_once() {
    for (moves, clocks) in [("", "wtime -900 btime 4000"), ("e2e4", "wtime 4000 btime -900"), ("", "wtime 0 btime 0")] {
        let lines = piped(format!("position startpos moves {moves}\ngo {clocks} winc 50 binc 50"));
        let game: Vec<&str> = moves.split_whitespace().chain([best_move(&lines)]).collect();
        played(START, &game);
        assert!(
            starting(&lines, "info depth").iter().all(|line| field(line, "nodes").parse::<u64>().unwrap() < 10_000)
        );
    }
}

#[test]
fn every_go_gets_exactly_one_legal_move() {
    for go in [
        "go wtime 4000 btime -900 winc 50 binc 50",
        "go wtime 1 btime 1",
        "go nodes 1",
        "go nodes 0",
        "go depth 0",
        "go movetime 0",
        "go infinite\nstop",
        "go\nstop\nstop",
        "go ponder\nstop",
        "go depth 2 ",
        "go depth 300 movetime 50",
        "go depth 999 mate 999 movestogo 999 nodes 500",
        "go movetime 50 wtime 99999999999999999999 btime 99999999999999999999",
        "go wtime 300 btime 300 movestogo 0",
        "go wtime 100.5 btime 100.5",
        "go nodes 99999999999999999 depth 2",
        "GO\tDEPTH  2",
        "go depth two nodes 100",
    ] {
        played(START, &[best_move(&piped(format!("position startpos\n{go}")))]);
    }
}

#[test]
fn searches_sent_in_one_write_are_answered_in_order() {
    let lines = piped(format!("go infinite\nstop\nposition fen {MATE_IN_ONE}\ngo depth 3\ngo infinite"));
    let answers = starting(&lines, "bestmove ");
    assert_eq!((answers.len(), answers[1]), (3, "a1a8"));
}

#[test]
fn every_limit_counts() {
    let lines = piped("go depth 3 nodes 999999999 movetime 9999999 wtime 99999999 btime 99999999");
    assert_eq!(starting(&lines, "info depth ").last().unwrap().split(' ').next(), Some("3"));
    let lines = piped("go depth 200 nodes 3000 movetime 9999999");
    let nodes: u64 = field(starting(&lines, "info depth ").last().unwrap(), "nodes").parse().unwrap();
    assert!((1000..6000).contains(&nodes), "{nodes}");
}

#[test]
fn an_open_ended_search_holds_its_move_back_and_stays_ready() {
    for (go, release) in
        [("go infinite", "stop"), ("go ponder wtime 900 btime 900", "ponderhit"), ("go ponder", "stop")]
    {
        let mut engine = Engine::start();
        let mut before = engine.send(format!("position fen {MATE_IN_ONE}\n{go}")).until("info depth");
        std::thread::sleep(Duration::from_millis(200));
        before.extend(engine.send("isready").until("readyok"));
        assert!(starting(&before, "bestmove").is_empty(), "{go}: {before:?}");
        assert_eq!(best_move(&engine.send(release).until("bestmove")), "a1a8");
    }
}

#[test]
fn the_search_goes_on_after_isready_and_an_old_stop_is_forgotten() {
    let mut engine = Engine::start();
    let mut lines = engine.send("stop\nponderhit\ngo infinite\nisready").until("readyok");
    if starting(&lines, "info depth 9 ").is_empty() {
        lines.extend(engine.until("info depth 9 "));
    }
    assert!(starting(&lines, "bestmove").is_empty());
    best_move(&engine.send("stop").finish());
}

#[test]
fn end_of_input_ends_an_open_ended_search() {
    for go in ["go infinite", "go ponder wtime 900 btime 900", "go", "go infinite\nquit\ngo depth 1"] {
        played(START, &[best_move(&piped(go))]);
    }
}

#[test]
fn end_of_input_lets_a_bounded_search_finish() {
    let lines = piped("go depth 8");
    assert!(!starting(&lines, "info depth 8 ").is_empty());
    played(START, &[best_move(&lines)]);
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "score mate 0"), ("7k/5Q2/8/8/8/8/8/K7 b - -", "score cp 0")]
    {
        let lines = piped(format!("position fen {fen}\ngo depth 5"));
        assert!(lines[0].contains(score), "{lines:?}");
        assert_eq!(best_move(&lines), "0000");
    }
}

#[test]
fn searchmoves_narrows_the_choice() {
    let lines = piped(format!("position fen {MATE_IN_ONE}\ngo searchmoves e1e2 a1a2 depth 4"));
    assert!(["e1e2", "a1a2"].contains(&best_move(&lines)));
    let lines = piped(format!("position fen {MATE_IN_ONE}\ngo depth 2 searchmoves e1e5 a1b1"));
    assert!(has_remark(&lines, "e1e5"));
    assert_eq!(best_move(&lines), "a1b1");
}

#[test]
fn go_mate_ends_with_the_mate() {
    let lines = piped("position fen 7k/8/8/8/8/8/R7/1R2K3 w - -\ngo mate 2");
    assert!(lines[lines.len() - 2].contains("score mate 2 "), "{lines:?}");
}

#[test]
fn go_mate_ends_without_one_too() {
    let fen = "7k/8/8/8/8/8/8/KN6 w - - 0 1";
    played(fen, &[best_move(&piped(format!("position fen {fen}\ngo mate 1")))]);
}

#[test]
fn a_variation_is_legal_and_last_on_its_line() {
    let fen = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1";
    let lines = piped(format!("position fen {fen}\ngo depth 8"));
    assert_eq!(variations(&lines).last().unwrap().len(), 3);
    for moves in variations(&lines) {
        played(fen, &moves);
    }
}

#[test]
fn a_variation_ends_at_the_fifty_move_rule() {
    let lines = piped("position fen 7k/8/8/8/8/8/8/KR6 w - - 97 80\ngo depth 9");
    assert!(variations(&lines).iter().map(Vec::len).max().unwrap() <= 3, "{lines:?}");
}

#[test]
fn a_variation_ends_at_a_repetition() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
    let lines = piped(format!("position startpos moves {shuffle}\ngo depth 6 searchmoves f6g8"));
    assert_eq!(variations(&lines).last().unwrap(), &["f6g8"]);
}

#[cfg(unix)]
#[test]
fn the_deepest_search_fits_beside_a_small_main_stack() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -s 1024 && exec \"$0\"", crate::engine::BINARY]);
    let fen = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    let lines = Engine::from(command).send(format!("position fen {fen}\ngo depth 255 nodes 2000000")).finish();
    played(fen, &[best_move(&lines)]);
}

#[test]
fn go_perft_counts_each_move() {
    let lines = piped("go perft 3");
    assert!(lines.contains(&"e2e4: 600".to_owned()));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 8902");
}

#[test]
fn the_protocol_runs_over_any_reader_and_writer() {
    let mut output = Vec::new();
    cardsharp::uci::run(format!("position fen {MATE_IN_ONE}\ngo depth 2").as_bytes(), &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().ends_with("bestmove a1a8\n"));
}
