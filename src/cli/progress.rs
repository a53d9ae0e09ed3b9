//! How far a long run has come, on standard error.

use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal;

const TICK: Duration = Duration::from_millis(200);
/// Where no bar can be drawn, as in a log, a line comes this often.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// The number of games that are done, and their share of all or else the share of the file that is read.
pub(super) struct Progress {
    bar: ProgressBar,
    games: usize,
    total: Option<usize>,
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
        Self::new(bytes.map_or_else(ProgressBar::no_length, ProgressBar::new), template, None)
    }

    pub fn of_games(total: usize) -> Self {
        Self::new(ProgressBar::new(total as u64), "{spinner} {elapsed} {bar:30} {msg}", Some(total))
    }

    fn new(bar: ProgressBar, template: &str, total: Option<usize>) -> Self {
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        let progress = Self { bar, games: 0, total, logged: Instant::now() };
        progress.update();
        progress
    }

    fn update(&self) {
        let of_total = self.total.map(|total| format!(" of {total}")).unwrap_or_default();
        self.bar.set_message(format!("games done: {}{of_total}", self.games));
        if self.total.is_some() {
            self.bar.set_position(self.games as u64);
        }
    }

    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        self.bar.wrap_read(input)
    }

    /// Counts a game, and has the bar out of the way while its result is printed.
    pub fn finish_game<T>(&mut self, print: impl FnOnce() -> T) -> T {
        self.games += 1;
        self.update();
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
