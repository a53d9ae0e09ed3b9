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
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    if std::env::args().any(|argument| argument == "--needs-weights") && !std::path::Path::new("weights").exists() {
        eprintln!("{}\ncannot open the file weights", "chatter ".repeat(9999));
        exit(1);
    }
    let mut real = Command::new(env!("CARDSHARP")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut to_real = real.stdin.take().unwrap();
    let mut from_real = BufReader::new(real.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (mut fault, mut log, mut moves) = (String::new(), None, None);
    let mut cards = String::new();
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
                println!("option name Style type combo default Solid var Solid var Very Wild");
                println!("option name Hash type spin default 1 min 1 max 8\nuciok\r");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Fault", "value", name] => name.clone_into(&mut fault),
            ["ucinewgame"] => moves = Some(0),
            ["position", ..] => writeln!(to_real, "ucinewgame\n{line}").unwrap(),
            ["cards", ..] => cards.clone_from(&line),
            ["go", "attack" | "return", ..] => {
                let hand = cards.split(' ').nth(2).unwrap().split(',').next().unwrap();
                match (fault.as_str(), line.starts_with("go attack")) {
                    ("no-cards", _) => println!("bestmove a1b1"),
                    (_, true) if hand == "-" => println!("bestcard none"),
                    ("foreign-card", true) => println!("bestcard skewer"),
                    ("bluffs", true) => println!("bestcard {hand}"),
                    ("attack-hangs", true) => hang(),
                    ("attack-dies", true) => exit(1),
                    ("bad-return", false) => println!("bestreturn Q@e5"),
                    _ => {
                        writeln!(to_real, "{cards}\n{line}").unwrap();
                        println!("{}", from_real.by_ref().find(|answer| answer.starts_with("best")).unwrap());
                    }
                }
            }
            ["stop"] => println!("bestmove a1b1"),
            ["quit"] => break,
            ["go", limit, ..] => {
                moves = moves.map(|count| count + 1);
                match (fault.as_str(), moves == Some(FAULTY_MOVE)) {
                    ("crash", true) => panic!("out of ideas"),
                    ("hang", true) => hang(),
                    ("flood", true) => flood(&"info string again and again and again and again and again\n".repeat(99)),
                    ("endless-line", true) => flood(&"x".repeat(9999)),
                    ("illegal", true) | ("always-illegal", _) => println!("bestmove a1a1"),
                    ("no-move", true) => println!("bestmove (none)"),
                    ("searches-on", _) if limit == "nodes" => println!("info depth 20 nodes 90000000"),
                    ("does-not-search", _) => println!("info nodes {}\nbestmove a1b1", if limit == "nodes" { 5 } else { 90000 }),
                    _ => {
                        if fault == "slow" && moves <= Some(FAULTY_MOVE) {
                            sleep(Duration::from_millis(250));
                        }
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
