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

/// Takes one item of each list in turn, until all are used up.
pub(super) fn in_turns<T>(lists: impl IntoIterator<Item = Vec<T>>) -> impl Iterator<Item = T> {
    let mut all: Vec<(usize, T)> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    all.sort_by_key(|&(round, _)| round);
    all.into_iter().map(|(_, item)| item)
}

/// Two hits, a near miss, and so on. Hits fill in for near misses that are lacking, but not the other way round.
pub(super) fn mixed<T>(hits: Vec<T>, near_misses: Vec<T>) -> Vec<T> {
    let mut near_misses = near_misses.into_iter();
    let mut all = Vec::new();
    let last = hits.len();
    for (number, hit) in (1..).zip(hits) {
        all.push(hit);
        if number % (STRIDE - 1) == 0 || number == last {
            all.extend(near_misses.next());
        }
    }
    all.extend(near_misses.next().filter(|_| last > 2));
    all
}
