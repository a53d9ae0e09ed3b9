//! Refused input.

use std::fmt;

/// Input that was refused. Its text names the cause, for people to read.
///
/// ```
/// let error = "skewr".parse::<cardsharp::Card>().unwrap_err();
/// assert!(error.to_string().contains("skewer"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
