//! A folder of labelled families, split into those to learn from and those to test on.

use std::path::{Path, PathBuf};

use super::TrainError;
use super::family::Family;
use super::files::read;

/// A run of families from the middle of each file is held out, which keeps most of their neighbours out of training.
const HELD_OUT_ONE_IN: usize = 200;

pub struct Data(Vec<(PathBuf, Vec<u8>)>);

#[derive(Default)]
pub struct Split<'a> {
    pub learn: Vec<Family<'a>>,
    pub test: Vec<Family<'a>>,
}

impl Data {
    pub fn load(folder: &Path) -> Result<Self, TrainError> {
        let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut paths: Vec<PathBuf> =
            entries.map_err(TrainError::at(folder))?.iter().map(std::fs::DirEntry::path).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "families"));
        paths.sort();
        if paths.is_empty() {
            return Err(TrainError::content(folder, "there is no labelled data here; `train label` makes it"));
        }
        paths.into_iter().map(|path| read(&path).map(|bytes| (path, bytes))).collect::<Result<_, _>>().map(Self)
    }

    pub fn split(&self) -> Result<Split<'_>, TrainError> {
        let mut split = Split::default();
        for (path, bytes) in &self.0 {
            let mut families = Family::all_in(bytes).ok_or_else(|| TrainError::content(path, "the file is damaged"))?;
            let middle = families.len() / 2;
            split.test.extend(families.drain(middle..middle + families.len().div_ceil(HELD_OUT_ONE_IN)));
            split.learn.append(&mut families);
        }
        Ok(split)
    }
}
