//! An answer for people, built line by line.

use std::fmt::Display;

use super::board::Diagram;
use super::terminal::{BAD, BOLD, DIM, DOUBTFUL, GOOD, Paint};
use crate::adviser::report;
use crate::cards::{Claim, Verdict};
use crate::chess::{History, san};
use crate::game::{Blocked, Deck};

pub(super) struct Page {
    text: String,
    paint: Paint,
}

impl Page {
    pub fn new(paint: Paint) -> Self {
        Self { text: String::new(), paint }
    }

    pub fn line(&mut self, text: impl Display) {
        self.text += text.to_string().trim_end();
        self.text.push('\n');
    }

    /// Starts a new paragraph.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, text: impl Display) {
        self.gap();
        self.line(self.bold(text));
    }

    pub fn bold(&self, text: impl Display) -> String {
        self.paint.styled(BOLD, text)
    }

    pub fn dim(&self, text: impl Display) -> String {
        self.paint.styled(DIM, text)
    }

    pub fn verdict(&self, verdict: Verdict) -> String {
        let style = match verdict {
            Verdict::Valid => GOOD,
            Verdict::Unclear => DOUBTFUL,
            Verdict::Invalid => BAD,
        };
        self.paint.styled(style, verdict)
    }

    pub fn diagram(&mut self, indent: &str, diagram: Diagram) {
        diagram.draw(self.paint).lines().for_each(|row| self.line(format_args!("{indent}{row}")));
    }

    /// The board, whose turn it is, and the FEN.
    pub fn board(&mut self, history: &History, diagram: Diagram) {
        let position = history.position();
        let state = match history.outcome() {
            Some(outcome) => format!("Game over: {outcome}"),
            None if position.is_check() => format!("{} to move, in check", position.turn()),
            None => format!("{} to move", position.turn()),
        };
        self.gap();
        self.text += &diagram.draw(self.paint);
        self.line(format_args!("{state}  {}", self.dim(position)));
        self.gap();
    }

    /// What to say for a claim, unless it is a near miss; then its reason and its line.
    pub fn claim(&mut self, indent: &str, claim: &Claim, deck: &Deck) {
        if claim.verdict != Verdict::Invalid {
            self.line(format_args!("{indent}\"{}\"", report::phrase(claim, deck)));
        }
        let reason = claim.reason();
        self.line(format_args!("{indent}{reason}"));
        if !claim.line.is_empty() {
            self.line(format_args!("{indent}{} {}", self.dim("Line:"), san::line(&claim.line_start(), &claim.line)));
        }
        for variation in claim.variations.iter().filter(|variation| !reason.contains(&variation.about)) {
            self.line(format_args!("{indent}{} {}", self.dim("Also:"), variation.about));
        }
    }

    pub fn attack(&mut self, history: &History, blocked: Blocked) {
        let attacker = !history.position().turn();
        self.gap();
        if blocked.is_empty() {
            self.line(format_args!("{attacker} may attack."));
        } else {
            self.line(format_args!("{attacker} may not attack: {}.", blocked.reason()));
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.text.trim_end())
    }
}
