//! A running engine to talk to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position};

pub const BINARY: &str = env!("CARGO_BIN_EXE_cardsharp");
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
/// Only an engine that has hung takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Engine {
    child: Child,
    lines: Receiver<String>,
    started: Instant,
}

impl Engine {
    pub fn start() -> Self {
        Self::from(Command::new(BINARY))
    }

    pub fn from(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, started: Instant::now() }
    }

    fn next_line(&self) -> Result<String, RecvTimeoutError> {
        self.lines.recv_timeout(PATIENCE.saturating_sub(self.started.elapsed()))
    }

    /// Sends the lines in one write.
    pub fn send(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// The lines up to the first that starts so, and that one.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.next_line().unwrap_or_else(|_| panic!("no {start} after {lines:?}")));
        }
        lines
    }

    /// Ends the input, and gives all that is printed until the process exits, as it must, with success.
    pub fn finish(&mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let mut lines = Vec::new();
        loop {
            match self.next_line() {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine did not exit after {lines:?}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "the engine failed after {lines:?}");
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What the engine prints for this input in a pipe.
pub fn piped(text: impl AsRef<[u8]>) -> Vec<String> {
    Engine::start().send(text).finish()
}

pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

/// The move of the one `bestmove` line.
pub fn best_move(lines: &[String]) -> &str {
    let answers = starting(lines, "bestmove ");
    assert_eq!(answers.len(), 1, "{lines:?}");
    answers[0].split(' ').next().unwrap()
}

pub fn has_remark(lines: &[String], words: &str) -> bool {
    starting(lines, "info string ").iter().any(|remark| remark.contains(words))
}

/// The word after `name` in a line.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|word| *word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

pub fn variations(lines: &[String]) -> Vec<Vec<&str>> {
    lines.iter().filter_map(|line| line.split_once(" pv ")).map(|(_, moves)| moves.split(' ').collect()).collect()
}

/// Plays the moves by another library's rules, and fails on one that is illegal.
pub fn played(fen: &str, moves: &[&str]) -> Chess {
    let mut position: Chess = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
    for text in moves {
        let legal = text.parse::<UciMove>().unwrap().to_move(&position);
        position.play_unchecked(legal.unwrap_or_else(|_| panic!("{text} of {moves:?} is illegal from {fen}")));
    }
    position
}
