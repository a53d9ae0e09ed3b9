use crate::support::Arena;

const AGAINST_MOCK: &str = "match self MOCK --chess --nodes 100 --option 2:Log=mock.log --out a.pgn";

fn assert_forfeits(fault: &str, options: &str, termination: &str, reason: &str) {
    let arena = Arena::new();
    let result = arena.run(&format!("{AGAINST_MOCK} --option 2:Fault={fault} {options}"));
    assert_eq!((result["wins"].as_u64(), result["forfeits"].to_string().as_str()), (Some(2), "[0,2]"), "{fault}");
    for game in arena.games("a.pgn") {
        assert_eq!(game.tags().get("Termination"), Some(termination));
        assert!(game.tags().get("Forfeit").unwrap().contains(reason), "{:?}", game.tags());
        assert!(game.turns().len() >= 8, "the engine was started again, and moved");
    }
    #[cfg(target_os = "linux")]
    processes::assert_all_end(&arena);
}

#[test]
fn an_engine_that_crashes_forfeits_and_is_started_again() {
    assert_forfeits("crash", "", "abandoned", "out of ideas");
}

#[test]
fn an_engine_that_hangs_forfeits_and_is_started_again() {
    assert_forfeits("hang", "--timeout 5", "abandoned", "hung");
}

#[test]
fn an_engine_that_floods_forfeits_and_is_started_again() {
    assert_forfeits("flood", "--timeout 100", "abandoned", "flooded");
    assert_forfeits("endless-line", "--timeout 100", "abandoned", "flooded");
}

#[test]
fn an_engine_that_plays_an_illegal_move_forfeits_and_is_started_again() {
    assert_forfeits("illegal", "", "rules infraction", "\"a1a1\"");
    assert_forfeits("no-move", "", "rules infraction", "\"(none)\"");
}

#[test]
fn an_engine_that_hangs_with_clocks_loses_on_time() {
    let arena = Arena::new();
    let result = arena.run("match MOCK MOCK --chess --tc 3 --games 1 --option 1:Fault=hang --out a.pgn");
    assert_eq!(result["forfeits"].to_string(), "[1,0]");
    assert_eq!(arena.games("a.pgn")[0].tags().get("Termination"), Some("time forfeit"));
}

#[test]
fn an_engine_that_ignores_the_node_limit_is_refused_before_the_first_game() {
    for fault in ["searches-on", "does-not-search"] {
        let arena = Arena::new();
        assert!(arena.refusal(&format!("{AGAINST_MOCK} --option 2:Fault={fault}")).contains("--movetime"));
        assert!(!arena.path("a.pgn").exists());
    }
}

#[test]
fn a_missing_engine_and_a_bad_option_are_named() {
    let arena = Arena::new();
    assert!(arena.refusal("match self ./missing").contains("./missing: cannot start it"));
    assert!(arena.refusal("match self MOCK --option 2:Hsah=1").contains("the nearest is Hash"));
    assert!(arena.refusal("match self MOCK --option 2:hash=9").contains("from 1 to 8"));
}

#[cfg(unix)]
#[test]
fn a_program_that_is_no_engine_is_refused() {
    for program in ["true", "cat", "yes"] {
        assert!(
            Arena::new().refusal(&format!("match {program} self --timeout 0.5")).contains("not a working UCI engine")
        );
    }
}

#[cfg(target_os = "linux")]
mod processes {
    use std::process::{Command, Stdio};

    use super::AGAINST_MOCK;
    use crate::support::{Arena, wait_until};

    /// Every mock that ran, and the child that each started.
    pub fn assert_all_end(arena: &Arena) {
        let log = arena.read("mock.log");
        let pids: Vec<_> =
            log.lines().filter_map(|line| line.strip_prefix("pids ")).flat_map(str::split_whitespace).collect();
        assert!(!pids.is_empty());
        let runs =
            |pid: &&str| std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
        wait_until("the engines had ended", || !pids.iter().any(runs));
    }

    #[test]
    fn a_hung_engine_does_not_outlive_a_match_that_is_interrupted_or_killed() {
        for (signal, status) in [("INT", Some(1)), ("KILL", None)] {
            let arena = Arena::new();
            let mut command = arena.command(&format!("{AGAINST_MOCK} --option 2:Fault=hang --timeout 1000"));
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            wait_until("the engine hung", || arena.read("mock.log").matches("go nodes 100\n").count() == 3);
            Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap();
            assert_eq!(child.wait().unwrap().code(), status);
            assert_eq!(arena.read("a.pgn"), "");
            assert_all_end(&arena);
        }
    }
}
