//! What a match is played under.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::stats::Sprt;
use super::{Adjudication, Book, Round, Shard};
use crate::adviser::player::Style;
use crate::formats::text::excerpt;
use crate::formats::time::{self, TimeControl};
use crate::game::Deck;
use crate::uci::client::Launch;

pub struct MatchSettings {
    pub engines: [EngineSpec; 2],
    pub options: Vec<EngineOption>,
    /// For the command lines of outside engines.
    pub arguments: Vec<EngineText>,
    /// Their working folders.
    pub folders: Vec<EngineText>,
    pub games: u32,
    pub shard: Shard,
    pub seed: u64,
    pub concurrency: usize,
    pub limit: MatchLimit,
    /// `None` for plain chess.
    pub cards: Option<HouseRules>,
    pub book: Option<Book>,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// How long an outside engine may be silent beyond its limit before it counts as hung.
    pub timeout: Duration,
    /// Judge every held card whenever an attack is allowed, for the statistics alone.
    pub judge_all: bool,
    /// Report each move and card of one game at a time.
    pub watch: bool,
    /// Write the mover's score after each move.
    pub record_scores: bool,
}

pub struct HouseRules {
    pub deck: Deck,
    /// For the first and the second engine.
    pub draws: [u8; 2],
    pub time_trouble: Duration,
}

impl MatchSettings {
    /// The games of this run, in order.
    pub fn rounds(&self) -> impl Iterator<Item = Round> + use<> {
        let shard = self.shard;
        (1..=self.games).map(Round).filter(move |&round| shard.holds(round))
    }

    pub(super) fn options_of(&self, engine: usize) -> impl Iterator<Item = &EngineOption> {
        self.options.iter().filter(move |option| option.engine == engine)
    }

    pub(super) fn program(&self, engine: usize, path: &Path) -> Launch {
        Launch {
            path: path.to_owned(),
            arguments: EngineText::of(&self.arguments, engine).map(Into::into).collect(),
            folder: EngineText::of(&self.folders, engine).last().map(Into::into),
        }
    }

    /// What is allowed, but is probably not what the user wants.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.book.as_ref().map(|book| book.warnings().to_vec()).unwrap_or_default();
        if let Some(book) = self.book.as_ref().filter(|book| book.len() < self.games.div_ceil(2) as usize) {
            warnings.push(format!("the book has too few openings for this match ({}), so they repeat", book.len()));
        }
        if self
            .arguments
            .iter()
            .chain(&self.folders)
            .any(|text| matches!(self.engines[text.engine], EngineSpec::Own(_)))
        {
            warnings.push("--engine-arg and --engine-dir have no effect on self".to_owned());
        }
        if let (MatchLimit::Clock(control), Some(rules)) = (self.limit, &self.cards)
            && control.base + control.increment <= rules.time_trouble + rules.time_trouble / 2
        {
            let share = if control.base <= rules.time_trouble { "every attack" } else { "most attacks" };
            warnings.push(format!(
                "a defender with {} seconds or less may not be attacked, so --tc {control} blocks {share}; \
                 lower that with --time-trouble, for instance to 0",
                time::seconds(rules.time_trouble)
            ));
        }
        warnings
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchLimit {
    Nodes(u64),
    MoveTime(Duration),
    Clock(TimeControl),
}

#[derive(Clone, Debug)]
pub enum EngineSpec {
    Own(Style),
    Outside { path: PathBuf, plays_cards: bool },
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "self" => Ok(Self::Own(Style::Aware)),
            "self:blind" => Ok(Self::Own(Style::Blind)),
            _ if matches!(text, "" | "cards:") || text.starts_with("self:") => {
                Err("an engine is self, self:blind, the path of a UCI engine, or cards:PATH".to_owned())
            }
            _ => {
                let path = text.strip_prefix("cards:");
                Ok(Self::Outside { path: path.unwrap_or(text).into(), plays_cards: path.is_some() })
            }
        }
    }
}

/// `1:TEXT` or `2:TEXT`.
#[derive(Clone, Debug)]
pub struct EngineText {
    /// 0 for the first engine.
    pub engine: usize,
    pub text: String,
}

impl EngineText {
    pub(super) fn of(texts: &[Self], engine: usize) -> impl Iterator<Item = &str> {
        texts.iter().filter(move |each| each.engine == engine).map(|each| each.text.as_str())
    }
}

impl FromStr for EngineText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            Some((number @ ("1" | "2"), text)) => {
                Ok(Self { engine: usize::from(number == "2"), text: text.to_owned() })
            }
            _ => Err(format!("\"{}\" does not start with 1: or 2:, for the first or second engine", excerpt(text))),
        }
    }
}

/// `1:Hash=64`, or `2:Clear Hash` for a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    /// 0 for the first engine.
    pub engine: usize,
    pub name: String,
    pub value: Option<String>,
}

impl FromStr for EngineOption {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (engine, setting) = text.split_once(':').unwrap_or_default();
        let (name, value) = setting.split_once('=').map_or((setting, None), |(name, value)| (name, Some(value)));
        match ["1", "2"].iter().position(|&number| number == engine) {
            Some(engine) if !name.trim().is_empty() && !text.contains(char::is_control) => {
                Ok(Self { engine, name: name.trim().to_owned(), value: value.map(|value| value.trim().to_owned()) })
            }
            _ => Err(format!("\"{}\" is not an option of engine 1 or 2, such as 1:Hash=64", excerpt(text))),
        }
    }
}

impl fmt::Display for EngineOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.engine + 1, self.name)?;
        self.value.iter().try_for_each(|value| write!(formatter, "={value}"))
    }
}
