//! Several processes, games and clients at once.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Barrier;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::server::{Game, Server};

const SAVED: &str = include_str!("saved-format-1.json");

fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, work) = (&Barrier::new(count), &work);
    scope(|scope| {
        let spawn = |index| {
            scope.spawn(move || {
                start.wait();
                work(index)
            })
        };
        (0..count).map(spawn).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn timed_game(server: &Server, seconds: f64) -> Game {
    let mut game = server.new_game(&json!({"clock": {"seconds": seconds, "increment": 0}}));
    game.play(server, "e4");
    game
}

fn blacks_time(game: &Value) -> u64 {
    game["players"]["black"]["clock_ms"].as_u64().unwrap()
}

#[test]
fn of_two_moves_at_one_revision_on_two_servers_one_is_kept_and_one_is_stale() {
    let first = Server::start();
    let servers = [&first, &Server::sharing(&first)];
    for _ in 0..30 {
        let game = first.new_game(&json!({}));
        game.reloaded(servers[1]);
        let answers = at_once(2, |at| game.attempt(servers[at], &json!({"type": "move", "move": (["e4", "d4"][at])})));
        let kept = answers.iter().position(|answer| answer.status == 200).unwrap();
        answers[1 - kept].refused(409, "moved on");
        for server in servers {
            assert_eq!(game.reloaded(server)["frames"], answers[kept].json()["frames"]);
        }
    }
}

#[test]
fn a_clock_runs_on_while_its_game_is_out_of_memory_or_on_another_server() {
    let server = Server::start();
    let other = Server::sharing(&server);
    let game = timed_game(&server, 600.0);
    sleep(Duration::from_secs(1));
    for _ in 0..65 {
        server.new_game(&json!({}));
    }
    assert!(blacks_time(&game.reloaded(&server)) <= 599_000);
    assert!(blacks_time(&game.reloaded(&other)) <= 599_000);
}

#[test]
fn a_flag_that_falls_with_the_page_closed_shows_in_the_list_for_good() {
    let mut server = Server::start();
    timed_game(&server, 1.0);
    sleep(Duration::from_millis(1100));
    for _ in 0..2 {
        assert_eq!(server.get("/games").ok()["games"][0]["result"], "White wins on time");
        server.kill_and_restart();
    }
}

#[test]
fn a_clock_stands_still_from_a_restart_until_its_game_is_opened() {
    let mut server = Server::start();
    let game = timed_game(&server, 3.0);
    server.kill_and_restart();
    sleep(Duration::from_millis(3100));
    assert_eq!(server.get("/games").ok()["games"][0]["result"], Value::Null);
    assert_eq!(game.reloaded(&server)["running"], "black");
    sleep(Duration::from_millis(3100));
    assert_eq!(server.get("/games").ok()["games"][0]["result"], "White wins on time");
}

#[test]
fn what_a_kill_left_of_a_save_is_gone_after_the_next_start() {
    let mut server = Server::start();
    for (name, text) in [(".tmp-cardsharp-a1B2c3", ""), (".tmpa1B2c3", &SAVED[..99]), (".tmpOthers", "not ours")] {
        fs::write(server.data().join(name), text).unwrap();
    }
    server.kill_and_restart();
    let names = fs::read_dir(server.data()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".lock").collect::<Vec<_>>(), [".tmpOthers"]);
}

#[test]
fn games_created_at_once_keep_to_the_limit() {
    let first = Server::start();
    let servers = [&first, &Server::sharing(&first)];
    for number in 0..995 {
        fs::write(first.data().join(format!("{number:010}.json")), SAVED).unwrap();
    }
    let mut statuses = at_once(20, |at| servers[at % 2].post("/games", &json!({})).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [[201; 5].as_slice(), &[507; 15]].concat());
}

#[test]
fn the_engine_does_not_move_past_the_last_ply_allowed() {
    let server = Server::start();
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(499);
    let pgn = format!("[White \"cardsharp\"]\n\n{shuffle} e3 e6 d3 d6 *");
    let mut game = Game(server.post("/records", &json!({"pgn": pgn})).ok());
    game.wait(&server);
    assert_eq!(game["frames"].as_array().unwrap().len(), 2001);
    assert!(game["notice"].as_str().unwrap().contains("limit of 2000 plies"));
    game.attempt(&server, &json!({"type": "move", "move": "a3"})).refused(422, "limit");
}

#[cfg(unix)]
#[test]
fn connections_that_stall_are_dropped_and_others_are_served() {
    let server = Server::with_open_files(64);
    let half_header = "GET / HTTP/1.1\r\nHost: loc";
    let half_body = "POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{";
    let stall = |text: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    };
    let mut stalled: Vec<_> = [half_header, half_body].repeat(35).into_iter().map(stall).collect();
    for stream in &mut stalled[..2] {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    server.get("/games").ok();
}

#[test]
fn work_for_a_client_that_has_gone_stops_and_gives_up_its_place() {
    let server = Server::start();
    let fen = "r1bq1rk1/pp2nppp/2n1p3/2bpP3/3P1B2/2NB1N2/PPQ2PPP/R3K2R w KQ - 0 1";
    let pgn = format!("[FEN \"{fen}\"]\n\n{} 1-0", "Qc1 Qe8 Qc2 Qd8 ".repeat(499));
    let game = Game(server.post("/records", &json!({"pgn": pgn})).ok());
    let ask = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "GET /api/v1{} HTTP/1.1\r\nHost: localhost\r\n\r\n", game.path("/review")).unwrap();
        stream
    };
    let (started, clients) = (Instant::now(), [0; 3].map(ask));
    sleep(Duration::from_secs(2));
    clients[0].set_nonblocking(true).unwrap();
    assert!(clients[0].peek(&mut [0]).is_err(), "the reviews hold all three places");
    drop(clients);
    server.post("/referee", &json!({"position": fen, "card": "open-file"})).ok();
    // A review that is not stopped runs on to its deadline.
    assert!(started.elapsed() < Duration::from_secs(20));
}
