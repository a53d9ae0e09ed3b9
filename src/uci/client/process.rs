//! A child process that is spoken to in lines, cannot swamp this one, and does not outlive it.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::text::one_line;
use crate::search::Signals;

/// The longest line from an engine.
const MAX_LINE_BYTES: usize = 256 << 10;
/// The most that an engine may print for one answer. A deep search of every move prints a fifth of it.
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// Lines that may wait unread before the engine is made to wait.
const QUEUED_LINES: usize = 64;
/// How often a wait looks whether it has been stopped.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// How long an engine has to leave by itself after `quit`.
const QUIT_TIME: Duration = Duration::from_millis(250);
/// How much of the end of an engine's standard error is kept, for when it dies.
const LAST_WORDS_BYTES: usize = 400;

/// How to start an engine.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// Its working folder. A relative `path` is still taken from ours.
    pub folder: Option<PathBuf>,
}

/// Why no answer came. The words read on from the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Silence {
    /// With the end of its standard error.
    #[error("exited or crashed{}", if .0.is_empty() { String::new() } else { format!(", after saying: {}", .0) })]
    Exited(String),
    #[error("hung, with no answer in time")]
    TimedOut,
    #[error("flooded its output")]
    Flooded,
    #[error("was stopped")]
    Stopped,
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    guard: Option<Child>,
    /// The thread that reads its standard error holds this until that ends.
    last_words: Arc<Mutex<Vec<u8>>>,
    signals: Arc<Signals>,
}

impl Process {
    pub fn spawn(program: &Launch, signals: Arc<Signals>) -> io::Result<Self> {
        let Launch { path, arguments, folder } = program;
        let is_searched_for = path.components().count() == 1;
        let mut command = Command::new(if is_searched_for { path.clone() } else { std::path::absolute(path)? });
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = folder {
            if !folder.is_dir() {
                return Err(io::Error::other(format!("there is no folder {}", folder.display())));
            }
            command.current_dir(folder);
        }
        let mut guard = guard(&mut command);
        let mut child = command.spawn().inspect_err(|_| release(&mut guard))?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = streams.expect("all streams are piped");
        let ((sender, lines), last_words) = (sync_channel(QUEUED_LINES), Arc::default());
        let process = Self { child, input, lines, guard, last_words: Arc::clone(&last_words), signals };
        thread::Builder::new().name("engine output".into()).spawn(move || forward_lines(output, &sender))?;
        thread::Builder::new().name("engine errors".into()).spawn(move || keep_end(errors, &last_words))?;
        Ok(process)
    }

    /// An engine that has gone shows in the wait for its answer, so a failed write needs no report.
    pub fn send(&mut self, lines: &str) {
        let _ = self.input.write_all(format!("{lines}\n").as_bytes());
    }

    /// Passes lines to `answer` until it finds what it waits for.
    pub fn wait_for<T>(&mut self, limit: Duration, mut answer: impl FnMut(&str) -> Option<T>) -> Result<T, Silence> {
        let start = Instant::now();
        let mut bytes = 0;
        loop {
            if self.signals.is_stopped() {
                return Err(Silence::Stopped);
            }
            let left = limit.checked_sub(start.elapsed()).ok_or(Silence::TimedOut)?;
            match self.lines.recv_timeout(left.min(STOP_CHECK)) {
                Ok(line) => {
                    bytes += line.len();
                    if line.len() >= MAX_LINE_BYTES || bytes > MAX_ANSWER_BYTES {
                        return Err(Silence::Flooded);
                    }
                    if let Some(found) = answer(line.trim_start_matches('\u{feff}').trim()) {
                        return Ok(found);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Exited(self.last_words())),
            }
        }
    }

    fn last_words(&self) -> String {
        let start = Instant::now();
        while Arc::strong_count(&self.last_words) > 1 && start.elapsed() < QUIT_TIME {
            thread::sleep(Duration::from_millis(1));
        }
        let bytes = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
        one_line(&String::from_utf8_lossy(&bytes)).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Lets a sound engine leave by itself. Dropping the process just ends it.
    pub fn quit(mut self) {
        self.send("quit");
        let _ = self.wait_for(QUIT_TIME, |_| None::<()>);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        release(&mut self.guard);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward_lines(output: ChildStdout, lines: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        if lines.send(String::from_utf8_lossy(&bytes).into_owned()).is_err() {
            return;
        }
        bytes.clear();
    }
}

fn keep_end(mut errors: ChildStderr, end: &Mutex<Vec<u8>>) {
    let mut chunk = [0; 4096];
    while let Ok(count @ 1..) = errors.read(&mut chunk) {
        let mut end = end.lock().unwrap_or_else(PoisonError::into_inner);
        end.extend(&chunk[..count]);
        let excess = end.len().saturating_sub(LAST_WORDS_BYTES);
        end.drain(..excess);
    }
}

/// Starts a shell that leads a new process group, and kills that group when its input closes. The engine joins it.
///
/// The system closes that input even if this process is killed, and the group holds whatever a wrapper script started.
#[cfg(unix)]
fn guard(engine: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
    let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    engine.process_group(guard.id() as i32);
    Some(guard)
}

#[cfg(not(unix))]
fn guard(_engine: &mut Command) -> Option<Child> {
    None
}

fn release(guard: &mut Option<Child>) {
    if let Some(mut guard) = guard.take() {
        // Waiting closes its input first.
        let _ = guard.wait();
    }
}
