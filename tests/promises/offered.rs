//! `promised.txt` lists what has been released. Anything may be added to the product, and nothing of it taken away.
//!
//! For a release, `CARDSHARP_PROMISE=1 cargo test --test promises` adds what is new. New routes are added by hand.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::run::{EXCHANGE, SKEWER, fed, run};
use crate::stored::saved_game;

const PROMISED: &str = include_str!("promised.txt");

const QUESTIONS: [&[&str]; 9] = [
    &["verdict", "skewer", "--fen", SKEWER],
    &["patterns", "--moves", EXCHANGE],
    &["advise", "--hand", "doubled-pawns,fork", "--moves", EXCHANGE, "--nodes", "2000"],
    &["advise", "--hand", "doubled-pawns", "--moves", EXCHANGE, "--nodes", "2000", "--hint", "3"],
    &["return", "--moves", EXCHANGE, "--nodes", "2000"],
    &["eval", "--moves", EXCHANGE, "--nodes", "2000"],
    &["cards", "fork"],
    &["perft", "2"],
    &["match", "self", "self:blind", "--nodes", "100", "--level", "beginner"],
];

fn add_commands(path: &[&str], offered: &mut BTreeSet<String>) {
    let help = run(&[path, &["--help"]].concat()).out;
    for line in help.lines().filter(|line| line.trim_start().starts_with('-')) {
        let flag = line.split([' ', '[', '=']).find(|word| word.starts_with("--"));
        offered.extend(flag.map(|flag| format!("flag {}", [path, &[flag]].concat().join(" "))));
    }
    let listed = help.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|command| !matches!(*command, "" | "help")) {
        let path = [path, &[command]].concat();
        offered.insert(format!("command {}", path.join(" ")));
        add_commands(&path, offered);
    }
}

fn add_fields(value: &Value, path: &str, offered: &mut BTreeSet<String>) {
    offered.insert(format!("field {path}"));
    match value {
        Value::Object(fields) if !path.ends_with("by_card") => {
            fields.iter().for_each(|(name, value)| add_fields(value, &format!("{path}.{name}"), offered));
        }
        Value::Array(items) => items.iter().for_each(|item| add_fields(item, &format!("{path}.[]"), offered)),
        _ => {}
    }
}

fn add_server(offered: &mut BTreeSet<String>) {
    let (server, game) = saved_game();
    add_fields(&game, "state", offered);
    add_fields(&server.get("/games").ok(), "games", offered);
    let mut routes: Vec<_> = PROMISED.lines().filter_map(|line| line.strip_prefix("route ")?.split_once(' ')).collect();
    routes.sort_by_key(|&(method, _)| method == "DELETE");
    for (method, path) in routes {
        let answer = server.request(method, &path.replace("ID", game["id"].as_str().unwrap()), "");
        if !matches!(answer.status, 404 | 405) {
            offered.insert(format!("route {method} {path}"));
        }
    }
}

#[test]
fn nothing_that_was_released_is_gone() {
    let mut offered = BTreeSet::new();
    add_commands(&[], &mut offered);
    add_server(&mut offered);
    for option in fed(&[], "uci\n").out.lines().filter(|line| line.starts_with("option ")) {
        offered.extend(option.split(" default").next().map(str::to_owned));
    }
    offered.extend(
        run(&["cards", "--json"]).objects().iter().map(|card| format!("card {}", card["card"].as_str().unwrap())),
    );
    for question in QUESTIONS {
        add_fields(&crate::run::json(question), question[0], &mut offered);
    }
    let gone: Vec<_> = PROMISED.lines().filter(|line| !offered.contains(*line)).collect();
    assert!(gone.is_empty(), "these were released, and must stay:\n{}", gone.join("\n"));
    if std::env::var_os("CARDSHARP_PROMISE").is_some() {
        std::fs::write("tests/promises/promised.txt", Vec::from_iter(offered).join("\n") + "\n").unwrap();
    }
}
