//! Lists of positions: a FEN or EPD on each line, then optionally `captured LIST`, `clock TIME` and `moves …`.

use std::io::Read;
use std::time::Duration;

use super::text::{Line, Lines, TextError, excerpt};
use super::time::{self, TimeError};
use crate::chess::fen::{self, FenError};
use crate::chess::{Captured, CapturedError, History, Position, StepError, movetext, san};

/// The most moves and returns on one line.
pub const MAX_STEPS: usize = 40_000;

const KEYWORDS: [&str; 3] = ["captured", "clock", "moves"];
/// EPD operations that are known for what they are without their semicolon.
const COMMON_OPCODES: [&str; 10] = ["am", "bm", "c0", "c9", "ce", "dm", "fmvn", "hmvc", "id", "pv"];
/// EPD operations that name moves of the position, and those that give a line from it. They are not to be played.
const CHOICE_OPCODES: [&str; 4] = ["am", "bm", "pm", "sm"];
const LINE_OPCODES: [&str; 2] = ["pv", "sv"];
/// A pasted FEN with its `captured` and `clock` has no more lines.
const MOST_HEAD_LINES: usize = 4;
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
    /// What had to be dropped from the FEN, and moves that were not played.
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
        self.0.find(|line| !line.as_ref().is_ok_and(is_remark))
    }
}

/// Whether a line is blank or a `#` comment.
pub fn is_remark(line: &Line) -> bool {
    line.text.trim_start().chars().next().is_none_or(|first| first == '#')
}

pub fn parse_line(text: &str) -> Result<PositionLine, LineError> {
    parse_line_as(text, false)
}

/// The line that reads back as this game. A return needs its piece, so with one the captured pieces are listed.
pub fn write_line(history: &History) -> String {
    let (start, steps) = (history.start(), history.steps());
    let has_return = steps.iter().any(|step| step.as_move().is_none());
    let captured = if has_return { format!(" captured {}", history.start_captured()) } else { String::new() };
    let words: Vec<String> = steps.iter().map(ToString::to_string).collect();
    if words.is_empty() { start.to_string() } else { format!("{start}{captured} moves {}", words.join(" ")) }
}

/// With `chess960`, `KQkq` mean the outermost rooks. A pasted text may be wrapped, or have its moves on further lines.
pub fn parse_line_as(text: &str, chess960: bool) -> Result<PositionLine, LineError> {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let unwrapped = |lines: &[&str], rest: &str| {
        let read = |joint| parse_one_line(&(lines.join(joint) + rest), chess960);
        read(" ").or_else(|error| if lines.len() == 2 { read("").map_err(|_| error) } else { Err(error) })
    };
    unwrapped(&lines, "").or_else(|error| {
        let begins_with_move = |line: &str| movetext::steps(line).next().is_some_and(san::looks_like_move);
        let starts_moves = |&at: &usize| begins_with_move(lines[at]) && unwrapped(&lines[..at], "").is_ok();
        let at = (1..lines.len().min(MOST_HEAD_LINES + 1)).find(starts_moves).ok_or(error)?;
        unwrapped(&lines[..at], &format!(" moves {}", lines[at..].join(" ")))
    })
}

/// Where the first word with a whole board starts.
pub fn board_at(text: &str) -> Option<usize> {
    const INNER_RANKS: usize = 6;
    let is_rank =
        |part: &&str| (1..=8).contains(&part.len()) && part.chars().all(|c| "12345678pnbrqkPNBRQK".contains(c));
    // The first and last rank may have other text around them.
    let board = text.split_whitespace().find(|word| word.split('/').filter(is_rank).count() >= INNER_RANKS)?;
    Some(board.as_ptr() as usize - text.as_ptr() as usize)
}

/// Whether a text begins with a board, and so is a position and no game.
pub fn begins_with_board(text: &str) -> bool {
    const LEAST_DIVIDERS: usize = 3;
    let is_tag = |line: &str| line.trim_start().starts_with('[');
    let dividers = |word: &str| word.matches('/').count() + word.to_ascii_lowercase().matches("%2f").count();
    let words = || text.split_whitespace();
    let is_wrapped = fen::board_words(words()) > 1;
    !(is_tag(text) && text.trim().contains('\n'))
        && (is_wrapped || words().take(2).any(|word| dividers(word) >= LEAST_DIVIDERS))
}

