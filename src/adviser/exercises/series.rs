//! Puts exercises together for one sitting.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Exercise, entries};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, Verdict};

/// Which of one card's exercises are asked as "is that true?": the near misses and every third hit. Were it only the
/// near misses, the question would be its own answer.
pub fn vary_tasks(verdicts: impl Iterator<Item = Verdict>) -> Vec<bool> {
    let mut hits = 0;
    let is_yes_or_no = |verdict: Verdict| {
        hits += usize::from(verdict.is_valid());
        !verdict.is_valid() || hits % 3 == 2
    };
    verdicts.map(is_yes_or_no).collect()
}

/// At most `count` built-in exercises, shared evenly among the cards, from easy to hard.
pub fn from_built_in(referee: &mut Referee, cards: &[CardId], count: usize, seed: u64) -> Vec<Exercise> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = Vec::new();
    for &card in cards {
        let mut own: Vec<_> = entries(card).into_iter().enumerate().collect();
        own.shuffle(&mut random);
        drawn.extend(own.into_iter().enumerate());
    }
    drawn.sort_by_key(|&(round, _)| round);
    let judged = drawn.into_iter().filter_map(|(_, (place, entry))| Some((place, entry.exercise(referee)?)));
    let mut chosen: Vec<_> = judged.take(count).collect();
    chosen.sort_by_key(|&(place, _)| place);
    chosen.into_iter().map(|(_, exercise)| exercise).collect()
}
