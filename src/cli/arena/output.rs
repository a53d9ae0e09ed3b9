//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::arena::ArenaError;
use crate::cli::{Failure, terminal};

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn write_new(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    if is_standard_output(path) {
        let mut output = BufWriter::new(io::stdout());
        return Ok(write(&mut output).and_then(|()| output.flush())?);
    }
    if path.is_file() {
        return Err(Failure::bad_input(format!("{} exists; name another file", path.display())));
    }
    let buffered = |file: &File| {
        let mut output = BufWriter::new(file);
        write(&mut output).and_then(|()| output.flush())
    };
    let written = if path.exists() {
        // A device or a pipe cannot be replaced by a finished file.
        File::options().write(true).open(path).and_then(|file| buffered(&file))
    } else {
        let folder = path.parent().unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft)).and_then(|draft| {
            remove_on_interrupt(draft.path().to_owned())?;
            buffered(draft.as_file())?;
            draft.as_file().sync_data()?;
            draft.persist_noclobber(path).map(drop).map_err(|error| error.error)
        })
    };
    Ok(written.map_err(|cause| ArenaError::Write { path: path.to_owned(), cause })?)
}

/// Ctrl-C runs no destructor, and would leave the draft behind.
fn remove_on_interrupt(draft: PathBuf) -> io::Result<()> {
    let end = move || {
        // A draft that is gone has become the finished file.
        if std::fs::remove_file(&draft).is_ok() {
            terminal::error("interrupted; nothing was written");
            std::process::exit(1);
        }
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
