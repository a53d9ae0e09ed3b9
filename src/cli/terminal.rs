//! Messages and colour. Unlike `println!`, nothing here panics when a stream is closed.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};

use crate::formats::text::is_command;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Whether output is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Plain,
    Coloured,
}

impl Paint {
    /// As the terminal, `NO_COLOR` and `CLICOLOR_FORCE` have it.
    pub fn for_stdout() -> Self {
        if anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi { Self::Coloured } else { Self::Plain }
    }

    pub fn styled(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Coloured => format!("{style}{text}{style:#}"),
        }
    }
}

/// Text from a user's file, with control characters spelt out so that it cannot drive the terminal.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Prints `warning: …` to standard error.
pub fn warn(message: impl Display) {
    labelled(DOUBTFUL, "warning:", &message);
}

/// Prints `error: …` to standard error.
pub fn error(message: impl Display) {
    labelled(BAD, "error:", &message);
}

/// Prints a line of progress to standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", escaped(&message.to_string()));
}

fn labelled(style: Style, label: &str, message: &dyn Display) {
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {}", escaped(&message.to_string()));
}
