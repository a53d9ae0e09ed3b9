//! Why a match cannot start or go on.

use std::io;
use std::path::PathBuf;

use crate::formats::text::OpenError;

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("engine {engine}: {fault}")]
    Engine { engine: String, fault: String },
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{}: {fault}", path.display())]
    Input { path: PathBuf, fault: String },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot start the match's threads: {0}")]
    Threads(String),
    #[error("the match was interrupted")]
    Interrupted,
}

impl ArenaError {
    pub(super) fn input(path: impl Into<PathBuf>, fault: impl std::fmt::Display) -> Self {
        Self::Input { path: path.into(), fault: fault.to_string() }
    }

    /// Whether the user's arguments or files are at fault.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Engine { .. } | Self::Open(_) | Self::Input { .. } => true,
            Self::Write { cause, .. } => matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::IsADirectory),
            Self::Threads(_) | Self::Interrupted => false,
        }
    }
}
