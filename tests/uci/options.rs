//! `setoption`, and what each option does.

use std::collections::BTreeSet;

use crate::engine::{Engine, MATE_IN_ONE, START, best_move, field, has_remark, piped, played, starting, variations};

#[test]
fn every_option_is_declared_and_takes_its_default() {
    let lines = piped("uci");
    assert_eq!(lines.last().unwrap(), "uciok");
    let options = starting(&lines, "option name ");
    let names: Vec<&str> = options.iter().map(|option| option.split_once(" type ").unwrap().0).collect();
    let expected = "Hash,Threads,Clear Hash,MultiPV,Ponder,Move Overhead,UCI_Chess960,UCI_ShowWDL,UCI_LimitStrength,\
                    UCI_Elo,SyzygyPath,DeckFile,CardHand,CardHints,CardSide,Seed";
    assert_eq!(names.join(","), expected);
    assert_eq!(field(options[9], "min"), "400");
    let settings = names.iter().zip(&options).map(|(name, option)| {
        let value = option.split_once(" default ").map(|_| format!(" value {}", field(option, "default")));
        ["setoption name ", name, &value.unwrap_or_default(), "\n"].concat()
    });
    assert_eq!(piped(settings.collect::<String>() + "isready"), ["readyok"]);
}

#[test]
fn names_ignore_case_and_a_value_may_be_empty() {
    let settings = "setoption name hash value 2\nSETOPTION NAME move   OVERHEAD VALUE 5\nsetoption name ponder value TRUE\n\
                    setoption name SyzygyPath value\nsetoption name SyzygyPath value <empty>\nsetoption name CardHand";
    assert_eq!(piped(format!("{settings}\nisready")), ["readyok"]);
}

#[test]
fn a_path_keeps_its_spaces_and_a_missing_one_does_not_stop_play() {
    let lines = piped("setoption name SyzygyPath value /no such/end  game value tables\ngo depth 2");
    assert!(has_remark(&lines, "/no such/end  game value tables"), "{lines:?}");
    played(START, &[best_move(&lines)]);
}

#[test]
fn a_bad_setting_is_named() {
    for (setting, named) in [
        ("name Hush value 1", "Hush"),
        ("name Hash value lots", "lots"),
        ("name Hash", "Hash"),
        ("name Threads value 0", "using 1"),
        ("name Ponder value yes", "yes"),
        ("name CardHand value skewr", "skewer"),
        ("", "setoption"),
    ] {
        let lines = piped(format!("setoption {setting}\ngo depth 1"));
        assert!(has_remark(&lines, named), "{setting}: {lines:?}");
        played(START, &[best_move(&lines)]);
    }
}

#[test]
fn multi_pv_gives_different_first_moves() {
    let lines = piped("setoption name MultiPV value 3\ngo depth 4");
    let last = &lines[lines.len() - 4..lines.len() - 1];
    assert_eq!(last.iter().map(|line| field(line, "multipv")).collect::<Vec<_>>(), ["1", "2", "3"]);
    assert_eq!(variations(last).iter().map(|moves| moves[0]).collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(variations(last)[0][0], best_move(&lines));
}

#[test]
fn wdl_is_shown_only_when_asked_for() {
    let lines =
        |show: bool| piped(format!("setoption name UCI_ShowWDL value {show}\nposition fen {MATE_IN_ONE}\ngo depth 2"));
    assert!(lines(true).iter().any(|line| line.contains("score mate 1 wdl 1000 0 0 ")));
    assert!(lines(false).iter().all(|line| !line.contains("wdl")));
}

#[test]
fn a_new_game_and_a_cleared_table_search_as_a_fresh_engine_does() {
    let lines = piped("go depth 7\nucinewgame\ngo depth 7\nsetoption name Clear Hash\ngo depth 7");
    let nodes: Vec<&str> = starting(&lines, "info depth 7 ").iter().map(|line| field(line, "nodes")).collect();
    let searches: Vec<_> = nodes.chunks(nodes.len() / 3).collect();
    assert_eq!(searches, [searches[0]; 3]);
}

#[test]
fn elo_counts_only_under_limit_strength() {
    let search = |settings: &str| {
        let lines = piped(format!("{settings}\ngo depth 9"));
        field(starting(&lines, "info depth ").last().unwrap(), "nodes").to_owned()
    };
    let elo = "setoption name UCI_Elo value 400";
    assert_eq!(search(elo), search(""));
    assert_ne!(search(&format!("{elo}\nsetoption name UCI_LimitStrength value true")), search(""));
}

#[test]
fn several_threads_find_the_mate() {
    let lines = piped(format!("setoption name Threads value 3\nposition fen {MATE_IN_ONE}\ngo depth 5"));
    assert_eq!(best_move(&lines), "a1a8");
}

#[test]
fn the_last_report_of_several_lines_is_sorted_and_starts_with_the_move_played() {
    let fen = "r1b1kbnr/p2p1ppp/4p3/qp6/B2NP3/P1p5/2PP1PPP/R1BQK2R w KQkq -";
    for nodes in [1, 30, 300, 1234, 3000, 6402, 9000, 15_000] {
        let lines = piped(format!("setoption name MultiPV value 4\nposition fen {fen}\ngo nodes {nodes}"));
        let last = &lines[lines.len() - 5..lines.len() - 1];
        let scores: Vec<i32> = last.iter().map(|line| field(line, "cp").parse().unwrap()).collect();
        assert!(scores.iter().rev().is_sorted(), "{last:?}");
        assert_eq!(field(&last[0], "pv"), best_move(&lines));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_without_memory_are_given_up_and_play_goes_on() {
    for options in ["Threads value 512", "Threads value 6\nsetoption name Hash value 512"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -v 1000000 && exec \"$0\"", crate::engine::BINARY]);
        let lines =
            Engine::from(shell).send(format!("setoption name {options}\ngo depth 6\nucinewgame\ngo depth 6")).finish();
        assert!(has_remark(&lines, "threads; using "), "{lines:?}");
        assert_eq!(starting(&lines, "bestmove ").len(), 2);
    }
}
