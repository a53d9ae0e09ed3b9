//! The options that a GUI can set.

use std::path::Path;
use std::time::Duration;

use vampirc_uci::UciOptionConfig;

use crate::cards::CardId;
use crate::game::Deck;
use crate::search::{DEFAULT_ELO, DEFAULT_HASH, DEFAULT_MOVE_OVERHEAD, MAX_ELO, MAX_HASH, MAX_THREADS, MIN_ELO};

/// A whole-number option's default and range.
struct Spin {
    default: i64,
    min: i64,
    max: i64,
}

const HASH_MB: Spin = Spin { default: DEFAULT_HASH as i64, min: 1, max: MAX_HASH as i64 };
const THREADS: Spin = Spin { default: 1, min: 1, max: MAX_THREADS as i64 };
const MULTI_PV: Spin = Spin { default: 1, min: 1, max: 256 };
const MOVE_OVERHEAD_MS: Spin = Spin { default: DEFAULT_MOVE_OVERHEAD.as_millis() as i64, min: 0, max: 5000 };
const ELO: Spin = Spin { default: DEFAULT_ELO as i64, min: MIN_ELO as i64, max: MAX_ELO as i64 };

/// An option with its new value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Setting {
    Hash(usize),
    Threads(usize),
    ClearHash,
    MultiPv(usize),
    /// Only says that the GUI may send `go ponder`.
    Ponder,
    MoveOverhead(Duration),
    Chess960(bool),
    ShowWdl(bool),
    LimitStrength(bool),
    Elo(u32),
    SyzygyPath(String),
    Deck(Box<Deck>),
    CardHand(Vec<CardId>),
    CardHints(bool),
}

enum Kind {
    Spin(Spin, fn(i64) -> Setting),
    Check(fn(bool) -> Setting),
    Text(fn(&str, &Deck) -> Result<Setting, String>),
    Button(Setting),
}

const OPTIONS: &[(&str, Kind)] = &[
    ("Hash", Kind::Spin(HASH_MB, |size| Setting::Hash(size as usize))),
    ("Threads", Kind::Spin(THREADS, |count| Setting::Threads(count as usize))),
    ("Clear Hash", Kind::Button(Setting::ClearHash)),
    ("MultiPV", Kind::Spin(MULTI_PV, |count| Setting::MultiPv(count as usize))),
    ("Ponder", Kind::Check(|_| Setting::Ponder)),
    ("Move Overhead", Kind::Spin(MOVE_OVERHEAD_MS, |ms| Setting::MoveOverhead(Duration::from_millis(ms as u64)))),
    ("UCI_Chess960", Kind::Check(Setting::Chess960)),
    ("UCI_ShowWDL", Kind::Check(Setting::ShowWdl)),
    ("UCI_LimitStrength", Kind::Check(Setting::LimitStrength)),
    ("UCI_Elo", Kind::Spin(ELO, |elo| Setting::Elo(elo as u32))),
    ("SyzygyPath", Kind::Text(|path, _| Ok(Setting::SyzygyPath(path.to_owned())))),
    ("DeckFile", Kind::Text(|path, _| read_deck(path))),
    (
        "CardHand",
        Kind::Text(|list, deck| deck.find_all(list).map(Setting::CardHand).map_err(|error| error.to_string())),
    ),
    ("CardHints", Kind::Check(Setting::CardHints)),
];

fn read_deck(path: &str) -> Result<Setting, String> {
    let deck = match path {
        "" => Deck::full(),
        "-" => return Err("standard input carries the protocol; name a file".to_owned()),
        _ => Deck::load(Path::new(path)).map_err(|error| error.to_string())?,
    };
    Ok(Setting::Deck(Box::new(deck)))
}

/// The options as the answer to `uci` lists them.
pub(super) fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    OPTIONS.iter().map(|(name, kind)| {
        let name = (*name).to_owned();
        match kind {
            Kind::Spin(Spin { default, min, max }, _) => {
                UciOptionConfig::Spin { name, default: Some(*default), min: Some(*min), max: Some(*max) }
            }
            Kind::Check(_) => UciOptionConfig::Check { name, default: Some(false) },
            Kind::Text(_) => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
            Kind::Button(_) => UciOptionConfig::Button { name },
        }
    })
}

impl Setting {
    /// A number out of range is brought into it, with a remark.
    pub fn parse(name: &str, value: &str, deck: &Deck, remark: impl FnOnce(String)) -> Result<Self, String> {
        let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, kind) = known.ok_or_else(|| format!("there is no option {name}"))?;
        match kind {
            Kind::Spin(Spin { min, max, .. }, setting) => {
                let asked: i64 = value.parse().map_err(|_| format!("{name} takes {min} to {max}, not \"{value}\""))?;
                let taken = asked.clamp(*min, *max);
                if taken != asked {
                    remark(format!("{name} takes {min} to {max}; using {taken}, not {asked}"));
                }
                Ok(setting(taken))
            }
            Kind::Check(setting) => {
                let switch = value.to_ascii_lowercase().parse();
                switch.map(setting).map_err(|_| format!("{name} takes true or false, not \"{value}\""))
            }
            Kind::Text(setting) => setting(value, deck).map_err(|fault| format!("{name}: {fault}")),
            Kind::Button(setting) => Ok(setting.clone()),
        }
    }
}
