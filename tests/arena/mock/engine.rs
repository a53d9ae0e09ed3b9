//! A UCI engine that misbehaves to order. The tests compile it with `rustc`; it asks cardsharp for its moves.

use std::fs::OpenOptions;
use std::io::{BufRead, BufReader, Write, stdin, stdout};
use std::process::{Command, Stdio, exit};
use std::thread::sleep;
use std::time::Duration;

/// Most faults strike at this move of a game, so that a game after a forfeit shows the restart.
const FAULTY_MOVE: usize = 3;

fn hang() -> ! {
    loop {
        sleep(Duration::from_secs(60));
    }
}

fn flood(text: &str) -> ! {
    while stdout().write_all(text.as_bytes()).is_ok() {}
    hang()
}

fn main() {
    let mut real = Command::new(env!("CARDSHARP")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut to_real = real.stdin.take().unwrap();
    let mut from_real = BufReader::new(real.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (mut fault, mut log, mut moves) = (String::new(), None, None);
    for line in stdin().lines().map_while(Result::ok) {
        if let Some(path) = line.strip_prefix("setoption name Log value ") {
            let mut file = OpenOptions::new().create(true).append(true).open(path).unwrap();
            writeln!(file, "pids {} {}", std::process::id(), real.id()).unwrap();
            log = Some(file);
        }
        if let Some(log) = &mut log {
            log.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => {
                println!("Mock, by nobody\r\nid name Mock \"1\" \u{1b}[2J\r");
                println!("option name Fault type string default\noption name Log type string default");
                println!("option name Hash type spin default 1 min 1 max 8\nuciok\r");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Fault", "value", name] => name.clone_into(&mut fault),
            ["ucinewgame"] => moves = Some(0),
            ["position", ..] => writeln!(to_real, "ucinewgame\n{line}").unwrap(),
            ["stop"] => println!("bestmove a1b1"),
            ["quit"] => break,
            ["go", limit, ..] => {
                moves = moves.map(|count| count + 1);
                match (fault.as_str(), moves == Some(FAULTY_MOVE)) {
                    ("crash", true) => exit(1),
                    ("hang", true) => hang(),
                    ("flood", true) => flood(&"info string again and again and again and again and again\n".repeat(99)),
                    ("endless-line", true) => flood(&"x".repeat(9999)),
                    ("illegal", true) | ("always-illegal", _) => println!("bestmove a1a1"),
                    ("no-move", true) => println!("bestmove (none)"),
                    ("searches-on", _) if limit == "nodes" => println!("info depth 20 nodes 90000000"),
                    ("does-not-search", _) => println!("info nodes {}\nbestmove a1b1", if limit == "nodes" { 5 } else { 90000 }),
                    _ => {
                        writeln!(to_real, "go depth 1").unwrap();
                        for answer in from_real.by_ref() {
                            println!("{}", answer.split(" nodes ").next().unwrap());
                            if answer.starts_with("bestmove") {
                                break;
                            }
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
