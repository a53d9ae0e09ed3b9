//! Syzygy tablebases.

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use crate::chess::{Bitboard, Color, History, Move, Position, Role, Square, attacks};

/// Each kind of file with the bytes that it starts with.
const KINDS: [(&str, [u8; 4]); 2] = [("rtbw", [0x71, 0xe8, 0x23, 0x5d]), ("rtbz", [0xd7, 0x66, 0x0c, 0xa5])];

/// The prober keeps its tables in globals, so a process has one set, which all its engines share.
static OPEN: Mutex<Weak<Tablebases>> = Mutex::new(Weak::new());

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

pub(super) struct Tablebases {
    path: String,
    tables: TableBases<Geometry>,
    most_men: u32,
    /// The prober has tripped over a damaged file, and is not asked again.
    is_broken: AtomicBool,
    /// Only one thread at a time may read distances.
    distance_lock: Mutex<()>,
}

impl Tablebases {
    /// Opens the folders of a search path, and says what it found and what is wrong.
    pub fn open(path: &str) -> (Option<Arc<Self>>, Vec<String>) {
        let mut messages = Vec::new();
        let sizes: Vec<u32> = std::env::split_paths(path).flat_map(|folder| inspect(&folder, &mut messages)).collect();
        let (usable, most_men) = (sizes.len(), sizes.iter().copied().max().unwrap_or(0));
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let opened = match open.upgrade() {
            // After a path without tables, the prober refuses every later one.
            _ if usable == 0 => Err(format!("no tablebase found in {path}")),
            Some(shared) if shared.path == path => Ok(shared),
            Some(shared) => Err(format!("another engine in this process reads its tablebases from {}", shared.path)),
            None => TableBases::new(path)
                .map_err(|fault| format!("the tablebases in {path} cannot be opened ({fault:?})"))
                .map(|tables| {
                    Arc::new(Self {
                        path: path.to_owned(),
                        most_men,
                        is_broken: AtomicBool::new(false),
                        tables,
                        distance_lock: Mutex::new(()),
                    })
                }),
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

    fn guarded<T>(&self, ask: impl FnOnce(&TableBases<Geometry>) -> Option<T>) -> Option<T> {
        if self.is_broken.load(Relaxed) {
            return None;
        }
        catch_unwind(AssertUnwindSafe(|| ask(&self.tables)))
            .inspect_err(|_| self.is_broken.store(true, Relaxed))
            .ok()?
    }

    fn probe(&self, position: &Position) -> Option<i32> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) = describe(position);
        self.guarded(|tables| {
            tables.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, en_passant, turn).ok()
        })
        .map(sign)
    }

    /// The moves that keep the best result, and that result. A win that is near the fifty-move rule or has begun to
    /// repeat is played by the shortest way; otherwise the search picks the most natural of the winning moves.
    pub fn best_moves(&self, history: &History, moves: &[Move]) -> Option<(Vec<Move>, i32)> {
        const PATIENCE: u32 = 20;
        let position = history.position();
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) = describe(position);
        let count = position.halfmoves().min(Position::FIFTY_MOVES);
        let _only_reader = self.distance_lock.lock().unwrap_or_else(PoisonError::into_inner);
        let probed = self.guarded(|tables| {
            tables.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, count, en_passant, turn).ok()
        })?;
        let has_repeated = history.positions().iter().rev().take(count as usize).enumerate().any(|(back, seen)| {
            history.positions().iter().rev().take(count as usize + 1).skip(back + 1).any(|p| p.key() == seen.key())
        });
        let rank = |mv: Move| {
            let promotion = mv.promotion().unwrap_or(Role::Pawn) as u8;
            probed.moves.iter().find_map(|value| match value {
                DtzProbeValue::DtzResult(found)
                    if (at(found.from_square.into()), at(found.to_square.into()), found.promotion as u8)
                        == (mv.from(), mv.to(), promotion) =>
                {
                    let (sign, distance) = (sign(found.wdl), u32::from(found.dtz));
                    let hurries = sign > 0 && (has_repeated || count + distance + PATIENCE >= Position::FIFTY_MOVES);
                    Some((sign, found.wdl as u8, if hurries { -i64::from(distance) } else { 0 }))
                }
                _ => None,
            })
        };
        let ranks = moves.iter().map(|&mv| rank(mv)).collect::<Option<Vec<_>>>()?;
        let best = *ranks.iter().max()?;
        Some((moves.iter().zip(ranks).filter(|(_, rank)| *rank == best).map(|(&mv, _)| mv).collect(), best.0))
    }
}

fn sign(result: WdlProbeResult) -> i32 {
    i32::from(result == WdlProbeResult::Win) - i32::from(result == WdlProbeResult::Loss)
}

fn describe(position: &Position) -> ([u64; 8], u32, bool) {
    let [white, black] = Color::ALL.map(|color| position.by_color(color).0);
    let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| position.by_role(role).0);
    let en_passant = position.en_passant().map_or(0, |square| square.index() as u32);
    ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, position.turn() == Color::White)
}

/// The number of men in each of a folder's sound result tables. Tells of damaged files.
fn inspect(folder: &Path, messages: &mut Vec<String>) -> Vec<u32> {
    let mut files: Vec<PathBuf> = match std::fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(fault) => {
            messages.push(format!("the tablebase folder {} cannot be read: {fault}", folder.display()));
            return Vec::new();
        }
    };
    files.sort();
    let mut sizes = Vec::new();
    for file in files {
        let Some(kind) = KINDS.iter().position(|(ending, _)| file.extension().is_some_and(|e| e == *ending)) else {
            continue;
        };
        if is_sound(&file, KINDS[kind].1).unwrap_or(false) {
            let men = file.file_stem().map_or(0, |name| name.len().saturating_sub("v".len()) as u32);
            sizes.extend((kind == 0).then_some(men));
        } else {
            messages.push(format!("the tablebase file {} is damaged and is not used", file.display()));
        }
    }
    sizes
}

/// Every table starts with its mark, is padded to 64 bytes and ends in a checksum of 16.
fn is_sound(path: &Path, mark: [u8; 4]) -> std::io::Result<bool> {
    let (mut file, mut start) = (std::fs::File::open(path)?, [0; 4]);
    file.read_exact(&mut start)?;
    Ok(start == mark && file.metadata()?.len() % 64 == 16)
}
