//! The games of a match. All that is random in one follows from the seed and its number.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::chess::Color;
use crate::formats::text::excerpt;

/// A game's number, from 1. Games 1 and 2 are the first pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round(pub u32);

impl Round {
    /// Counted from 0.
    pub fn pair(self) -> u32 {
        (self.0 - 1) / 2
    }

    /// Which engine has this colour: 0 for the first, which is White in a pair's first game.
    pub fn engine(self, color: Color) -> usize {
        (self.0 as usize - 1 + color.index()) % 2
    }

    /// The same numbers for both games of a pair.
    pub(super) fn random(self, seed: u64) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(u64::from(self.pair()) + 1);
        random
    }
}

impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A share of the games. Pairs are dealt out in turn, and never split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn holds(self, round: Round) -> bool {
        round.pair() % self.count + 1 == self.index
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok())) {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(format!("\"{}\" is not a share such as 2/4; shares count from 1", excerpt(text))),
        }
    }
}
