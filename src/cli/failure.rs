//! Why a command failed, and the exit status that follows.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use super::terminal;

const EXIT_OTHER: u8 = 1;
const EXIT_BAD_INPUT: u8 = 2;

/// Why a command did not answer in full.
#[derive(Debug)]
pub enum Failure {
    /// The user's arguments or files are at fault.
    BadInput(String),
    /// Some of the input was bad, and each fault has been reported where it was met.
    Reported,
    /// Whoever read the output has gone, as `head` does. That is nobody's fault.
    ClosedPipe,
    /// Anything else.
    Other(String),
}

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// Tells the user, and gives the exit status.
    pub(super) fn report(self) -> ExitCode {
        match self {
            Self::BadInput(message) => {
                terminal::error(message);
                ExitCode::from(EXIT_BAD_INPUT)
            }
            Self::Reported => ExitCode::from(EXIT_BAD_INPUT),
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Other(message) => {
                terminal::error(message);
                ExitCode::from(EXIT_OTHER)
            }
        }
    }
}

/// For writing output. A file that cannot be read is bad input, and its message names the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::other(error),
        }
    }
}
