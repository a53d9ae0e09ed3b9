//! Which tables a list of folders holds, and which of them are damaged.

use std::path::{Path, PathBuf};

use super::layout::{self, Kind};
use super::material::Material;

/// The largest tables that the prober knows.
const MOST_MEN: u32 = 7;

#[derive(Default)]
pub(super) struct Survey {
    /// The number of men in each sound table of results.
    pub sizes: Vec<u32>,
    pub damaged: Vec<Material>,
    pub messages: Vec<String>,
}

impl Survey {
    pub fn of(path: &str) -> Self {
        let mut survey = Self::default();
        std::env::split_paths(path).for_each(|folder| survey.inspect(&folder));
        survey
    }

    fn inspect(&mut self, folder: &Path) {
        let mut files: Vec<PathBuf> = match std::fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(fault) => {
                return self
                    .messages
                    .push(format!("the tablebase folder {} cannot be read: {fault}", folder.display()));
            }
        };
        files.sort();
        for file in files {
            let material = file.file_stem().and_then(|name| Material::from_name(name.to_str()?));
            let (Some(kind), Some(material)) = (Kind::of(&file), material.filter(|table| table.men() <= MOST_MEN))
            else {
                continue;
            };
            if layout::is_sound(&file, kind, material) {
                self.sizes.extend((kind == Kind::Results).then_some(material.men()));
            } else {
                self.damaged.push(material);
                self.messages.push(format!("the tablebase file {} is damaged and is not used", file.display()));
            }
        }
    }
}
