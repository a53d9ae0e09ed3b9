//! Learns from rated games what people play: `tables/human-moves.bin`.

use std::path::Path;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::TrainError;
use super::files::write_whole;
use crate::adviser::instinct::{Features, HIDDEN, Instinct, LARGEST_WEIGHT, Layer, Situation};
use crate::chess::History;
use crate::formats::{pgn, text};
use crate::game::Game;

/// One game in so many is not learnt from, but measured on.
const HELD_OUT: usize = 20;
const FIRST_RATE: f32 = 0.012;
const FIRST_INPUTS: f32 = 0.05;
const FIRST_OUTPUTS: f32 = 0.5;
/// A move whose predicted chance is this close to the truth teaches too little to pay for the work.
const NEGLIGIBLE: f32 = 0.002;

/// A person's choice.
struct Sample {
    situation: Vec<u16>,
    /// The features of each legal move, one move after the other.
    moves: Vec<u16>,
    count: usize,
    played: usize,
}

/// How well the weights foresee the moves of the games held out.
pub struct Accuracy {
    pub choices: usize,
    /// The share in which the likeliest move was played.
    pub matched: f64,
    /// The mean of the negative logarithm of the played move's chance.
    pub surprise: f64,
}

/// Writes the table. `tell` hears after each epoch how good its rounded weights are.
pub fn learn(
    games: &Path,
    table: &Path,
    epochs: u32,
    seed: u64,
    tell: impl Fn(u32, Accuracy),
) -> Result<(), TrainError> {
    let (mut lessons, held_out) = load(games)?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut row = |most: f32| -> Layer { std::array::from_fn(|_| random.random_range(-most..most)) };
    let inputs = (0..Features::kinds()).map(|_| row(FIRST_INPUTS)).collect();
    let mut instinct = Instinct { inputs, output: row(FIRST_OUTPUTS) };
    let steps = lessons.len() as f32 * epochs as f32;
    for epoch in 0..epochs {
        lessons.shuffle(&mut random);
        for (step, sample) in (epoch as usize * lessons.len()..).zip(&lessons) {
            sample.teach(&mut instinct, FIRST_RATE * (1.0 - step as f32 / steps));
        }
        let rounded = Instinct::from_bytes(&instinct.to_bytes()).expect("there is a row for each feature");
        tell(epoch + 1, accuracy(&rounded, &held_out));
    }
    write_whole(table, &instinct.to_bytes())
}

/// The choices to learn from, and those held out.
fn load(path: &Path) -> Result<(Vec<Sample>, Vec<Sample>), TrainError> {
    let (mut lessons, mut held_out) = (Vec::new(), Vec::new());
    for record in pgn::Reader::new(text::open(path).map_err(|fault| TrainError::content(path, fault))?) {
        let record = record.map_err(|fault| TrainError::content(path, fault))?;
        let game = Game::from_pgn(&record).map_err(|fault| TrainError::content(path, fault))?;
        if !game.has_cards() {
            (if record.number % HELD_OUT == 0 { &mut held_out } else { &mut lessons }).extend(choices(&game));
        }
    }
    if lessons.is_empty() {
        return Err(TrainError::content(path, "there is no game of plain chess with a WhiteElo or BlackElo here"));
    }
    Ok((lessons, held_out))
}

fn choices(game: &Game) -> Vec<Sample> {
    let (mut history, mut samples) = (History::new(*game.history().start()), Vec::new());
    for (position, mv) in game.history().moves() {
        let legal = position.legal_moves();
        let rating = game.tags().get(&format!("{}Elo", position.turn())).and_then(|elo| elo.parse().ok());
        if let Some((elo, played)) = rating.zip(legal.iter().position(|&each| each == mv)).filter(|_| legal.len() > 1) {
            let situation = Situation::new(&history, elo);
            let mut moves = Vec::new();
            legal.iter().for_each(|&mv| moves.extend_from_slice(situation.features_of(mv).list()));
            moves.shrink_to_fit();
            samples.push(Sample { situation: situation.features().to_vec(), moves, count: legal.len(), played });
        }
        history.push_move(mv);
    }
    samples
}

impl Sample {
    fn each_move(&self) -> impl Iterator<Item = &[u16]> {
        self.moves.chunks(self.moves.len() / self.count)
    }

    /// Each move's hidden layer, and its chance to be played.
    fn predict(&self, instinct: &Instinct) -> (Vec<Layer>, Vec<f32>) {
        let shared = instinct.sum([0.0; HIDDEN], &self.situation);
        let layers: Vec<Layer> = self.each_move().map(|features| instinct.sum(shared, features)).collect();
        let appeals: Vec<f32> = layers.iter().map(|layer| instinct.appeal(layer)).collect();
        let most = appeals.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = appeals.iter().map(|appeal| (appeal - most).exp()).collect();
        let total: f32 = odds.iter().sum();
        (layers, odds.iter().map(|odds| odds / total).collect())
    }

    /// One step of gradient descent on the surprise.
    fn teach(&self, instinct: &mut Instinct, rate: f32) {
        let (layers, chances) = self.predict(instinct);
        let (mut for_situation, mut for_output) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for (index, (features, layer)) in self.each_move().zip(&layers).enumerate() {
            let error = f32::from(index == self.played) - chances[index];
            if error.abs() < NEGLIGIBLE {
                continue;
            }
            let change: Layer =
                std::array::from_fn(|unit| f32::from(layer[unit] > 0.0) * rate * error * instinct.output[unit]);
            for &feature in features {
                shift(&mut instinct.inputs[usize::from(feature)], &change);
            }
            shift(&mut for_situation, &change);
            shift(&mut for_output, &layer.map(|unit| rate * error * unit.max(0.0)));
        }
        self.situation.iter().for_each(|&feature| shift(&mut instinct.inputs[usize::from(feature)], &for_situation));
        shift(&mut instinct.output, &for_output);
    }
}

fn shift(weights: &mut Layer, change: &Layer) {
    for (weight, change) in weights.iter_mut().zip(change) {
        *weight = (*weight + change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}

fn accuracy(instinct: &Instinct, samples: &[Sample]) -> Accuracy {
    let (mut matched, mut surprise) = (0.0, 0.0);
    for sample in samples {
        let chances = sample.predict(instinct).1;
        matched += f64::from(chances.iter().all(|&chance| chance <= chances[sample.played]));
        surprise -= f64::from(chances[sample.played].ln());
    }
    let all = samples.len().max(1) as f64;
    Accuracy { choices: samples.len(), matched: matched / all, surprise: surprise / all }
}
