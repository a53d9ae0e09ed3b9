//! Long work on many starting positions, cut into files so that it can be resumed and shared among threads.

use std::path::Path;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::TrainError;
use super::files::write_whole;
use crate::chess::Position;

pub struct Chunks<'a> {
    pub starts: &'a [Position],
    pub per_file: usize,
    pub folder: &'a Path,
    pub extension: &'static str,
    pub seed: u64,
}

impl Chunks<'_> {
    pub fn files(&self) -> usize {
        self.starts.len().div_ceil(self.per_file)
    }

    /// Writes one file unless it is there already. `content` gets that file's own positions and random numbers.
    pub fn write(
        &self,
        file: usize,
        content: impl FnOnce(&[Position], ChaCha8Rng) -> Result<Vec<u8>, TrainError>,
    ) -> Result<(), TrainError> {
        let path = self.folder.join(format!("seed{}-{file:05}.{}", self.seed, self.extension));
        if path.exists() {
            return Ok(());
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(file as u64);
        write_whole(&path, &content(self.starts.chunks(self.per_file).nth(file).unwrap_or_default(), random)?)
    }
}
