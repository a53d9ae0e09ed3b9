//! What the search asks of endgame tablebases.

#[cfg_attr(not(feature = "tablebases"), path = "absent.rs")]
mod syzygy;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use self::syzygy::Syzygy;
use crate::chess::{History, Move, Position};
use crate::solvers::duel::Duel;

/// Results run from this to its negative. Between them and the draw lie those that the fifty-move rule spoils.
const WON: i32 = 2;
/// A win with fewer plies to spare before that rule is played by the shortest way.
const PATIENCE: u32 = 20;

pub(super) struct Tablebases {
    tables: Syzygy,
    duel: Mutex<Option<Duel>>,
}

/// The root's moves, in groups that are equally good.
pub(super) struct Ranking {
    /// Best first, each with 1, 0 or -1 for its result.
    groups: Vec<(i32, Vec<Move>)>,
    /// Without the tables of distances, a move that keeps a win may get no nearer to it.
    pub has_distances: bool,
}

impl Ranking {
    /// The best groups: as many as it takes to have so many moves.
    pub fn groups_for(&self, lines: usize) -> Vec<&[Move]> {
        let mut taken = 0;
        let is_needed = |moves: &&[Move]| {
            taken += moves.len();
            taken - moves.len() < lines
        };
        self.groups.iter().map(|(_, moves)| &moves[..]).take_while(is_needed).collect()
    }

    pub fn sign_of(&self, mv: Move) -> Option<i32> {
        self.groups.iter().find(|(_, moves)| moves.contains(&mv)).map(|&(sign, _)| sign)
    }
}

impl Tablebases {
    /// Opens the folders of a search path, and says what it found and what is wrong.
    pub fn open(path: &str) -> (Option<Self>, Vec<String>) {
        let (tables, messages) = Syzygy::open(path);
        (tables.map(|tables| Self { tables, duel: Mutex::default() }), messages)
    }

    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.tables.most_men() && position.castling().rights().is_empty()
    }

    /// 1, 0 or -1 for the side to move, right after a capture or pawn move.
    #[inline(always)]
    pub fn result(&self, position: &Position) -> Option<i32> {
        if position.halfmoves() == 0 && self.covers(position) { Some(self.tables.wdl(position)? / WON) } else { None }
    }

    /// A win that is near the fifty-move rule or has begun to repeat is played by the shortest way; otherwise the search
    /// picks the most natural of the winning moves.
    pub fn rank(&self, history: &History, moves: &[Move], has_time: impl Fn() -> bool) -> Option<Ranking> {
        let position = history.position();
        let count = position.halfmoves().min(Position::FIFTY_MOVES);
        let has_repeated = history.positions().iter().rev().take(count as usize).enumerate().any(|(back, seen)| {
            history.positions().iter().rev().take(count as usize + 1).skip(back + 1).any(|p| p.key() == seen.key())
        });
        let by_distance = |&mv: &Move| {
            let dtz = self.tables.dtz_of_move(position, mv)?;
            let plies = count + dtz.unsigned_abs();
            let result = dtz.signum() * if plies <= Position::FIFTY_MOVES { WON } else { 1 };
            let hurries = result == WON && (has_repeated || plies + PATIENCE >= Position::FIFTY_MOVES);
            Some(((result, if hurries { -dtz } else { 0 }), mv))
        };
        let by_result = |&mv: &Move| Some(((-self.tables.wdl(&position.after(mv))?, 0), mv));
        let with_distances: Option<Vec<_>> = moves.iter().map(by_distance).collect();
        let has_distances = with_distances.is_some();
        let mut ranked = with_distances.or_else(|| moves.iter().map(by_result).collect())?;
        let winning: Vec<Move> = ranked.iter().filter(|(rank, _)| rank.0 == WON).map(|&(_, mv)| mv).collect();
        if !has_distances && !winning.is_empty() {
            let kept = &mut self.duel.lock().unwrap_or_else(PoisonError::into_inner);
            let quickest = Duel::quickest(kept, position, &winning, has_time).unwrap_or_default();
            for (rank, mv) in &mut ranked {
                rank.1 = quickest.contains(mv).into();
            }
        }
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        let group = |alike: &[((i32, i32), Move)]| (alike[0].0.0 / WON, alike.iter().map(|&(_, mv)| mv).collect());
        Some(Ranking { groups: ranked.chunk_by(|one, next| one.0 == next.0).map(group).collect(), has_distances })
    }
}
