//! The other end of the protocol: one run of an outside engine, from `uci` to `quit`.

mod info;
mod offered;
mod process;

use std::sync::Arc;
use std::time::Duration;

pub use info::{Info, InfoScore};
use offered::Offered;
use process::Process;
pub use process::{Launch, Silence};

use super::words::first_word;
use crate::formats::text::{excerpt, one_line};
use crate::search::Signals;

const MAX_NAME_CHARS: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot start it: {0}")]
    Spawn(#[from] std::io::Error),
    #[error("it is not a working UCI engine: after `{0}` it {1}")]
    Unanswered(&'static str, Silence),
    #[error("{0}")]
    Option(String),
}

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Move,
    Card,
    Return,
}

impl Wanted {
    /// The word that starts the answer.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Move => "bestmove",
            Self::Card => "bestcard",
            Self::Return => "bestreturn",
        }
    }
}

/// What an engine has said from a `go` to its answer.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub kind: Wanted,
    /// The word after the answer's keyword.
    pub best: String,
    /// The last score of the best line.
    pub score: Option<InfoScore>,
    pub nodes: Option<u64>,
}

pub struct Client {
    process: Process,
    name: Option<String>,
}

impl Client {
    /// Starts an engine and sets its options, a button's without a value. Every wait ends once `signals` are stopped.
    pub fn start<'a>(
        program: &Launch,
        options: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
        timeout: Duration,
        signals: Arc<Signals>,
    ) -> Result<Self, StartError> {
        let mut client = Self { process: Process::spawn(program, signals)?, name: None };
        let offered = client.greet(timeout).map_err(|silence| StartError::Unanswered("uci", silence))?;
        for (name, value) in options {
            let known = offered.iter().find(|offered| offered.name.eq_ignore_ascii_case(name));
            let command = known.ok_or_else(|| no_such_option(name, &offered)).and_then(|known| known.command(value));
            client.send(&command.map_err(StartError::Option)?);
        }
        client.wait_until_ready(timeout).map_err(|silence| StartError::Unanswered("isready", silence))?;
        Ok(client)
    }

    fn greet(&mut self, timeout: Duration) -> Result<Vec<Offered>, Silence> {
        let mut offered = Vec::new();
        self.send("uci");
        self.process.wait_for(timeout, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(one_line(name.trim()).chars().take(MAX_NAME_CHARS).collect());
            }
            offered.extend(Offered::read(line));
            (line == "uciok").then_some(())
        })?;
        Ok(offered)
    }

    fn wait_until_ready(&mut self, timeout: Duration) -> Result<(), Silence> {
        self.send("isready");
        self.process.wait_for(timeout, |line| (line == "readyok").then_some(()))
    }

    /// Its `id name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn new_game(&mut self, timeout: Duration) -> Result<(), Silence> {
        self.send("ucinewgame");
        self.wait_until_ready(timeout)
    }

    pub fn send(&mut self, lines: &str) {
        self.process.send(lines);
    }

    /// Waits for the answer to a `go`. `hear` is shown each `info` line.
    pub fn reply(&mut self, patience: Duration, mut hear: impl FnMut(&Info)) -> Result<Reply, Silence> {
        let (mut score, mut nodes) = (None, None);
        self.process.wait_for(patience, |line| {
            let (word, rest) = first_word(line);
            if word == "info" {
                let info = Info::read(rest);
                (score, nodes) = (info.score.filter(|_| !info.is_side_line).or(score), info.nodes.or(nodes));
                hear(&info);
            }
            let kind = [Wanted::Move, Wanted::Card, Wanted::Return].into_iter().find(|kind| kind.keyword() == word)?;
            Some(Reply { kind, best: first_word(rest).0.to_owned(), score, nodes })
        })
    }

    /// Sends commands that end with a `go`, and waits for the answer.
    pub fn ask(&mut self, commands: &str, patience: Duration) -> Result<Reply, Silence> {
        self.send(commands);
        self.reply(patience, |_| {})
    }

    pub fn quit(self) {
        self.process.quit();
    }
}

fn no_such_option(name: &str, offered: &[Offered]) -> String {
    let distance = |other: &&Offered| strsim::levenshtein(&other.name.to_lowercase(), &name.to_lowercase());
    let nearest =
        offered.iter().min_by_key(distance).map(|nearest| format!("; the nearest is {}", excerpt(&nearest.name)));
    format!("it has no option {}{}", excerpt(name), nearest.unwrap_or_default())
}
