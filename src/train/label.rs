//! Plays a quick game from each starting position, and keeps the teacher's scores of some of its positions as labels.

use std::path::Path;

use super::TrainError;
use super::chunks::Chunks;
use super::family::{self, Member};
use super::playout::{self, MOST_PLIES_AHEAD, MOVES_PER_QUESTION, Question};
use super::teacher::{Line, MOST_AT_ONCE, Teacher};
use crate::chess::Position;
use crate::cpu::AnyTier;
use crate::eval::nnue::{Accumulators, Network};
use crate::with_tier;

const GAMES_PER_FILE: usize = 5000;
const LARGEST_LABEL: i32 = 3000;

/// What to label, and with what.
pub struct Job<'a> {
    pub starts: &'a [Position],
    pub teacher: &'a Path,
    pub folder: &'a Path,
    pub seed: u64,
}

impl Job<'_> {
    fn chunks(&self) -> Chunks<'_> {
        Chunks {
            starts: self.starts,
            per_file: GAMES_PER_FILE,
            folder: self.folder,
            extension: "families",
            seed: self.seed,
        }
    }

    /// The number of files that the whole job writes.
    pub fn files(&self) -> usize {
        self.chunks().files()
    }

    /// Writes one file unless it is there already. Its content depends on the job, its number and the network alone.
    pub fn write(&self, file: usize) -> Result<(), TrainError> {
        self.chunks().write(file, |starts, mut random| {
            let mut network = Accumulators::new(Network::built_in(), &Position::start(), MOST_PLIES_AHEAD);
            let questions = starts.iter().flat_map(|start| {
                with_tier!(AnyTier::best(), |tier| playout::questions(tier, &mut network, start, &mut random))
            });
            ask(self.teacher, questions).map_err(TrainError::at(self.teacher))
        })
    }
}

fn ask(program: &Path, mut questions: impl Iterator<Item = Question>) -> std::io::Result<Vec<u8>> {
    let mut teacher = Teacher::start(program, MOVES_PER_QUESTION)?;
    let mut bytes = family::SIGNATURE.to_vec();
    loop {
        let some: Vec<Question> = questions.by_ref().take(MOST_AT_ONCE).collect();
        if some.is_empty() {
            return Ok(bytes);
        }
        for (Question { position, .. }, lines) in some.iter().zip(teacher.answer(&some)?) {
            let members: Vec<Member> = lines.iter().filter_map(|line| member(position, line)).collect();
            family::write(&mut bytes, position, &members);
        }
    }
}

fn member(parent: &Position, line: &Line) -> Option<Member> {
    // A score of exactly zero is mostly a draw by rule, which the network cannot see. And Stockfish cuts a line short
    // where its hash table knows the rest, so the end may still have a capture that the score counts.
    let score =
        line.score.filter(|&score| score != 0 && score.abs() < LARGEST_LABEL && playout::is_quiet(&line.end))?;
    Member::new(parent, &line.end, if line.end.turn() == parent.turn() { score } else { -score } as i16)
}
