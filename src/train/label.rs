//! Plays a quick game from each starting position with the teacher, and keeps its scores as labels.

use std::path::{Path, PathBuf};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::TrainError;
use super::family::{self, Member};
use super::files::write_whole;
use super::teacher::{Line, MOST_AT_ONCE, Teacher};
use crate::chess::{History, Position};

const GAMES_PER_FILE: usize = 1000;
const LINES_PER_POSITION: usize = 14;
const MOST_PLIES: usize = 300;
/// A game that shuffles for so many plies teaches nothing more.
const MOST_IDLE_PLIES: u32 = 24;
const LARGEST_LABEL: i32 = 3000;
/// How far below the best a move may score and still be chosen now and then, in centipawns.
const TEMPERATURES: [f64; 4] = [2.0, 5.0, 10.0, 25.0];
/// A side that leads by more plays loosely, which keeps most games in the range where judgement matters.
const COMFORTABLE_LEAD: i32 = 250;
const DECIDED_LEAD: i32 = 700;
const CHANCE_TO_END_WHEN_DECIDED: f64 = 0.12;
/// Games in which pieces come back, which gives them material that no plain game has.
const SHARE_WITH_RETURNS: f64 = 0.2;
const CHANCE_OF_RETURN: f64 = 0.6;
const MOST_RETURNS: u32 = 40;

/// What to label, and with what.
pub struct Job<'a> {
    pub starts: &'a [Position],
    pub teacher: &'a Path,
    pub folder: &'a Path,
    pub seed: u64,
}

impl Job<'_> {
    /// The number of files that the whole job writes.
    pub fn files(&self) -> usize {
        self.starts.len().div_ceil(GAMES_PER_FILE)
    }

    fn path(&self, file: usize) -> PathBuf {
        self.folder.join(format!("seed{}-{file:05}.families", self.seed))
    }

    /// Writes one file unless it is there already. Its content depends on the job and its number alone.
    pub fn write(&self, file: usize) -> Result<(), TrainError> {
        if self.path(file).exists() {
            return Ok(());
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(file as u64);
        let starts = self.starts.iter().skip(file * GAMES_PER_FILE).take(GAMES_PER_FILE);
        let bytes = play(self.teacher, starts, &mut random).map_err(TrainError::at(self.teacher))?;
        write_whole(&self.path(file), &bytes)
    }
}

fn play<'a>(
    program: &Path,
    mut starts: impl Iterator<Item = &'a Position>,
    random: &mut ChaCha8Rng,
) -> std::io::Result<Vec<u8>> {
    let mut teacher = Teacher::start(program, LINES_PER_POSITION)?;
    let mut bytes = family::SIGNATURE.to_vec();
    let mut games: Vec<Game> = Vec::new();
    loop {
        games.extend(starts.by_ref().take(MOST_AT_ONCE - games.len()).map(|start| Game::new(start, random)));
        if games.is_empty() {
            return Ok(bytes);
        }
        let positions: Vec<Position> = games.iter().map(|game| *game.history.position()).collect();
        let mut answers = teacher.best_lines(&positions)?.into_iter();
        games.retain_mut(|game| {
            let lines = answers.next().unwrap_or_default();
            let parent = game.history.position();
            let members: Vec<Member> = lines.iter().filter_map(|line| member(parent, line)).collect();
            family::write(&mut bytes, parent, &members);
            game.advance(&lines, random)
        });
    }
}

fn member(parent: &Position, line: &Line) -> Option<Member> {
    // A score of exactly zero is mostly a draw by rule, which the network cannot see.
    let score = line.score.filter(|&score| score != 0 && score.abs() < LARGEST_LABEL && !line.end.is_check())?;
    Member::new(parent, &line.end, if line.end.turn() == parent.turn() { score } else { -score } as i16)
}

struct Game {
    history: History,
    temperature: f64,
    returns_left: u32,
}

impl Game {
    fn new(start: &Position, random: &mut ChaCha8Rng) -> Self {
        Self {
            history: History::new(*start),
            temperature: TEMPERATURES[random.random_range(0..TEMPERATURES.len())],
            returns_left: if random.random_bool(SHARE_WITH_RETURNS) {
                random.random_range(1..=MOST_RETURNS)
            } else {
                0
            },
        }
    }

    /// Plays one of the lines' moves, and tells whether the game goes on.
    fn advance(&mut self, lines: &[Line], random: &mut ChaCha8Rng) -> bool {
        let Some(best) = lines.first().and_then(|line| line.score) else { return false };
        let temperature = self.temperature + f64::from((best - COMFORTABLE_LEAD).max(0)) / 3.0;
        let weight = |line: &Line| line.score.map_or(0.0, |score| (f64::from(score - best) / temperature).exp());
        let Ok(line) = lines.choose_weighted(random, weight) else { return false };
        self.history.push_move(line.first);
        self.maybe_return(random);
        let position = self.history.position();
        let is_given_up = best.abs() > DECIDED_LEAD && random.random_bool(CHANCE_TO_END_WHEN_DECIDED);
        !is_given_up
            && position.halfmoves() < MOST_IDLE_PLIES
            && position.checkers().count() <= 2
            && self.history.steps().len() < MOST_PLIES
            && self.history.outcome().is_none()
    }

    fn maybe_return(&mut self, random: &mut ChaCha8Rng) {
        let position = self.history.position();
        if self.returns_left > 0
            && position.material_lead(position.turn()) >= 0
            && random.random_bool(CHANCE_OF_RETURN)
            && let Some(&placement) = self.history.legal_returns().choose(random)
        {
            self.history.push_return(placement);
            self.returns_left -= 1;
        }
    }
}
