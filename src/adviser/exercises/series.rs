//! What makes a row of exercises a lesson: its mix, its order and its questions.

use super::{Exercise, Task};
use crate::cards::Verdict;

/// One in so many is a near miss, and one hit in so many is asked as the near misses are.
pub(super) const STRIDE: usize = 3;

/// Which of one card's exercises are asked as "is that true?". Were it only the near misses, the question would be its
/// own answer.
pub(super) fn yes_or_no(verdicts: impl Iterator<Item = Verdict>) -> Vec<bool> {
    let mut hits = 0;
    let is_yes_or_no = |verdict: Verdict| {
        hits += usize::from(verdict.is_valid());
        !verdict.is_valid() || hits % STRIDE == 2
    };
    verdicts.map(is_yes_or_no).collect()
}

/// Puts one card's exercises in order, and sets their tasks.
pub(super) fn arrange(exercises: &mut [Exercise]) {
    easy_first(exercises);
    for (is_yes_or_no, exercise) in yes_or_no(exercises.iter().map(|each| each.verdict)).into_iter().zip(exercises) {
        if is_yes_or_no {
            exercise.task = Task::Verdict;
        }
    }
}

/// A learner must have seen the pattern before a near miss can teach anything, so a hit leads.
pub(super) fn easy_first(exercises: &mut [Exercise]) {
    exercises.sort_by_key(Exercise::difficulty);
    if let Some(first_hit) = exercises.iter().position(Exercise::is_hit) {
        exercises[..=first_hit].rotate_right(1);
    }
}

/// Takes from each card's hits and near misses in turn, until all are used up. Of the first `count`, about one in three
/// is a near miss, also where a card's share is too short to come to its first.
pub(super) fn in_turns<T>(cards: Vec<(Vec<T>, Vec<T>)>, count: usize) -> impl Iterator<Item = T> {
    let (share, longer) = (count / cards.len().max(1), count % cards.len().max(1));
    let row = |(card, (hits, near_misses))| {
        let latest = (card < count / STRIDE).then(|| share + usize::from(card < longer) - 1);
        mixed(hits, near_misses, latest).into_iter().enumerate()
    };
    let mut all: Vec<(usize, T)> = cards.into_iter().enumerate().flat_map(row).collect();
    all.sort_by_key(|&(round, _)| round);
    all.into_iter().map(|(_, item)| item)
}

/// Two hits, a near miss, and so on, with the first near miss at `latest` if that is earlier. Hits fill in for near
/// misses that are lacking, but not the other way round.
fn mixed<T>(hits: Vec<T>, near_misses: Vec<T>, latest: Option<usize>) -> Vec<T> {
    let last = hits.len();
    let first_near_miss = (last > 0 && !near_misses.is_empty()).then_some(last.min(STRIDE - 1));
    let mut near_misses = near_misses.into_iter();
    let mut all = Vec::new();
    for (number, hit) in (1..).zip(hits) {
        all.push(hit);
        if number % (STRIDE - 1) == 0 || number == last {
            all.extend(near_misses.next());
        }
    }
    all.extend(near_misses.next().filter(|_| last > 2));
    if let Some((latest, first)) = latest.zip(first_near_miss).filter(|(latest, first)| latest < first) {
        all[latest..=first].rotate_right(1);
    }
    all
}
