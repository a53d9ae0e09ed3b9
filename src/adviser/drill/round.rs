//! Chooses the exercises for one round with a card.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::adviser::exercises::{Entry, entries};
use crate::cards::{CardId, Kind};

/// The hits and near misses of a card's first round, which always saying "true" does not pass, and of a later one.
const FIRST: [usize; 2] = [3, 2];
const LATER: [usize; 2] = [2, 1];

/// The exercises of a learner's round with a card, counted from 0. Each round goes on to harder ones, and then to the same
/// with the colours swapped. It costs no proof.
pub fn round(card: CardId, number: u32, seed: u64) -> Vec<Entry> {
    let (hits, near_misses) = entries(card).into_iter().partition(|entry| entry.verdict.is_valid());
    let mut chosen = Vec::new();
    for (kind, pool) in [hits, near_misses].into_iter().map(with_mirrors).enumerate() {
        let (done, count) = match number.checked_sub(1) {
            None => (0, FIRST[kind]),
            Some(later) => (FIRST[kind] + later as usize % pool.len().max(1) * LATER[kind], LATER[kind]),
        };
        chosen.extend(pool.iter().cycle().skip(done).take(count.min(pool.len())).cloned());
    }
    // The first round opens with its easiest hit. Otherwise the order must not tell hits from near misses.
    let opener = usize::from(number == 0 && chosen.first().is_some_and(|first| !first.is_yes_or_no));
    chosen[opener..].shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    chosen
}

fn with_mirrors(mut pool: Vec<Entry>) -> Vec<Entry> {
    let mirror = |entry: &Entry| Entry {
        history: entry.history.mirrored(),
        side: entry.side.map(|side| !side),
        ..entry.clone()
    };
    match &pool[..] {
        [first, ..] if first.card.kind() == Kind::Past => {}
        // The only hit is the card's picture, which the learner has just seen with its answer.
        [only] => pool = vec![mirror(only), Entry { is_yes_or_no: true, ..only.clone() }],
        all => pool.extend(all.iter().map(mirror).collect::<Vec<_>>()),
    }
    pool
}
