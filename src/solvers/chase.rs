//! Follows nothing but checks, and so sees much further than any other search: to a long mate, or to a perpetual.

use std::collections::{HashMap, HashSet};

use super::checks::Checks;
use crate::chess::{Move, Position};

const MOST_NODES: u64 = 16_000;
/// The longest mate, in checks after the first.
const MOST_CHECKS: u8 = 9;
/// A check that leaves more answers than this is taken to let the king out of a mating net.
const MOST_ANSWERS: usize = 3;
const MOST_ANSWERS_TO_A_PERPETUAL: usize = 5;
/// Keeps the stack small.
const LONGEST_PATH: usize = 200;
/// The most checks in the line that shows a perpetual.
const LONGEST_SHOWN: u8 = 7;

/// What a series of checks is to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chase {
    Mate,
    /// A repetition, or the stalemate of the side that checks.
    Draw,
}

/// The line from a position in check, if the goal is forced, and the nodes that it took to tell.
pub fn solve(checked: &Position, goal: Chase) -> (Option<Vec<Move>>, u64) {
    match goal {
        Chase::Mate => {
            let mut hunt = Hunt::default();
            (hunt.line(checked), hunt.nodes)
        }
        Chase::Draw => {
            let mut perpetual = Perpetual::default();
            (perpetual.line(checked), perpetual.nodes)
        }
    }
}

/// Each check with the position after it, those with the fewest answers first.
fn checks(position: &Position) -> Vec<(usize, Move, Position)> {
    let checks = Checks::of(position);
    let moves = position.legal_moves().into_iter().filter(|&mv| checks.given_by(position, mv));
    let mut found: Vec<_> =
        moves.map(|mv| (mv, position.after(mv))).map(|(mv, next)| (next.legal_moves().len(), mv, next)).collect();
    found.sort_by_key(|check| check.0);
    found
}

/// Captures first: they are the likeliest to end the checks, and the first that a person would try.
fn answers(checked: &Position) -> Vec<Move> {
    let mut moves = checked.legal_moves().to_vec();
    moves.sort_by_key(|&mv| std::cmp::Reverse(checked.victim(mv)));
    moves
}

#[derive(Default)]
struct Hunt {
    /// For a position with the hunter to move, the most checks that are known to be too few.
    too_few: HashMap<u64, u8>,
    /// Likewise the fewest that are known to mate, with the first of them.
    enough: HashMap<u64, (u8, Move)>,
    /// A line was still going when its checks ran out.
    was_cut: bool,
    nodes: u64,
}

impl Hunt {
    fn line(&mut self, checked: &Position) -> Option<Vec<Move>> {
        for most in 0..=MOST_CHECKS {
            self.was_cut = false;
            if self.is_lost(checked, most) {
                return Some(self.longest_defence(checked));
            }
            if !self.was_cut || self.nodes > MOST_NODES {
                break;
            }
        }
        None
    }

    fn is_lost(&mut self, checked: &Position, most: u8) -> bool {
        answers(checked).into_iter().all(|answer| self.mates(&checked.after(answer), most))
    }

    fn mates(&mut self, position: &Position, most: u8) -> bool {
        let key = position.key();
        if self.enough.get(&key).is_some_and(|&(needed, _)| needed <= most) {
            return true;
        }
        if most == 0 || self.nodes > MOST_NODES || self.too_few.get(&key).is_some_and(|&tried| tried >= most) {
            self.was_cut = true;
            return false;
        }
        let checks = checks(position);
        self.nodes += 1 + checks.len() as u64;
        for (_, mv, checked) in checks.into_iter().take_while(|check| check.0 <= MOST_ANSWERS) {
            if self.is_lost(&checked, most - 1) {
                self.enough.insert(key, (most, mv));
                return true;
            }
        }
        self.too_few.insert(key, most);
        false
    }

    fn longest_defence(&self, checked: &Position) -> Vec<Move> {
        let (mut line, mut position) = (Vec::new(), *checked);
        loop {
            let with_check = |answer: Move| Some((answer, *self.enough.get(&position.after(answer).key())?));
            let longest = answers(&position).into_iter().rev().filter_map(with_check).max_by_key(|step| step.1.0);
            let Some((answer, (_, check))) = longest else { return line };
            line.extend([answer, check]);
            position = position.after(answer).after(check);
        }
    }
}

/// A position that is still being looked at counts as drawn. That may prove wrong, so the search is repeated until no
/// further position turns out to be an escape.
#[derive(Default)]
struct Perpetual {
    escapes: HashSet<u64>,
    /// The check that holds the draw, by position.
    holding: HashMap<u64, Move>,
    nodes: u64,
}

impl Perpetual {
    fn line(&mut self, checked: &Position) -> Option<Vec<Move>> {
        loop {
            let known = self.escapes.len();
            self.holding.clear();
            if !self.is_held(checked, 0) {
                return None;
            }
            if self.escapes.len() == known {
                let cycle = |plies| self.ending(checked, &mut vec![checked.key()], plies);
                return (1..=LONGEST_SHOWN).find_map(cycle).or(Some(Vec::new()));
            }
        }
    }

    fn is_held(&mut self, checked: &Position, depth: usize) -> bool {
        answers(checked).into_iter().all(|answer| self.draws(&checked.after(answer), depth + 1))
    }

    fn draws(&mut self, position: &Position, depth: usize) -> bool {
        let key = position.key();
        if self.holding.contains_key(&key) || position.is_stalemate() {
            return true;
        }
        if self.escapes.contains(&key) || self.nodes > MOST_NODES || depth > LONGEST_PATH {
            return false;
        }
        let checks = checks(position);
        self.nodes += 1 + checks.len() as u64;
        for (_, mv, checked) in checks.into_iter().take_while(|check| check.0 <= MOST_ANSWERS_TO_A_PERPETUAL) {
            self.holding.insert(key, mv);
            if self.is_held(&checked, depth) {
                return true;
            }
        }
        self.holding.remove(&key);
        self.escapes.insert(key);
        false
    }

    /// A line of at most so many checks that repeats a position or ends in stalemate.
    fn ending(&self, checked: &Position, seen: &mut Vec<u64>, most: u8) -> Option<Vec<Move>> {
        answers(checked).into_iter().find_map(|answer| {
            let position = checked.after(answer);
            if position.is_stalemate() {
                return Some(vec![answer]);
            }
            let check = *self.holding.get(&position.key()).filter(|_| most > 0)?;
            let next = position.after(check);
            if seen.contains(&next.key()) {
                return Some(vec![answer, check]);
            }
            seen.push(next.key());
            let rest = self.ending(&next, seen, most - 1);
            seen.pop();
            rest.map(|rest| [answer, check].into_iter().chain(rest).collect())
        })
    }
}
