use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cardsharp::cards::{CardId, Kind};
use cardsharp::formats::pgn::Reader;
use cardsharp::game::{Deck, Game};
use serde_json::Value;
use tempfile::TempDir;

pub const CARDSHARP: &str = env!("CARGO_BIN_EXE_cardsharp");
/// Quick card games: a small search, and only cards that need no proof.
pub const QUICK: &str = "--nodes 100 --deck quick.toml";

static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let build = TempDir::new_in(folder).unwrap();
    let name = format!("mock{}", std::env::consts::EXE_SUFFIX);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "tests/arena/mock/engine.rs", "-o"]).arg(build.path().join(&name));
    assert!(rustc.env("CARDSHARP", CARDSHARP).status().unwrap().success());
    fs::rename(build.path().join(&name), folder.join(&name)).unwrap();
    folder.join(name)
});

/// A folder to run matches in.
pub struct Arena(TempDir);

impl Arena {
    pub fn new() -> Self {
        let arena = Self(TempDir::new().unwrap());
        arena.write("quick.toml", &Deck::of(CardId::all().filter(|card| card.kind() == Kind::Is).collect()).to_toml());
        arena
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The word `MOCK` stands for the mock engine, and `BINARY` for this program.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(CARDSHARP);
        let arguments = arguments.split_whitespace().map(|word| match word.strip_suffix("MOCK") {
            Some(prefix) => format!("{prefix}{}", MOCK.display()),
            None => word.replace("BINARY", CARDSHARP),
        });
        command.args(arguments).current_dir(&self.0);
        command
    }

    pub fn copy_mock(&self, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::hard_link(&*MOCK, self.path(name)).or_else(|_| fs::copy(&*MOCK, self.path(name)).map(drop)).unwrap();
    }

    pub fn output(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The JSON result of a run that must succeed.
    pub fn run(&self, arguments: &str) -> Value {
        let output = self.output(&format!("{arguments} --json"));
        assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The message of a run that must be refused as bad input.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {}", text(&output.stderr));
        text(&output.stderr)
    }

    /// Reading a record checks every rule of the game.
    pub fn games(&self, name: &str) -> Vec<Game> {
        Reader::new(self.read(name).as_bytes()).map(|record| Game::from_pgn(&record.unwrap()).unwrap()).collect()
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
