//! The guard in front of vampirc-uci, which panics on some lines and silently shortens others.
//!
//! Each line is normalised before the parser sees it. What the parser's types cannot hold stays text: returns and short
//! FENs in `position`, and the card commands.

use vampirc_uci::{UciMessage, parse_with_unknown};

use super::go::Go;
use super::words::{clauses, first_word};
use crate::formats::text::excerpt;
use crate::search::{BENCH_DEPTH, MAX_DEPTH};

/// What a line asks for.
#[derive(Debug, PartialEq)]
pub enum Request<'a> {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    Position(&'a str),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Cards(&'a str),
    Verdict(&'a str),
    /// To this depth.
    Bench(u32),
    /// A blank line, or a command that needs nothing from this engine.
    Nothing,
    /// A line that cannot be obeyed, and why.
    Refused(String),
}

impl<'a> Request<'a> {
    /// Unknown words before the command are skipped, as the protocol asks.
    pub fn parse(line: &'a str) -> Self {
        let mut rest = line.trim();
        while !rest.is_empty() {
            let (word, arguments) = first_word(rest);
            if let Some(request) = Self::command(&word.to_ascii_lowercase(), arguments) {
                return request;
            }
            rest = arguments;
        }
        match first_word(line).0 {
            // A GUI sends these to find out which protocol an engine speaks.
            "" | "xboard" | "protover" => Self::Nothing,
            word => Self::Refused(format!("unknown command {}", excerpt(word))),
        }
    }

    fn command(word: &str, arguments: &'a str) -> Option<Self> {
        Some(match word {
            "uci" | "isready" | "ucinewgame" | "stop" | "ponderhit" | "quit" => Self::standard(word),
            "setoption" => Self::set_option(arguments),
            "position" => Self::Position(arguments),
            "go" => Self::Go(Box::new(Go::parse(arguments))),
            "cards" => Self::Cards(arguments),
            "verdict" => Self::Verdict(arguments),
            "bench" if arguments.is_empty() => Self::Bench(BENCH_DEPTH),
            "bench" => match arguments.parse() {
                Ok(depth @ 1..=MAX_DEPTH) => Self::Bench(depth),
                _ => Self::Refused(format!("bench takes a depth from 1 to {MAX_DEPTH}")),
            },
            "debug" | "register" => Self::Nothing,
            _ => return None,
        })
    }

    fn standard(normalised: &str) -> Self {
        match parse_with_unknown(normalised).pop() {
            Some(UciMessage::Uci) => Self::Uci,
            Some(UciMessage::IsReady) => Self::IsReady,
            Some(UciMessage::UciNewGame) => Self::NewGame,
            Some(UciMessage::Stop) => Self::Stop,
            Some(UciMessage::PonderHit) => Self::PonderHit,
            Some(UciMessage::Quit) => Self::Quit,
            Some(UciMessage::SetOption { name, value }) => Self::SetOption { name, value: value.unwrap_or_default() },
            _ => Self::Refused(format!("cannot read {}", excerpt(normalised))),
        }
    }

    fn set_option(arguments: &str) -> Self {
        let (name, values) = clauses(arguments, &["value"]);
        let mut normalised = format!("setoption {}", name.split_whitespace().collect::<Vec<_>>().join(" "));
        // Only the first `value` is a keyword: a path may hold the word too.
        let value = if values.is_empty() { "" } else { first_word(&arguments.trim()[name.len()..]).1 };
        if !matches!(value, "" | "<empty>") {
            normalised.push_str(" value ");
            normalised.push_str(value);
        }
        Self::standard(&normalised)
    }
}
