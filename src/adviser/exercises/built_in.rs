//! The exercises that need no file. Only positions are stored, so the answers are always today's referee's.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Exercise, Task, series};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, Verdict};
use crate::chess::{Color, History};
use crate::formats::positions;

/// Lines of `card | verdict | side | position`, which `scripts/make_exercises.py` writes.
const TABLE: &str = include_str!("../../../tables/exercises.txt");
const DIVIDER: &str = " | ";

/// A built-in exercise before the referee has looked at it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub card: CardId,
    pub verdict: Verdict,
    pub side: Option<Color>,
    pub history: History,
    /// Whether it is asked as "is that true?", even if it is a hit.
    pub is_yes_or_no: bool,
}

impl Entry {
    fn new(card: CardId, verdict: Verdict, side: Option<Color>, position: &str) -> Option<Self> {
        Some(Self { card, verdict, side, history: positions::parse_line(position).ok()?.history, is_yes_or_no: false })
    }

    /// None if the referee does not agree, as for a deck's card with a wrong example.
    pub fn exercise(&self, referee: &mut Referee) -> Option<Exercise> {
        let found = Exercise::at(referee, &self.history, self.card, self.side)?;
        let task = if self.is_yes_or_no { Task::Verdict } else { found.task };
        (found.verdict == self.verdict).then_some(Exercise { task, ..found })
    }
}

/// A card's positions, from easy to hard. It costs no proof.
pub fn entries(card: CardId) -> Vec<Entry> {
    let mut entries = if card.is_own() { Vec::new() } else { in_table(card) };
    if entries.is_empty() {
        let text = card.text();
        entries.extend(Entry::new(card, Verdict::Valid, None, &text.example));
        entries.extend(Entry::new(card, Verdict::Invalid, None, &text.near_miss));
    }
    let asked = series::yes_or_no(entries.iter().map(|entry| entry.verdict));
    entries.into_iter().zip(asked).map(|(entry, is_yes_or_no)| Entry { is_yes_or_no, ..entry }).collect()
}

fn in_table(card: CardId) -> Vec<Entry> {
    let head = format!("{card}{DIVIDER}");
    let read = |fields: &str| {
        let (verdict, rest) = fields.split_once(DIVIDER)?;
        let (side, position) = rest.split_once(DIVIDER)?;
        Entry::new(card, verdict.parse().ok()?, Color::from_name(side), position)
    };
    let own_lines = TABLE.lines().filter_map(|line| line.strip_prefix(&head));
    // The table is compiled in, so a fault here is the build's, and a test shows it.
    own_lines.map(|fields| read(fields).unwrap_or_else(|| panic!("tables/exercises.txt: {head}{fields}"))).collect()
}

/// A card's exercises, from easy to hard. A deck's own card has its example and its near miss.
pub fn built_in(referee: &mut Referee, card: CardId) -> Vec<Exercise> {
    entries(card).iter().filter_map(|entry| entry.exercise(referee)).collect()
}

/// At most `count` built-in exercises, shared evenly among the cards, from easy to hard.
pub fn from_built_in(referee: &mut Referee, cards: &[CardId], count: usize, seed: u64) -> Vec<Exercise> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut drawn = |card: CardId| {
        let mut all = entries(card);
        all.shuffle(&mut random);
        all.into_iter().partition(|entry| entry.verdict.is_valid())
    };
    let lists: Vec<_> = cards.iter().map(|&card| drawn(card)).collect();
    let mut chosen: Vec<_> =
        series::in_turns(lists, count).filter_map(|entry| entry.exercise(referee)).take(count).collect();
    series::easy_first(&mut chosen);
    chosen
}
