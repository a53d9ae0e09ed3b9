//! How far a long run has come, on standard error.

use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal;

const TICK: Duration = Duration::from_millis(200);
/// Where no bar can be drawn, as in a log, a line comes this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The share of a file that is read, and the number of its games that are done.
pub(super) struct Progress {
    bar: ProgressBar,
    games: usize,
    logged: Instant,
}

impl Progress {
    pub fn of_file(path: &Path) -> Self {
        let bytes = path.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
        let template = if bytes.is_some() {
            "{spinner} {elapsed} {bar:30} {percent}% read, {msg}"
        } else {
            "{spinner} {elapsed} {msg}"
        };
        let bar = bytes.map_or_else(ProgressBar::no_length, ProgressBar::new).with_message("games done: 0");
        bar.set_style(ProgressStyle::with_template(template).expect("both templates are well formed"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        Self { bar, games: 0, logged: Instant::now() }
    }

    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        self.bar.wrap_read(input)
    }

    pub fn games(&self) -> usize {
        self.games
    }

    /// Counts a game, and has the bar out of the way while its result is printed.
    pub fn finish_game<T>(&mut self, print: impl FnOnce() -> T) -> T {
        self.games += 1;
        self.bar.set_message(format!("games done: {}", self.games));
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            terminal::note(self.bar.message());
        }
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
