//! Syzygy tablebases.

mod layout;
mod material;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use self::layout::Kind;
use self::material::Material;
use crate::chess::{Bitboard, Color, History, Move, Position, Role, Square, attacks};

/// The largest tables that the prober knows.
const MOST_MEN: u32 = 7;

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
    /// The prober would open these by itself, so it is not asked about a position that can lead to one.
    damaged: Vec<Material>,
    /// The prober has tripped over a damaged file, and is not asked again.
    is_broken: AtomicBool,
    /// Only one thread at a time may read distances.
    distance_lock: Mutex<()>,
}

impl Tablebases {
    /// Opens the folders of a search path, and says what it found and what is wrong.
    pub fn open(path: &str) -> (Option<Arc<Self>>, Vec<String>) {
        let mut survey = Survey::default();
        std::env::split_paths(path).for_each(|folder| survey.inspect(&folder));
        let Survey { sizes, damaged, mut messages } = survey;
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
                        damaged,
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

    fn guarded<T>(&self, position: &Position, ask: impl FnOnce(&TableBases<Geometry>) -> Option<T>) -> Option<T> {
        if self.is_broken.load(Relaxed) || self.damaged.iter().any(|table| table.can_arise_from(position)) {
            return None;
        }
        catch_unwind(AssertUnwindSafe(|| ask(&self.tables)))
            .inspect_err(|_| self.is_broken.store(true, Relaxed))
            .ok()?
    }

    fn probe(&self, position: &Position) -> Option<i32> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], en_passant, turn) = describe(position);
        self.guarded(position, |tables| {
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
        let probed = self.guarded(position, |tables| {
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

/// What the folders hold.
#[derive(Default)]
struct Survey {
    /// The number of men in each sound table of results.
    sizes: Vec<u32>,
    damaged: Vec<Material>,
    messages: Vec<String>,
}

impl Survey {
    fn inspect(&mut self, folder: &Path) {
        let mut files: Vec<PathBuf> = match std::fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(fault) => {
                return self
                    .messages
                    .push(format!("the tablebase folder {} cannot be read: {fault}", folder.display()));
            }
        };
        files.sort();
        for file in files {
            let material = file.file_stem().and_then(|name| Material::from_name(name.to_str()?));
            let (Some(kind), Some(material)) = (Kind::of(&file), material.filter(|table| table.men() <= MOST_MEN))
            else {
                continue;
            };
            if layout::is_sound(&file, kind, material) {
                self.sizes.extend((kind == Kind::Results).then_some(material.men()));
            } else {
                self.damaged.push(material);
                self.messages.push(format!("the tablebase file {} is damaged and is not used", file.display()));
            }
        }
    }
}
