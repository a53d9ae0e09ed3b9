//! The options that a GUI can set.

use std::path::Path;
use std::time::Duration;

use vampirc_uci::UciOptionConfig;

use crate::adviser::player::{DEFAULT_ELO, MAX_ELO, MAX_SEED, MIN_ELO};
use crate::cards::{CardId, words};
use crate::chess::Color;
use crate::game::Deck;
use crate::search::{DEFAULT_HASH, DEFAULT_MOVE_OVERHEAD, MAX_HASH, MAX_THREADS, PARAMETERS, Parameter};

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
const SEED: Spin = Spin { default: 0, min: 0, max: MAX_SEED as i64 };

/// An option with its new value.
#[derive(Clone, Debug)]
pub(super) enum OptionValue {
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
    Parameter(&'static Parameter, i32),
    /// Who holds `CardHand`; none for the side that the engine is asked to move for.
    CardSide(Option<Color>),
    /// 0 for a new one in each game.
    Seed(u32),
}

enum OptionType {
    Spin(Spin, fn(i64) -> OptionValue),
    Check(fn(bool) -> OptionValue),
    Text(fn(&str, &Deck) -> Result<OptionValue, String>),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&str) -> OptionValue),
    Button(OptionValue),
}

const OPTIONS: &[(&str, OptionType)] = &[
    ("Hash", OptionType::Spin(HASH_MB, |size| OptionValue::Hash(size as usize))),
    ("Threads", OptionType::Spin(THREADS, |count| OptionValue::Threads(count as usize))),
    ("Clear Hash", OptionType::Button(OptionValue::ClearHash)),
    ("MultiPV", OptionType::Spin(MULTI_PV, |count| OptionValue::MultiPv(count as usize))),
    ("Ponder", OptionType::Check(|_| OptionValue::Ponder)),
    (
        "Move Overhead",
        OptionType::Spin(MOVE_OVERHEAD_MS, |ms| OptionValue::MoveOverhead(Duration::from_millis(ms as u64))),
    ),
    ("UCI_Chess960", OptionType::Check(OptionValue::Chess960)),
    ("UCI_ShowWDL", OptionType::Check(OptionValue::ShowWdl)),
    ("UCI_LimitStrength", OptionType::Check(OptionValue::LimitStrength)),
    ("UCI_Elo", OptionType::Spin(ELO, |elo| OptionValue::Elo(elo as u32))),
    ("SyzygyPath", OptionType::Text(|path, _| Ok(OptionValue::SyzygyPath(path.to_owned())))),
    ("DeckFile", OptionType::Text(|path, _| read_deck(path))),
    (
        "CardHand",
        OptionType::Text(|list, deck| {
            deck.find_all(list).map(OptionValue::CardHand).map_err(|error| error.to_string())
        }),
    ),
    ("CardHints", OptionType::Check(OptionValue::CardHints)),
    (
        "CardSide",
        OptionType::Combo(&["engine", "white", "black"], |side| OptionValue::CardSide(Color::from_name(side))),
    ),
    ("Seed", OptionType::Spin(SEED, |seed| OptionValue::Seed(seed as u32))),
];

fn read_deck(path: &str) -> Result<OptionValue, String> {
    let deck = match path {
        "" => Deck::full(),
        "-" => return Err("standard input carries the protocol; name a file".to_owned()),
        _ => Deck::load(Path::new(path)).map_err(|error| error.to_string())?,
    };
    Ok(OptionValue::Deck(Box::new(deck)))
}

/// The options as the answer to `uci` lists them.
pub(super) fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    let tunable = PARAMETERS.iter().filter(|_| cfg!(feature = "tune")).map(|parameter| UciOptionConfig::Spin {
        name: parameter.name.to_owned(),
        default: Some(parameter.default(false).into()),
        min: Some((*parameter.range.start()).into()),
        max: Some((*parameter.range.end()).into()),
    });
    let usual = OPTIONS.iter().map(|(name, kind)| {
        let name = (*name).to_owned();
        match kind {
            OptionType::Spin(Spin { default, min, max }, _) => {
                UciOptionConfig::Spin { name, default: Some(*default), min: Some(*min), max: Some(*max) }
            }
            OptionType::Check(_) => UciOptionConfig::Check { name, default: Some(false) },
            OptionType::Text(_) => UciOptionConfig::String { name, default: Some("<empty>".to_owned()) },
            OptionType::Combo(choices, _) => {
                let var: Vec<String> = choices.iter().map(|&choice| choice.to_owned()).collect();
                UciOptionConfig::Combo { name, default: var.first().cloned(), var }
            }
            OptionType::Button(_) => UciOptionConfig::Button { name },
        }
    });
    usual.chain(tunable)
}

impl OptionValue {
    /// A number out of range is brought into it, with a remark.
    pub fn parse(name: &str, value: &str, deck: &Deck, remark: impl FnOnce(String)) -> Result<Self, String> {
        if let Some(parameter) = Parameter::named(name) {
            let (min, max) = ((*parameter.range.start()).into(), (*parameter.range.end()).into());
            return within(parameter.name, min, max, value, remark)
                .map(|taken| Self::Parameter(parameter, taken as i32));
        }
        let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, kind) = known.ok_or_else(|| format!("there is no option {name}"))?;
        match kind {
            OptionType::Spin(Spin { min, max, .. }, setting) => within(name, *min, *max, value, remark).map(setting),
            OptionType::Check(setting) => {
                let switch = value.to_ascii_lowercase().parse();
                switch.map(setting).map_err(|_| format!("{name} takes true or false, not \"{value}\""))
            }
            OptionType::Text(setting) => setting(value, deck).map_err(|fault| format!("{name}: {fault}")),
            OptionType::Combo(choices, setting) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                let refusal = || format!("{name} takes {}, not \"{value}\"", words::join(choices, "or"));
                choice.map(|choice| setting(choice)).ok_or_else(refusal)
            }
            OptionType::Button(setting) => Ok(setting.clone()),
        }
    }
}

fn within(name: &str, min: i64, max: i64, value: &str, remark: impl FnOnce(String)) -> Result<i64, String> {
    let asked: i64 = value.parse().map_err(|_| format!("{name} takes {min} to {max}, not \"{value}\""))?;
    let taken = asked.clamp(min, max);
    if taken != asked {
        remark(format!("{name} takes {min} to {max}; using {taken}, not {asked}"));
    }
    Ok(taken)
}
