//! Reading and writing the pipeline's files, so that a stopped step leaves none half written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::eval::nnue::Network;

/// Why a step of the pipeline stopped.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: {fault}", path.display())]
    Content { path: PathBuf, fault: String },
}

impl TrainError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    pub(super) fn content(path: &Path, fault: impl std::fmt::Display) -> Self {
        Self::Content { path: path.to_owned(), fault: fault.to_string() }
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, TrainError> {
    std::fs::read(path).map_err(TrainError::at(path))
}

pub(super) fn read_network(path: &Path) -> Result<Network, TrainError> {
    Network::from_bytes(&read(path)?).map_err(|fault| TrainError::content(path, fault))
}

pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(TrainError::at(path))
}
