//! Answers a question about one position, or about each line of a file.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::options::{Format, json_line};
use super::position::{PositionArgs, Subject};
use super::{Failure, stream, terminal};
use crate::formats::positions;
use crate::formats::text::{self, Line, TextError};
use crate::game::SetupError;

/// What a command asks about a position.
pub(super) trait Question: Sync {
    /// What one thread keeps from one position to the next. No answer may depend on those before it.
    type Tools;

    /// Chess960 is for plain chess only.
    fn uses_cards(&self) -> bool {
        true
    }

    fn tools(&self) -> Self::Tools;

    fn answer(&self, tools: &mut Self::Tools, subject: &Subject, format: Format) -> String;
}

pub(super) fn answer_all<Q: Question>(question: &Q, source: &PositionArgs, format: Format) -> Result<(), Failure> {
    if let Some(path) = &source.positions {
        return answer_file(question, source, path, format);
    }
    let subject = source.subject()?;
    admit(question, &subject).map_err(Failure::bad_input)?;
    print(&question.answer(&mut question.tools(), &subject, format))
}

/// Writes to standard output and flushes it, so that the other end of a pipe can converse.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    Ok(output.flush()?)
}

fn admit(question: &impl Question, subject: &Subject) -> Result<(), SetupError> {
    if question.uses_cards() && subject.history.start().needs_chess960() { Err(SetupError::Chess960) } else { Ok(()) }
}

enum Reply {
    Answer { line: usize, text: String, warnings: Vec<String> },
    BadLine { line: usize, error: String },
    BadFile(TextError),
}

fn answer_file<Q: Question>(question: &Q, source: &PositionArgs, path: &Path, format: Format) -> Result<(), Failure> {
    let lines = positions::Reader::new(text::open(path).map_err(Failure::bad_input)?);
    let reply = |tools: &mut Q::Tools, line: Result<Line, TextError>| {
        let Line { number: line, text } = match line {
            Ok(line) => line,
            Err(error) => return unreadable(error),
        };
        let read =
            positions::parse_line_as(&text, source.chess960).map_err(|error| error.to_string()).and_then(|parsed| {
                let subject = source.subject_of(parsed.history, parsed.clock);
                admit(question, &subject).map_err(|error| error.to_string())?;
                let id = parsed.operations.iter().find(|(opcode, _)| opcode == "id").map(|(_, id)| id.as_str());
                let text = with_id(question.answer(tools, &subject, format), id, format);
                Ok(Reply::Answer { line, text, warnings: parsed.warnings })
            });
        read.unwrap_or_else(|error| Reply::BadLine { line, error })
    };
    let mut printer = Printer { path, format, has_answered: false, has_bad_line: false };
    stream::in_order(lines, || question.tools(), reply, |reply| printer.print(reply))?;
    if !printer.has_answered && !printer.has_bad_line {
        terminal::warn(format_args!("{} holds no position", path.display()));
    }
    if printer.has_bad_line { Err(Failure::Reported) } else { Ok(()) }
}

/// An EPD line's `id` is the first field of its answer, or its first line.
fn with_id(answer: String, id: Option<&str>, format: Format) -> String {
    match (id, answer.strip_prefix('{')) {
        (None, _) => answer,
        (Some(id), Some(fields)) if format == Format::Json => {
            format!("{{\"id\":{},{fields}", serde_json::Value::from(id))
        }
        (Some(id), _) => format!("{}\n{answer}", id.replace(char::is_control, " ")),
    }
}

fn unreadable(error: TextError) -> Reply {
    match error.line() {
        Some(line) => Reply::BadLine { line, error: error.to_string() },
        None => Reply::BadFile(error),
    }
}

struct Printer<'a> {
    path: &'a Path,
    format: Format,
    has_answered: bool,
    has_bad_line: bool,
}

impl Printer<'_> {
    fn print(&mut self, reply: Reply) -> Result<(), Failure> {
        let path = self.path.display();
        match reply {
            Reply::Answer { line, mut text, warnings } => {
                for warning in warnings {
                    terminal::warn(format_args!("{path}, line {line}: {warning}"));
                }
                if std::mem::replace(&mut self.has_answered, true) && self.format != Format::Json {
                    text.insert(0, '\n');
                }
                print(&text)
            }
            Reply::BadLine { line, error } => {
                self.has_bad_line = true;
                terminal::error(format_args!("{path}, line {line}: {error}"));
                if self.format == Format::Json { print(&json_line(&BadLine { line, error })) } else { Ok(()) }
            }
            Reply::BadFile(error) => Err(Failure::BadInput(format!("{path}: {error}"))),
        }
    }
}

#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}
