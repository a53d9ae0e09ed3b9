//! Syzygy tablebases.

mod layout;
mod material;
#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple", windows)), path = "no_prober.rs")]
mod prober;
mod survey;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use self::material::Material;
use self::prober::Prober;
use self::survey::Survey;
use crate::chess::{History, Move, Position};

/// The prober's result for a win that the fifty-move rule does not spoil.
const WON: i32 = 2;
/// A win with fewer plies to spare before that rule is played by the shortest way.
const PATIENCE: u32 = 20;

/// The prober keeps its tables in globals, so a process has one set, which all its engines share.
static OPEN: Mutex<Weak<Tablebases>> = Mutex::new(Weak::new());

pub(super) struct Tablebases {
    path: String,
    prober: Prober,
    most_men: u32,
    /// The prober would open these by itself, so it is not asked about a position that can lead to one.
    damaged: Vec<Material>,
}

impl Tablebases {
    /// Opens the folders of a search path, and says what it found and what is wrong.
    pub fn open(path: &str) -> (Option<Arc<Self>>, Vec<String>) {
        let Survey { sizes, damaged, mut messages } = Survey::of(path);
        let (usable, most_men) = (sizes.len(), sizes.iter().copied().max().unwrap_or(0));
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = match open.upgrade() {
            // After a path without tables, the prober refuses every later one.
            _ if usable == 0 => Err(format!("no tablebase found in {path}")),
            Some(shared) if shared.path == path => Ok(shared),
            Some(shared) => Err(format!("another engine in this process reads its tablebases from {}", shared.path)),
            None => Prober::open(path)
                .map_err(|fault| format!("the tablebases in {path} cannot be opened ({fault})"))
                .map(|prober| Arc::new(Self { path: path.to_owned(), prober, most_men, damaged })),
        };
        match &opened {
            Ok(tablebases) => {
                *open = Arc::downgrade(tablebases);
                messages.push(format!("found {usable} tablebases for up to {} men", tablebases.most_men));
            }
            Err(message) => messages.push(message.clone()),
        }
        (opened.ok(), messages)
    }

    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.most_men && position.castling().rights().is_empty()
    }

    /// 1, 0 or -1 for the side to move, right after a capture or pawn move.
    #[inline(always)]
    pub fn result(&self, position: &Position) -> Option<i32> {
        if position.halfmoves() == 0 && self.covers(position) { self.probe(position) } else { None }
    }

    fn prober_for(&self, position: &Position) -> Option<&Prober> {
        (!self.damaged.iter().any(|table| table.can_arise_from(position))).then_some(&self.prober)
    }

    fn probe(&self, position: &Position) -> Option<i32> {
        Some(self.prober_for(position)?.result(position)? / WON)
    }

    /// The moves that keep the best result, and that result. A win that is near the fifty-move rule or has begun to
    /// repeat is played by the shortest way; otherwise the search picks the most natural of the winning moves.
    pub fn best_moves(&self, history: &History, moves: &[Move]) -> Option<(Vec<Move>, i32)> {
        let position = history.position();
        let results = self.prober_for(position)?.results_of(position, moves)?;
        let count = position.halfmoves().min(Position::FIFTY_MOVES);
        let has_repeated = history.positions().iter().rev().take(count as usize).enumerate().any(|(back, seen)| {
            history.positions().iter().rev().take(count as usize + 1).skip(back + 1).any(|p| p.key() == seen.key())
        });
        let rank = |&(result, distance): &(i32, u32)| {
            let hurries = result == WON && (has_repeated || count + distance + PATIENCE >= Position::FIFTY_MOVES);
            (result, if hurries { -i64::from(distance) } else { 0 })
        };
        let best = results.iter().map(rank).max()?;
        let keeping = moves.iter().zip(&results).filter(|(_, result)| rank(result) == best).map(|(&mv, _)| mv);
        Some((keeping.collect(), best.0 / WON))
    }
}
