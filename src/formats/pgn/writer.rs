//! Writes a game so that no name or comment can change its structure.

use std::fmt;

use super::{GameResult, Notes, PgnGame, tags};
use crate::formats::text::one_line;

const LINE_WIDTH: usize = 79;

impl fmt::Display for PgnGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags.iter() {
            let name = name.replace(|letter| !tags::is_name_letter(letter), "_");
            let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(formatter, "[{name} \"{value}\"]")?;
        }
        if !self.tags.is_empty() {
            writeln!(formatter)?;
        }
        writeln!(formatter, "{}\n", self.movetext())
    }
}

impl PgnGame {
    fn movetext(&self) -> String {
        let mut text = Wrapped::default();
        text.notes(&self.intro);
        let mut interrupted = true;
        for (ply, played) in (self.first_ply()..).zip(&self.moves) {
            let (number, san) = (ply / 2 + 1, &played.text);
            match (ply % 2, interrupted) {
                (0, _) => text.push(&format!("{number}. {san}")),
                (_, true) => text.push(&format!("{number}... {san}")),
                (_, false) => text.push(san),
            }
            text.notes(&played.notes);
            interrupted = !(played.notes.comments.is_empty() && played.notes.variations.is_empty());
        }
        text.push(self.result.unwrap_or(GameResult::Unfinished).as_str());
        text.comments(&self.closing);
        text.text
    }

    /// The plies before the first move, by the `FEN` tag.
    fn first_ply(&self) -> u64 {
        let fields: Vec<&str> = self.tags.get("FEN").unwrap_or_default().split_whitespace().collect();
        let number = fields.get(5).and_then(|field| field.parse::<u32>().ok()).unwrap_or(1).max(1);
        u64::from(number - 1) * 2 + u64::from(fields.get(1) == Some(&"b"))
    }
}

#[derive(Default)]
struct Wrapped {
    text: String,
    line_start: usize,
}

impl Wrapped {
    /// Adds words that stay on one line.
    fn push(&mut self, words: &str) {
        let width = self.text.len() - self.line_start;
        // Other readers take a line that starts with one of these for a tag or an escape.
        if width > 0 && width + 1 + words.len() > LINE_WIDTH && !words.starts_with(['[', '%']) {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if width > 0 {
            self.text.push(' ');
        }
        self.text.push_str(words);
    }

    /// Adds a text that may be broken at any space outside a command.
    fn flow(&mut self, text: &str) {
        let mut in_command = false;
        let may_break = |letter: char| {
            in_command = letter == '[' || (in_command && letter != ']');
            letter == ' ' && !in_command
        };
        for words in text.split(may_break).filter(|words| !words.is_empty()) {
            self.push(words);
        }
    }

    fn notes(&mut self, notes: &Notes) {
        for nag in &notes.nags {
            self.push(&format!("${nag}"));
        }
        self.comments(&notes.comments);
        for variation in &notes.variations {
            self.flow(&format!("({})", one_line(&variation.text)));
            self.comments(&variation.comments);
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.flow(&format!("{{{}}}", as_written(comment)));
        }
    }
}

/// A comment as it is read back: on one line, with single spaces and no braces.
pub fn as_written(comment: &str) -> String {
    one_line(comment).replace('{', "(").replace('}', ")").split_whitespace().collect::<Vec<_>>().join(" ")
}
