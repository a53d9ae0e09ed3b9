//! Lists of positions: a FEN or EPD on each line, then optionally `captured LIST`, `clock TIME` and `moves …`.

use std::io::Read;
use std::time::Duration;

use super::text::{Line, Lines, TextError, excerpt};
use super::time::{self, TimeError};
use crate::chess::fen::{self, FenError};
use crate::chess::{Captured, CapturedError, History, Position, StepError};

/// The most moves and returns on one line.
pub const MAX_STEPS: usize = 40_000;

const KEYWORDS: [&str; 3] = ["captured", "clock", "moves"];
/// EPD operations that are known for what they are without their semicolon.
const COMMON_OPCODES: [&str; 10] = ["am", "bm", "c0", "c9", "ce", "dm", "fmvn", "hmvc", "id", "pv"];
const FEN_FIELDS: usize = 4;
const FEN_COUNTERS: usize = 2;
const CLOSERS: [char; 7] = ['"', '\'', '`', '”', '’', ']', ','];

#[derive(Clone, Debug)]
pub struct PositionLine {
    pub history: History,
    /// The defender's remaining time.
    pub clock: Option<Duration>,
    /// EPD operations as opcode and operands, without quotes.
    pub operations: Vec<(String, String)>,
    /// What had to be dropped from the FEN.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Captured(#[from] CapturedError),
    #[error(transparent)]
    Clock(#[from] TimeError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error("\"{0}\" follows the FEN, where only captured, clock, moves or an EPD operation ending in ; may stand")]
    Unknown(String),
    #[error("{0} is given twice")]
    Twice(String),
    #[error("{0} needs a value")]
    NoValue(String),
    #[error("{opcode} is \"{text}\", but must be a whole number")]
    Counter { opcode: &'static str, text: String },
    #[error("the line has more moves than the limit of {MAX_STEPS}")]
    TooManySteps,
}

/// The lines of a stream that are neither blank nor `#` comments.
pub struct Reader<R>(Lines<R>);

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self(Lines::new(source))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_remark = |line: &Line| line.text.trim_start().chars().next().is_none_or(|first| first == '#');
        self.0.find(|line| !line.as_ref().is_ok_and(is_remark))
    }
}

pub fn parse_line(text: &str) -> Result<PositionLine, LineError> {
    let (fen, rest) = text.split_at(fen_end(text));
    let parsed = fen::parse(fen.trim_end_matches(','), false)?;
    let mut operations = operations(rest.trim_start_matches(|c: char| c.is_whitespace() || CLOSERS.contains(&c)))?;
    let position = with_counters(&parsed.position, &operations)?;
    let mut history = match take(&mut operations, "captured")? {
        Some(list) => History::with_captured(position, list.parse::<Captured>()?),
        None => History::new(position),
    };
    let clock = take(&mut operations, "clock")?.map(|text| time::parse(&text)).transpose()?;
    if let Some(moves) = take(&mut operations, "moves")? {
        if crate::chess::movetext::steps(&moves).nth(MAX_STEPS).is_some() {
            return Err(LineError::TooManySteps);
        }
        history.play_text(&moves)?;
    }
    Ok(PositionLine { history, clock, operations, warnings: parsed.warnings })
}

/// Where the FEN ends, with whatever it was pasted in.
fn fen_end(text: &str) -> usize {
    let head = text.split(';').next().unwrap_or(text);
    let offset = |word: &str| word.as_ptr() as usize - head.as_ptr() as usize + word.len();
    let mut words = head.split_whitespace().skip_while(|word| !word.contains('/')).peekable();
    let Some(board) = words.next() else { return head.len() };
    if board.contains(['_', '+', '%']) {
        return offset(board);
    }
    let mut last = board;
    for _ in 1..FEN_FIELDS {
        last = words.next_if(|word| !KEYWORDS.contains(word)).unwrap_or(last);
    }
    for _ in 0..FEN_COUNTERS {
        last = words.next_if(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-')).unwrap_or(last);
    }
    offset(last)
}

/// The next word, semicolon or quoted text, and the rest.
fn next_item(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let end = match text.chars().next()? {
        '#' => return None,
        ';' => 1,
        '"' => text[1..].find('"').map_or(text.len(), |index| index + 2),
        _ => text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len()),
    };
    Some(text.split_at(end))
}

fn operations(mut text: &str) -> Result<Vec<(String, String)>, LineError> {
    let mut operations = Vec::new();
    let mut after_semicolon = false;
    while let Some((opcode, rest)) = next_item(text) {
        text = rest;
        if opcode == ";" {
            after_semicolon = true;
            continue;
        }
        let mut operands = Vec::new();
        while let Some((item, rest)) = next_item(text).filter(|(item, _)| *item != ";" && !KEYWORDS.contains(item)) {
            operands.push(item.trim_matches('"'));
            text = rest;
        }
        // A misspelt keyword must not pass for an operation, or the answer would be about another position.
        let is_operation = after_semicolon || text.trim_start().starts_with(';') || COMMON_OPCODES.contains(&opcode);
        let is_misspelt = |keyword: &&str| strsim::damerau_levenshtein(keyword, &excerpt(opcode).to_lowercase()) <= 1;
        if !KEYWORDS.contains(&opcode) && (!is_operation || KEYWORDS.iter().any(is_misspelt)) {
            return Err(LineError::Unknown(excerpt(opcode)));
        }
        operations.push((opcode.to_owned(), operands.join(" ")));
    }
    Ok(operations)
}

fn take(operations: &mut Vec<(String, String)>, keyword: &str) -> Result<Option<String>, LineError> {
    let mut found = operations.extract_if(.., |(opcode, _)| opcode == keyword).map(|(_, value)| value);
    match (found.next(), found.next()) {
        (_, Some(_)) => Err(LineError::Twice(keyword.to_owned())),
        (Some(value), _) if value.is_empty() && keyword != "moves" => Err(LineError::NoValue(keyword.to_owned())),
        (value, _) => Ok(value),
    }
}

/// Applies the EPD operations that stand for a FEN's counters.
fn with_counters(position: &Position, operations: &[(String, String)]) -> Result<Position, LineError> {
    let counter = |opcode: &'static str| {
        let text = operations.iter().find(|(known, _)| known == opcode).map(|(_, text)| text);
        text.map(|text| text.parse().map_err(|_| LineError::Counter { opcode, text: excerpt(text) })).transpose()
    };
    let (halfmoves, fullmoves) = (counter("hmvc")?, counter("fmvn")?);
    if halfmoves.or(fullmoves).is_none() {
        return Ok(*position);
    }
    let mut setup = position.setup();
    setup.halfmoves = halfmoves.unwrap_or(setup.halfmoves);
    setup.fullmoves = fullmoves.unwrap_or(setup.fullmoves);
    Ok(setup.validate().map_err(FenError::from)?)
}
