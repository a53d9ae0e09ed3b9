//! Runs the binary.

use std::io::Write;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::NamedTempFile;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cardsharp");
pub const SKEWER: &str = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1";
/// Material is level, Black has doubled pawns, and White's bishop can come back.
pub const EXCHANGE: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d3";
pub const EXCHANGE_FEN: &str = "r1bqkbnr/1pp2ppp/p1p5/4p3/4P3/3P1N2/PPP2PPP/RNBQK2R b KQkq - 0 5";

/// Every command that reads positions, at its cheapest. All but the last use cards or show a FEN.
pub const READERS: [&[&str]; 6] = [
    &["verdict", "open-file"],
    &["patterns", "--kind", "past"],
    &["advise", "--hand", "open-file", "--nodes", "1"],
    &["return", "--list"],
    &["eval", "--nodes", "1"],
    &["perft", "2"],
];

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn fed(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let output = Command::new(BINARY).args(arguments).write_stdin(input.as_ref()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &[&str]) -> Run {
    fed(arguments, "")
}

/// The one object of a command that must succeed.
pub fn json(arguments: &[&str]) -> Value {
    run(&[arguments, &["--json"]].concat()).object()
}

/// The JSON run of each of `READERS`.
pub fn each_reader<'a>(options: &'a [&str], input: &'a [u8]) -> impl Iterator<Item = Run> + 'a {
    READERS.iter().map(move |command| fed(&[command, options, &["--json"]].concat(), input))
}

/// Every command that reads positions takes this input for `fen`.
#[track_caller]
pub fn assert_all_read(options: &[&str], input: &[u8], fen: &str) {
    let nodes = &json(&["perft", "2", "--fen", fen])["nodes"];
    for answer in each_reader(options, input).map(|run| run.object()) {
        let is_right = answer["fen"] == fen || answer["nodes"] == *nodes;
        assert!(is_right, "{options:?} {} gave {answer}, not {fen}", input.escape_ascii());
    }
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        assert!(self.status == Some(0) && self.out.lines().count() == 1, "{self:?}");
        self.objects().remove(0)
    }

    #[track_caller]
    pub fn assert_shows(&self, parts: &[&str]) {
        assert!(self.status == Some(0) && parts.iter().all(|part| self.out.contains(part)), "{parts:?}: {self:#?}");
    }

    #[track_caller]
    pub fn assert_refuses(&self, named: &[&str]) {
        assert!(self.status == Some(2) && named.iter().all(|part| self.err.contains(part)), "{named:?}: {self:?}");
    }
}

pub struct File(NamedTempFile);

impl File {
    pub fn new(text: &str) -> Self {
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        Self(file)
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

/// A text with plain line ends, as other programs would have saved it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    vec![
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ]
}

/// One field of each object in a JSON list.
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|object| object[field].clone()).collect()
}