fn parse_one_line(text: &str, chess960: bool) -> Result<PositionLine, LineError> {
    let (fen, rest) = text.split_at(fen_end(text));
    let mut parsed = fen::parse(fen.trim_end_matches(','), chess960)?;
    let written = operations(rest.trim_start_matches(|c: char| c.is_whitespace() || CLOSERS.contains(&c)))?;
    let mut operations: Vec<_> = written.iter().map(|each| (each.opcode.to_owned(), each.unquoted())).collect();
    let position = with_counters(&parsed.position, &operations)?;
    let mut history = match take(&mut operations, "captured")? {
        Some(list) => History::with_captured(position, list.parse::<Captured>()?),
        None => History::new(position),
    };
    let clock = take(&mut operations, "clock")?.map(|text| time::parse(&text)).transpose()?;
    if let Some(moves) = take(&mut operations, "moves")? {
        if movetext::steps(&moves).nth(MAX_STEPS).is_some() {
            return Err(LineError::TooManySteps);
        }
        history.play_text(&moves)?;
    }
    parsed.warnings.extend(written.iter().find(|each| each.hides_moves(&history)).map(
        |Operation { opcode, operands }| {
            let text = excerpt(format!("{opcode} {}", operands.join(" ")).trim_end());
            format!("the moves in \"{text}\" are not played; write them all after the word moves, with no ; among them")
        },
    ));
    Ok(PositionLine { history, clock, operations, warnings: parsed.warnings })
}

/// Where the FEN ends, with whatever it was pasted in.
fn fen_end(text: &str) -> usize {
    let head = text.split(';').next().unwrap_or(text);
    let offset = |word: &str| word.as_ptr() as usize - head.as_ptr() as usize + word.len();
    let is_wrapped = fen::board_words(head.split_whitespace()) > 1;
    let mut words = head.split_whitespace().skip_while(|word| !is_wrapped && !word.contains(['/', '%'])).peekable();
    let Some(board) = words.nth(fen::board_words(words.clone()).saturating_sub(1)) else { return head.len() };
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

/// An EPD operation or one of our keywords, as it was written.
struct Operation<'a> {
    opcode: &'a str,
    operands: Vec<&'a str>,
}

impl Operation<'_> {
    fn unquoted(&self) -> String {
        self.operands.iter().map(|operand| operand.trim_matches('"')).collect::<Vec<_>>().join(" ")
    }

    /// Whether it has moves that its writer may expect to be played.
    fn hides_moves(&self, history: &History) -> bool {
        let Self { opcode, operands } = self;
        let has_moves = |text: &str| movetext::steps(text.trim_matches('"')).any(san::looks_like_move);
        let is_quoted = |text: &str| text.len() > 1 && text.starts_with('"') && text.ends_with('"');
        let is_remark = matches!(opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9'] | b"id" | b"eco" | b"nic");
        if KEYWORDS.contains(opcode) {
            false
        } else if CHOICE_OPCODES.contains(opcode) {
            let is_choice =
                |word: &str| [history.start(), history.position()].iter().any(|at| san::parse(at, word).is_ok());
            operands.iter().any(|word| !is_choice(word)) && operands.iter().any(|word| has_moves(word))
        } else if LINE_OPCODES.contains(opcode) {
            movetext::steps(&self.unquoted()).any(|word| !san::looks_like_move(word))
        } else if is_remark && operands.first().is_some_and(|first| is_quoted(first)) {
            operands[1..].iter().any(|word| has_moves(word))
        } else {
            has_moves(opcode) || operands.iter().any(|word| has_moves(word))
        }
    }
}

fn operations(mut text: &str) -> Result<Vec<Operation<'_>>, LineError> {
    let mut operations = Vec::new();
    let mut after_semicolon = false;
    while let Some((opcode, rest)) = next_item(text) {
        text = rest;
        if opcode == ";" {
            after_semicolon = true;
            continue;
        }
        let mut operands = Vec::new();
        let is_operand = |item: &str| item != ";" && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(item));
        while let Some((item, rest)) = next_item(text).filter(|(item, _)| is_operand(item)) {
            operands.push(item);
            text = rest;
        }
        // A misspelt keyword must not pass for an operation, or the answer would be about another position.
        let is_operation = after_semicolon || text.trim_start().starts_with(';') || COMMON_OPCODES.contains(&opcode);
        let is_misspelt = |keyword: &&str| strsim::damerau_levenshtein(keyword, &excerpt(opcode).to_lowercase()) <= 1;
        if !KEYWORDS.contains(&opcode) && (!is_operation || KEYWORDS.iter().any(is_misspelt)) {
            return Err(LineError::Unknown(excerpt(opcode)));
        }
        operations.push(Operation { opcode, operands });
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
