//! One run of an engine, from `uci` to `quit`.

use std::path::Path;
use std::time::Duration;

use super::process::{Process, Silence};
use super::protocol::{Answer, Offered};
use crate::arena::{ArenaError, EngineOption, Stop};
use crate::formats::text::{excerpt, one_line};

const MAX_NAME_CHARS: usize = 200;

/// A quiet position that no opening book has, with no move so obvious that a search would end early.
const PROBE_POSITION: &str = "position fen r2q1rk1/1pp1bpp1/p1np1n1p/4p3/4P3/P1NP1N1P/1PP1BPP1/R2Q1RK1 w - - 0 12";
const PROBE_NODES: u64 = 10_000;
/// An engine that keeps to a node limit comes within this factor of it.
const PROBE_TOLERANCE: u64 = 10;
const PROBE_TIME: Duration = Duration::from_secs(3);
const PROBE_BY_TIME: &str = "go movetime 100";

pub struct Session {
    process: Process,
    name: Option<String>,
}

impl Session {
    pub fn start(program: &Path, options: &[EngineOption], timeout: Duration, stop: &Stop) -> Result<Self, ArenaError> {
        let error = |fault: String| ArenaError::Engine { engine: program.display().to_string(), fault };
        let unanswered = |command: &str, silence| match silence {
            Silence::Stopped => ArenaError::Interrupted,
            _ => error(format!("it is not a working UCI engine: after `{command}` it {silence}")),
        };
        let process =
            Process::spawn(program, stop.clone()).map_err(|cause| error(format!("cannot start it: {cause}")))?;
        let mut session = Self { process, name: None };
        let offered = session.greet(timeout).map_err(|silence| unanswered("uci", silence))?;
        for option in options {
            let known = offered.iter().find(|offered| offered.name.eq_ignore_ascii_case(&option.name));
            let known = known.ok_or_else(|| error(no_such_option(&option.name, &offered)))?;
            session.process.send(&known.command(option.value.as_deref()).map_err(error)?);
        }
        session.wait_until_ready(timeout).map_err(|silence| unanswered("isready", silence))?;
        Ok(session)
    }

    fn greet(&mut self, timeout: Duration) -> Result<Vec<Offered>, Silence> {
        let mut offered = Vec::new();
        self.process.send("uci");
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
        self.process.send("isready");
        self.process.wait_for(timeout, |line| (line == "readyok").then_some(()))
    }

    /// Its `id name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn new_game(&mut self, timeout: Duration) -> Result<(), Silence> {
        self.process.send("ucinewgame");
        self.wait_until_ready(timeout)
    }

    /// Sends commands that end with a `go`, and waits for the move.
    pub fn search(&mut self, commands: &str, patience: Duration) -> Result<Answer, Silence> {
        let mut answer = Answer::default();
        self.process.send(commands);
        self.process.wait_for(patience, |line| answer.read(line).then_some(()))?;
        Ok(answer)
    }

    /// Tries `go nodes`. An engine that does not know it either searches without end or answers without searching.
    pub fn ignores_node_limit(&mut self) -> Result<bool, Silence> {
        let too_many = |answer: &Answer| answer.nodes > Some(PROBE_NODES * PROBE_TOLERANCE);
        let mut answer = Answer::default();
        self.process.send(&format!("{PROBE_POSITION}\ngo nodes {PROBE_NODES}"));
        let ended = self.process.wait_for(PROBE_TIME, |line| {
            let ended = answer.read(line);
            (ended || too_many(&answer)).then_some(ended)
        });
        match ended {
            Ok(true) => {}
            Ok(false) | Err(Silence::TimedOut) => {
                let stopped = self.search("stop", PROBE_TIME)?;
                // An engine that reports few nodes is only slow.
                return Ok(too_many(&answer) || too_many(&stopped) || stopped.nodes.or(answer.nodes).is_none());
            }
            Err(silence) => return Err(silence),
        }
        match answer.nodes {
            Some(nodes) if nodes < PROBE_NODES / PROBE_TOLERANCE => {
                // One that searches no more when it is given time is only quick.
                let timed = self.search(&format!("{PROBE_POSITION}\n{PROBE_BY_TIME}"), PROBE_TIME)?;
                Ok(timed.nodes > Some(nodes.max(1) * PROBE_TOLERANCE))
            }
            _ => Ok(too_many(&answer)),
        }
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
