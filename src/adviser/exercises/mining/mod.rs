//! Finds exercises in games and positions.
//!
//! A [`Prospector`] looks through one game for what is [`Wanted`], on any thread. The [`Miner`] keeps the finds, says
//! what is still wanted, and makes the choice.

mod flaws;
mod impatient;
mod likeness;
mod lookalike;
mod prospector;

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::likeness::Picture;
pub use self::prospector::{Find, Prospector, Wanted};
use super::Exercise;
use super::series::{self, STRIDE};
use crate::cards::{CardId, CardSet, Kind};

/// So many finds are gathered for each that is kept. Those that need no proof are cheap.
const CHOICE_WITH_PROOF: usize = 3;
const CHOICE_WITHOUT: usize = 12;
/// Even a short series is chosen as if it had so many hits, and as many near misses.
const LEAST_SHARE: usize = 8;
/// A card may have no near misses. Once it has its hits, they are sought as long again, and in so many positions at least.
const PATIENCE: usize = 20_000;
/// How far the seed may outweigh a flaw.
const CHANCE: f32 = 1.5;

pub struct Miner {
    shelves: Vec<Shelf>,
    count: usize,
    positions: usize,
}

/// What has been found for one card.
struct Shelf {
    card: CardId,
    hits: Pile,
    near_misses: Pile,
    /// How many positions it took to find enough hits.
    hits_took: usize,
}

struct Pile {
    finds: Vec<Find>,
    seen: HashSet<u64>,
    room: usize,
}

impl Miner {
    /// For `count` exercises in all. Cards that the referee cannot judge get none.
    pub fn new(cards: &[CardId], count: usize) -> Self {
        let judged: Vec<CardId> = cards.iter().copied().filter(|card| card.is_judged()).collect();
        let share = count.div_ceil(judged.len().max(1));
        let shelf = |card: CardId| {
            let choice = if card.kind() == Kind::Could { CHOICE_WITH_PROOF } else { CHOICE_WITHOUT };
            let pile = |kept: usize| Pile {
                finds: Vec::new(),
                seen: HashSet::new(),
                room: kept.max(LEAST_SHARE).saturating_mul(choice),
            };
            Shelf { card, hits: pile(share - share / STRIDE), near_misses: pile(share / STRIDE), hits_took: 0 }
        };
        Self { shelves: judged.into_iter().map(shelf).collect(), count, positions: 0 }
    }

    /// What is still worth looking for; none once there is enough to choose from.
    pub fn wanted(&self) -> Option<Wanted> {
        let cards = |lacks: &dyn Fn(&Shelf) -> bool| -> CardSet {
            self.shelves.iter().filter(|shelf| lacks(shelf)).map(|shelf| shelf.card).collect()
        };
        let has_hope = |shelf: &Shelf| self.positions < PATIENCE.max(2 * shelf.hits_took);
        let hits = cards(&|shelf| shelf.hits.has_room());
        let near_misses = cards(&|shelf| shelf.near_misses.has_room() && has_hope(shelf));
        (!hits.union(near_misses).is_empty()).then_some(Wanted { hits, near_misses })
    }

    /// Takes what was found in one game of so many positions.
    pub fn add(&mut self, finds: Vec<Find>, positions: usize) {
        self.positions += positions;
        for shelf in self.shelves.iter_mut().filter(|shelf| shelf.hits.has_room()) {
            shelf.hits_took = self.positions;
        }
        for find in finds {
            if let Some(shelf) = self.shelves.iter_mut().find(|shelf| shelf.card == find.exercise.card) {
                let pile = if find.exercise.is_hit() { &mut shelf.hits } else { &mut shelf.near_misses };
                if pile.seen.insert(find.exercise.position().key()) {
                    pile.finds.push(find);
                }
            }
        }
    }

    /// The best finds, shared evenly among the cards, from easy to hard.
    pub fn finish(self, seed: u64) -> Vec<Exercise> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let cards: Vec<CardId> = self.shelves.iter().map(|shelf| shelf.card).collect();
        let ranked =
            |shelf: Shelf| [shelf.hits, shelf.near_misses].map(|pile| pile.best(self.count, &mut random)).into();
        let lists = self.shelves.into_iter().map(ranked).collect();
        let mut rest: Vec<Exercise> = series::in_turns(lists, self.count).take(self.count).collect();
        let mut chosen = Vec::new();
        for card in cards {
            let mut own: Vec<Exercise> = rest.extract_if(.., |exercise| exercise.card == card).collect();
            series::arrange(&mut own);
            chosen.append(&mut own);
        }
        series::easy_first(&mut chosen);
        chosen
    }
}

impl Pile {
    fn has_room(&self) -> bool {
        self.finds.len() < self.room
    }

    /// Each next one has the fewest flaws, where looking like those before it is a flaw too.
    fn best(self, count: usize, random: &mut impl Rng) -> Vec<Exercise> {
        let weighed = |Find { exercise, flaws }| {
            (flaws as f32 + CHANCE * random.random::<f32>(), Picture::of(&exercise), exercise)
        };
        let mut left: Vec<_> = self.finds.into_iter().map(weighed).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count
            && let Some(best) = (0..left.len()).min_by(|&one, &other| left[one].0.total_cmp(&left[other].0))
        {
            let (_, picture, exercise) = left.swap_remove(best);
            for (cost, other, _) in &mut left {
                *cost += picture.likeness(other);
            }
            chosen.push(exercise);
        }
        chosen
    }
}
