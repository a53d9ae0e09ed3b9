//! The exercises that need no file. Only positions are stored, so the answers are always today's referee's.

use super::{Exercise, Task, vary_tasks};
use crate::adviser::referee::Referee;
use crate::cards::{CardId, Verdict};
use crate::chess::{Color, History};
use crate::formats::positions;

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
    /// None if the referee does not agree, as for a deck's card with a wrong example.
    pub fn exercise(&self, referee: &mut Referee) -> Option<Exercise> {
        let found = Exercise::at(referee, &self.history, self.card, self.side)?;
        let task = if self.is_yes_or_no { Task::Verdict } else { found.task };
        (found.verdict == self.verdict).then_some(Exercise { task, ..found })
    }
}

/// A card's positions, from easy to hard. It costs no proof.
pub fn entries(card: CardId) -> Vec<Entry> {
    let text = card.text();
    let entry = |(line, verdict): (&String, Verdict)| {
        let history = positions::parse_line(line).ok()?.history;
        Some(Entry { card, verdict, side: None, history, is_yes_or_no: false })
    };
    let examples = [(&text.example, Verdict::Valid), (&text.near_miss, Verdict::Invalid)];
    let mut entries: Vec<Entry> = examples.into_iter().filter_map(entry).collect();
    for (is_yes_or_no, entry) in vary_tasks(entries.iter().map(|entry| entry.verdict)).into_iter().zip(&mut entries) {
        entry.is_yes_or_no = is_yes_or_no;
    }
    entries
}

/// A card's exercises, from easy to hard. A deck's own card has its example and its near miss.
pub fn built_in(referee: &mut Referee, card: CardId) -> Vec<Exercise> {
    entries(card).iter().filter_map(|entry| entry.exercise(referee)).collect()
}
