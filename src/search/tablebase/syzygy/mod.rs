//! Reads Syzygy tablebases. A missing or damaged file only ever gives no answer, or a wrong one.
//!
//! WDL is a position's result for the side to move. DTZ is its distance in plies to a zeroing move, that is, a capture,
//! pawn move or mate: positive in a win, negative in a loss, and beyond 100 if the fifty-move rule comes first.

mod header;
mod index;
mod material;
mod probe;
mod values;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use self::header::{Metric, TableFile};
use self::material::Material;

/// The largest tables of this format.
const MOST_MEN: usize = 7;

/// A full set has thousands of files, so each stays open only from its first use.
type LazyFile = (PathBuf, OnceCell<Option<TableFile>>);

#[derive(Default)]
pub(super) struct Syzygy {
    files: HashMap<(Metric, Material), LazyFile>,
    most_men: u32,
}

impl Syzygy {
    pub fn open(path: &str) -> (Option<Self>, Vec<String>) {
        let (mut tables, mut messages) = (Self::default(), Vec::new());
        for folder in std::env::split_paths(path) {
            let folder = folder.to_string_lossy();
            if !folder.trim().is_empty()
                && let Err(fault) = tables.add_folder(folder.trim().as_ref(), &mut messages)
            {
                messages.push(format!("the tablebase folder {folder} cannot be read: {fault}"));
            }
        }
        let found = tables.files.keys().filter(|(metric, _)| *metric == Metric::Wdl).count();
        messages.push(match found {
            0 => format!("no tablebase found in {path}"),
            _ => format!("found {found} tablebases for up to {} men", tables.most_men),
        });
        ((found > 0).then_some(tables), messages)
    }

    fn add_folder(&mut self, folder: &Path, messages: &mut Vec<String>) -> std::io::Result<()> {
        let mut paths: Vec<PathBuf> = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            let material = path.file_stem().and_then(|name| Material::from_name(name.to_str()?));
            let Some((metric, material)) = Metric::of(&path).zip(material) else { continue };
            if TableFile::open(&path, metric, material).is_none() {
                messages.push(format!("the tablebase file {} is damaged and is not used", path.display()));
                continue;
            }
            if metric == Metric::Wdl {
                self.most_men = self.most_men.max(material.men());
            }
            self.files.entry((metric, material.unordered())).or_insert((path, OnceCell::new()));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn most_men(&self) -> u32 {
        self.most_men
    }

    fn file(&self, metric: Metric, material: Material) -> Option<&TableFile> {
        let (path, file) = self.files.get(&(metric, material.unordered()))?;
        file.get_or_init(|| TableFile::open(path, metric, material)).as_ref()
    }
}
