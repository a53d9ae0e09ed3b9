//! Reads the tables, through pyrrhic-rs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks};

#[derive(Clone)]
struct Geometry;

fn at(square: u64) -> Square {
    Square::new(square as u8)
}

impl EngineAdapter for Geometry {
    fn pawn_attacks(color: pyrrhic_rs::Color, square: u64) -> u64 {
        attacks::pawn(if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black }, at(square)).0
    }

    fn knight_attacks(square: u64) -> u64 {
        attacks::knight(at(square)).0
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        attacks::bishop(at(square), Bitboard(occupied)).0
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        attacks::rook(at(square), Bitboard(occupied)).0
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        attacks::queen(at(square), Bitboard(occupied)).0
    }

    fn king_attacks(square: u64) -> u64 {
        attacks::king(at(square)).0
    }
}

pub(super) struct Prober {
    tables: TableBases<Geometry>,
    /// It has tripped over a damaged file, and is not asked again.
    is_broken: AtomicBool,
    /// Only one thread at a time may read distances.
    distance_lock: Mutex<()>,
}

impl Prober {
    pub fn open(path: &str) -> Result<Self, String> {
        let tables = TableBases::new(path).map_err(|fault| format!("{fault:?}"))?;
        Ok(Self { tables, is_broken: AtomicBool::new(false), distance_lock: Mutex::new(()) })
    }

    /// For the side to move, from 2 to -2, where 1 and -1 are drawn by the fifty-move rule.
    pub fn result(&self, position: &Position) -> Option<i32> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) = describe(position);
        self.guarded(|tables| {
            tables.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, en_passant, turn).ok()
        })
        .map(grade)
    }

    /// Each move's result, and its plies to the next capture or pawn move.
    pub fn results_of(&self, position: &Position, moves: &[Move]) -> Option<Vec<(i32, u32)>> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) = describe(position);
        let count = position.halfmoves().min(Position::FIFTY_MOVES);
        let _only_reader = self.distance_lock.lock().unwrap_or_else(PoisonError::into_inner);
        let probed = self.guarded(|tables| {
            tables.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, count, en_passant, turn).ok()
        })?;
        let result_of = |mv: &Move| {
            let promotion = mv.promotion().unwrap_or(Role::Pawn) as u8;
            probed.moves.iter().find_map(|value| match value {
                DtzProbeValue::DtzResult(found)
                    if (at(found.from_square.into()), at(found.to_square.into()), found.promotion as u8)
                        == (mv.from(), mv.to(), promotion) =>
                {
                    Some((grade(found.wdl), u32::from(found.dtz)))
                }
                _ => None,
            })
        };
        moves.iter().map(result_of).collect()
    }

    fn guarded<T>(&self, ask: impl FnOnce(&TableBases<Geometry>) -> Option<T>) -> Option<T> {
        if self.is_broken.load(Relaxed) {
            return None;
        }
        catch_unwind(AssertUnwindSafe(|| ask(&self.tables)))
            .inspect_err(|_| self.is_broken.store(true, Relaxed))
            .ok()?
    }
}

fn grade(result: WdlProbeResult) -> i32 {
    result as i32 - WdlProbeResult::Draw as i32
}

fn describe(position: &Position) -> ([u64; 8], u32, bool) {
    let [white, black] = Color::ALL.map(|color| position.by_color(color).0);
    let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| position.by_role(role).0);
    let en_passant = position.en_passant().map_or(0, |square| square.index() as u32);
    ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, position.turn() == Color::White)
}
