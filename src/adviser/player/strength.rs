//! How well a player plays. Every setting of limited strength is here; `scripts/measure_levels.py` measures them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::game::View;

pub const MIN_ELO: u32 = 400;
pub const DEFAULT_ELO: u32 = 1500;
pub const MAX_ELO: u32 = 3000;
/// The most that the option `Seed` takes, since GUIs keep it in 32 bits with a sign.
pub const MAX_SEED: u32 = i32::MAX as u32;

/// The fields of [`MoveSkill`] by rating. Other ratings lie between the rows.
#[rustfmt::skip]
const MOVES: [(u32, [f64; 7]); 8] = [
    //         whim  lapses  candidates      nodes  blindness  habit  plans
    (MIN_ELO, [ 1.0,    0.6,        1.0,      30.0,       0.5, 400.0,   0.0]),
    (800,     [0.64,   0.26,       1.56,      38.0,      0.35, 365.0,   0.0]),
    (1200,    [0.45,   0.07,        2.8,     100.0,       0.2, 250.0,   0.0]),
    (1500,    [ 0.4,   0.04,        3.3,     200.0,      0.13, 185.0,   0.0]),
    (1600,    [ 0.4,   0.01,        5.4,     600.0,     0.062, 104.0,   0.0]),
    (2000,    [ 0.4,    0.0,       13.0,    5500.0,     0.009,  23.0,   0.0]),
    (2400,    [ 0.4,    0.0,       25.0,  23_000.0,    0.0024,   9.0,   0.4]),
    (MAX_ELO, [ 0.4,    0.0,       64.0, 100_000.0,       0.0,   0.0,   1.0]),
];

/// The fields of [`CardSkill`] by rating.
#[rustfmt::skip]
const CARDS: [(u32, [f64; 4]); 6] = [
    //         knowledge  looks  slips  cunning
    (MIN_ELO, [      0.7,   0.3,  0.22,     0.0]),
    (800,     [      0.9,  0.43,   0.1,    0.12]),
    (1200,    [      1.2,   0.6,  0.05,     0.3]),
    (1600,    [      1.5,   0.8,  0.02,     0.7]),
    (2000,    [      1.7,  0.85, 0.005,     0.8]),
    (MAX_ELO, [      2.5,   1.0,   0.0,     1.0]),
];

/// A player's strength, and the seed of its mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    /// It counts only while `is_limited`.
    pub elo: u32,
    pub is_limited: bool,
    /// With the same seed, a limited player makes the same decisions in the same game.
    pub seed: u64,
}

impl Default for Strength {
    fn default() -> Self {
        Self::new(None, 0)
    }
}

impl Strength {
    /// Full strength without a rating.
    pub fn new(elo: Option<u32>, seed: u64) -> Self {
        Self { elo: elo.unwrap_or(DEFAULT_ELO), is_limited: elo.is_some(), seed }
    }

    /// The rating to play at; none for full strength.
    pub fn limit(self) -> Option<u32> {
        self.is_limited.then_some(self.elo)
    }

    /// Random numbers for one decision. They follow from the seed and the view alone, not from earlier decisions.
    pub(super) fn dice(self, view: &View, purpose: Dice) -> ChaCha8Rng {
        let position = view.history.position();
        let count = u64::from(position.fullmoves()) << 16 | view.spent.len() as u64;
        self.dice_from([position.key(), count], purpose)
    }

    /// Random numbers that are the same all through a game.
    pub(super) fn dice_from(self, [first, second]: [u64; 2], purpose: Dice) -> ChaCha8Rng {
        let words = [self.seed, first, second, purpose as u64].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(std::array::from_fn(|byte| words[byte / 8][byte % 8]))
    }
}

/// What random numbers are for.
#[derive(Clone, Copy)]
pub(super) enum Dice {
    Move,
    Attack,
    Slip,
    Return,
    Knowledge,
}

pub(super) struct MoveSkill {
    /// Whose moves seem natural.
    pub elo: u32,
    /// How far chance reorders the moves. At 1, each comes first as often as people play it.
    pub whim: f64,
    /// The chance to overlook an enemy man, and to move without a second look.
    pub lapses: f64,
    /// How many moves come to mind. A fraction is the chance of one more.
    pub candidates: f64,
    pub nodes: u64,
    /// The share of moves that the search overlooks.
    pub blindness: f64,
    /// The centipawns that it gives up for a move that is e times as natural.
    pub habit: f64,
    /// The chance to search a move with the cards in mind.
    pub plans: f64,
}

impl MoveSkill {
    /// Overlooks nothing, and leans to natural moves.
    pub const COACH: Self = Self {
        elo: MAX_ELO,
        whim: 0.0,
        lapses: 0.0,
        candidates: 256.0,
        nodes: u64::MAX,
        blindness: 0.0,
        habit: 15.0,
        plans: 1.0,
    };

    pub fn at(elo: u32) -> Self {
        let [whim, lapses, candidates, nodes, blindness, habit, plans] = between_rows(&MOVES, elo);
        Self { elo, whim, lapses, candidates, nodes: nodes as u64, blindness, habit, plans }
    }
}

pub(super) struct CardSkill {
    /// The share of the beginner cards that it knows. Harder cards need more, so it goes beyond 1.
    pub knowledge: f64,
    /// The chance that it looks for a card when it may attack.
    pub looks: f64,
    /// The chance that it takes a near miss for the pattern, if it holds one.
    pub slips: f64,
    /// The chance that it searches for the best return.
    pub cunning: f64,
}

impl CardSkill {
    pub fn at(elo: u32) -> Self {
        let [knowledge, looks, slips, cunning] = between_rows(&CARDS, elo);
        Self { knowledge, looks, slips, cunning }
    }
}

/// Numbers grow from row to row by a factor, as nodes must, unless one of them is 0.
fn between_rows<const N: usize>(rows: &[(u32, [f64; N])], elo: u32) -> [f64; N] {
    let elo = elo.clamp(MIN_ELO, MAX_ELO);
    let above = rows.partition_point(|row| row.0 < elo).max(1);
    let ((low_elo, low), (high_elo, high)) = (rows[above - 1], rows[above]);
    let part = f64::from(elo - low_elo) / f64::from(high_elo - low_elo);
    std::array::from_fn(|column| match (low[column], high[column]) {
        (low, high) if low * high > 0.0 => low * (high / low).powf(part),
        (low, high) => low + (high - low) * part,
    })
}
