//! A `serve` process of the test's own, and a plain HTTP client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

/// After 1. Kd2 the c-file is open, White is a knight down, and nobody has doubled pawns.
pub const KNIGHT_DOWN: &str = "1n2k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 30";

pub struct Server {
    process: Child,
    pub address: String,
    data: Arc<TempDir>,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.body))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.body);
        self.json()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.json()["error"].as_str().unwrap().contains(words), "{words:?} is not in {}", self.body);
    }
}

const BINARY: &str = env!("CARGO_BIN_EXE_cardsharp");

fn launch(data: &Path, options: &[&str]) -> (Child, String) {
    launch_by(Command::new(BINARY), data, options)
}

fn launch_by(mut command: Command, data: &Path, options: &[&str]) -> (Child, String) {
    let mut process = command
        .args(["serve", "--no-open", "--port", "0", "--data"])
        .arg(data)
        .args(options)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut url = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
    (process, url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned())
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    pub fn start_with(options: &[&str]) -> Self {
        let data = Arc::new(TempDir::new().unwrap());
        let (process, address) = launch(data.path(), options);
        Self { process, address, data }
    }

    /// With so few file handles, as a shell on macOS gives them.
    #[cfg(unix)]
    pub fn with_open_files(limit: u32) -> Self {
        let data = Arc::new(TempDir::new().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -n {limit} && exec \"$0\" \"$@\""), BINARY]);
        let (process, address) = launch_by(shell, data.path(), &[]);
        Self { process, address, data }
    }

    pub fn sharing(other: &Self) -> Self {
        let (process, address) = launch(other.data(), &[]);
        Self { process, address, data: Arc::clone(&other.data) }
    }

    pub fn data(&self) -> &Path {
        self.data.path()
    }

    pub fn kill_and_restart(&mut self) {
        self.stop();
        (self.process, self.address) = launch(self.data.path(), &[]);
    }

    fn stop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Sends exactly these headers.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        Self::send_to(&self.address, line, headers, body)
    }

    /// The same by another of this machine's addresses.
    pub fn send_to(address: &str, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let mut stream = TcpStream::connect(address).unwrap();
        let headers = headers.iter().fold(String::new(), |all, (name, value)| format!("{all}{name}: {value}\r\n"));
        let request =
            format!("{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len());
        // A server that refuses a request may hang up before it has read all of it.
        let _ = stream.write_all(request.as_bytes());
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.to_owned() }
    }

    pub fn request(&self, method: &str, path: &str, body: &str) -> Answer {
        self.send(
            &format!("{method} /api/v1{path}"),
            &[("Host", &self.address), ("Content-Type", "application/json")],
            body,
        )
    }

    pub fn get(&self, path: &str) -> Answer {
        self.request("GET", path, "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.request("POST", path, &body.to_string())
    }

    pub fn new_game(&self, settings: &Value) -> Game {
        Game(self.post("/games", settings).ok())
    }

    /// A game from `KNIGHT_DOWN` with a deck in this order, in which White draws three cards and Black one.
    pub fn stacked_game(&self, black: &str) -> Game {
        let pgn = format!(
            "[Black \"{black}\"]\n[BlackElo \"1500\"]\n[Variant \"Chess With Cards\"]\n[CardFormat \"1\"]\n[CardDraw \"3,1\"]\n\
             [CardDeck \"open-file,doubled-pawns,tripled-pawns,hedgehog,stonewall,octopus-knight,alekhines-gun,gambit\"]\n\
             [SetUp \"1\"]\n[FEN \"{KNIGHT_DOWN}\"]\n[CardCaptured \"N\"]\n\n*"
        );
        Game(self.post("/records", &json!({"pgn": pgn})).ok())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The state that a page last saw.
#[derive(Clone, Debug, PartialEq)]
pub struct Game(pub Value);

impl std::ops::Deref for Game {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Game {
    pub fn path(&self, rest: &str) -> String {
        let key =
            self["keys"]["own"].as_str().map(|key| format!("{}key={key}", if rest.contains('?') { '&' } else { '?' }));
        format!("/games/{}{rest}{}", self["id"].as_str().unwrap(), key.unwrap_or_default())
    }

    pub fn reloaded(&self, server: &Server) -> Self {
        Self(server.get(&self.path("")).ok())
    }

    pub fn attempt(&self, server: &Server, action: &Value) -> Answer {
        server.post(&self.path("/actions"), &json!({"revision": self["revision"], "action": action}))
    }

    /// Acts, and waits for the engine.
    #[track_caller]
    pub fn act(&mut self, server: &Server, action: &Value) {
        self.0 = self.attempt(server, action).ok();
        self.wait(server);
    }

    pub fn wait(&mut self, server: &Server) {
        while self["thinking"] == true {
            self.0 = server.get(&self.path(&format!("?after={}", self["revision"]))).ok();
        }
    }

    #[track_caller]
    pub fn press(&mut self, server: &Server, action: &str) {
        self.act(server, &json!({"type": action}));
    }

    #[track_caller]
    pub fn play(&mut self, server: &Server, moves: &str) {
        for mv in moves.split(' ') {
            self.act(server, &json!({"type": "move", "move": mv}));
        }
    }

    #[track_caller]
    pub fn play_card(&mut self, server: &Server, card: &str) {
        self.act(server, &json!({"type": "card", "card": card}));
    }

    pub fn last_frame(&self) -> &Value {
        self["frames"].as_array().unwrap().last().unwrap()
    }

    pub fn hand(&self) -> Vec<&str> {
        self["hand"]["cards"].as_array().unwrap().iter().map(|held| held["card"].as_str().unwrap()).collect()
    }
}
