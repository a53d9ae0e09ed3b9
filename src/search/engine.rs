//! The searcher as its users see it: settings, memory between searches, and the threads of one search.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::history::Histories;
use super::params::{Parameter, Params};
use super::root::Task;
use super::rules::{Plain, Rules, Spot};
use super::score::{DRAW, TABLEBASE_WIN, is_decisive};
use super::skill::Handicap;
use super::tablebase::{Ranking, Tablebases};
use super::time::Timer;
use super::tt::TranspositionTable;
use super::worker::{Shared, Worker};
use super::{Bound, Limits, Line, MAX_DEPTH, MAX_PLY, Report, Score, Signals};
use crate::chess::{History, Position};
use crate::cpu::{AnyTier, Portable, Tier};
use crate::eval::nnue::{Accumulators, Network};
use crate::platform::Instant;
use crate::solvers::bishop_knight::BishopKnightSolver;
use crate::with_tier;

pub const DEFAULT_HASH: usize = 16;
pub const MAX_HASH: usize = 1 << 20;
pub const MAX_THREADS: usize = 512;
pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(20);
const HELPER_STACK: usize = 4 << 20;
/// The address space that a thread takes: its stack, its tables, and with glibc a heap of its own.
const THREAD_BYTES: usize = HELPER_STACK + (4 << 20) + if cfg!(target_env = "gnu") { 64 << 20 } else { 0 };
/// Room for the threads that do not search.
const SPARE_THREADS: usize = 2;
/// `mate N` gives up so many plies beyond the mate's length, which reductions can hide it for.
const MATE_SEARCH_SLACK: u32 = 20;
/// About what one step of solving an ending takes.
const SOLVING_STEP: Duration = Duration::from_millis(5);

/// A hash size that the machine does not have the memory for.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for a hash table of {0} MB")]
pub struct HashError(usize);

/// The alpha-beta searcher. It takes its memory at the first search.
pub struct Engine {
    tier: AnyTier,
    plain_params: Params,
    pub(super) card_params: Params,
    table: TranspositionTable,
    megabytes: usize,
    threads: usize,
    /// As many of `threads` as there is memory for. None until that is known.
    usable_threads: Option<usize>,
    thread_data: Vec<(Histories, Accumulators<'static>)>,
    lines: usize,
    overhead: Duration,
    handicap: Option<Handicap>,
    tablebases: Option<Tablebases>,
    bishop_knight: BishopKnightSolver,
    is_referee: bool,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    pub fn new() -> Self {
        Self::on_tier(AnyTier::best())
    }

    /// An engine whose work is bounded by its nodes alone, and which is content with any mate that it finds.
    pub(super) fn for_referee(megabytes: usize) -> Self {
        Self { megabytes, plain_params: Params::REFEREE, is_referee: true, ..Self::new() }
    }

    /// The score of a position as plain chess, without any search.
    pub(super) fn evaluate(&mut self, position: &Position) -> Score {
        self.prepare();
        let (spot, network) = (Spot { position: *position, state: () }, &mut self.thread_data[0].1);
        network.reset(position);
        Score(Plain.evaluate(Portable, &spot, network))
    }

    #[doc(hidden)]
    pub fn on_tier(tier: AnyTier) -> Self {
        Self {
            tier,
            plain_params: Params::PLAIN,
            card_params: Params::CARDS,
            table: TranspositionTable::default(),
            megabytes: DEFAULT_HASH,
            threads: 1,
            usable_threads: None,
            thread_data: Vec::new(),
            lines: 1,
            overhead: DEFAULT_MOVE_OVERHEAD,
            handicap: None,
            tablebases: None,
            bishop_knight: BishopKnightSolver::default(),
            is_referee: false,
        }
    }

    /// After an error the size stays as it was.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), HashError> {
        let megabytes = megabytes.clamp(1, MAX_HASH);
        // The old table goes first, so that the two never take memory together.
        self.table = TranspositionTable::default();
        self.table = TranspositionTable::new(megabytes).map_err(|_| HashError(megabytes))?;
        (self.megabytes, self.usable_threads) = (megabytes, None);
        Ok(())
    }

    pub fn set_threads(&mut self, threads: usize) {
        (self.threads, self.usable_threads) = (threads.clamp(1, MAX_THREADS), None);
    }

    /// For plain chess and the card game alike.
    pub fn set_parameter(&mut self, parameter: &Parameter, value: i32) {
        parameter.set(&mut self.plain_params, value);
        parameter.set(&mut self.card_params, value);
    }

    /// By how many centipawns holding a valid card must be better than playing it.
    pub fn reason_to_wait(&self) -> i32 {
        self.card_params.card_reason_to_wait
    }

    /// How many of the best moves get a line and an exact score.
    pub fn set_multi_pv(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// The time that a move may take to reach the clock.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.overhead = overhead;
    }

    pub fn move_overhead(&self) -> Duration {
        self.overhead
    }

    /// A handicap starts from a small, empty table, so that neither `Hash` nor earlier searches change what is found.
    pub fn set_handicap(&mut self, handicap: Option<Handicap>) {
        if handicap.is_some() {
            self.table = TranspositionTable::new(1).unwrap_or_default();
            self.thread_data.iter_mut().take(1).for_each(|(histories, _)| histories.clear());
        } else if self.handicap.is_some() {
            self.table = TranspositionTable::default();
        }
        self.handicap = handicap;
    }

    /// Opens the tablebases in a list of folders, or none for an empty one. Returns what the user should be told.
    pub fn set_syzygy_path(&mut self, path: &str) -> Vec<String> {
        let messages;
        (self.tablebases, messages) = if path.is_empty() { (None, Vec::new()) } else { Tablebases::open(path) };
        messages
    }

    pub fn has_tablebases(&self) -> bool {
        self.tablebases.is_some()
    }

    /// What the user should be told if the tablebases ought to know a position, but cannot answer.
    pub fn tablebase_gap(&self, history: &History) -> Option<String> {
        let (position, moves) = (history.position(), history.position().legal_moves());
        let tablebases = self.tablebases.as_ref().filter(|t| t.covers(position) && position.outcome().is_none())?;
        let message = "a tablebase file for this position is missing or damaged; searching without it";
        tablebases.rank(history, &moves, || false).is_none().then(|| message.to_owned())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.thread_data.iter_mut().for_each(|(histories, _)| histories.clear());
        self.prepare();
    }

    /// Takes the memory that searches need now, so that the first one's clock does not pay for it.
    pub fn prepare(&mut self) {
        while !self.table.is_allocated() && self.set_hash(self.megabytes).is_err() {
            self.megabytes = self.megabytes.div_ceil(2);
        }
        let threads = *self.usable_threads.get_or_insert_with(|| affordable_threads(self.threads));
        let network = if self.is_referee { Network::of_referee() } else { Network::built_in() };
        let data = || (Histories::new(), Accumulators::new(network, &Position::start(), MAX_PLY + 1));
        self.thread_data.resize_with(threads, data);
    }

    /// What the user should be told if there is no memory for all the threads.
    pub fn thread_shortage(&mut self) -> Option<String> {
        self.prepare();
        let (wanted, usable) = (self.threads, self.thread_data.len());
        (usable < wanted).then(|| format!("there is not enough memory for {wanted} threads; using {usable}"))
    }

    /// Searches the last position of `history` as plain chess. `tell` hears of each iteration, and last of the result.
    pub fn search(
        &mut self,
        history: &History,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search_by(&Plain, history, limits, signals, tell)
    }

    pub(super) fn search_by<R: Rules>(
        &mut self,
        rules: &R,
        history: &History,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        let (started, limits) = (Instant::now(), &limits.less_overhead(self.overhead));
        let position = history.position();
        let mut moves = limits.allowed_moves(position);
        if moves.is_empty() {
            let report = game_over(position);
            tell(&report);
            return report;
        }
        self.prepare();
        self.table.start_search();
        let handicap = self.handicap;
        let is_plain_chess = rules.is_plain_chess(&rules.root_state());
        let time = limits.usual_time().map(|time| time / 2);
        let has_time = || !signals.is_stopped() && time.is_none_or(|time| started.elapsed() + SOLVING_STEP < time);
        if is_plain_chess && handicap.is_none() && self.lines == 1 && !self.is_referee {
            moves = self.bishop_knight.quickest(position, &moves, has_time).unwrap_or(moves);
        }
        let tablebases = self.tablebases.as_ref().filter(|_| handicap.is_none());
        let root_is_covered = |tablebases: &&Tablebases| is_plain_chess && tablebases.covers(position);
        let ranking =
            tablebases.filter(root_is_covered).and_then(|tablebases| tablebases.rank(history, &moves, has_time));
        let groups = ranking.as_ref().map_or_else(|| vec![&moves[..]], |ranking| ranking.groups_for(self.lines));
        let shared = Shared {
            params: if is_plain_chess { self.plain_params } else { self.card_params },
            table: &self.table,
            signals,
            // Once the root's moves are known to make progress, more probes would only hide the way to mate.
            tablebases: tablebases.filter(|_| ranking.as_ref().is_none_or(|ranking| !ranking.has_distances)),
            handicap,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(ranking.as_ref().map_or(0, |_| moves.len() as u64)),
            is_over: AtomicBool::new(false),
        };
        let task = Task {
            history,
            groups: &groups,
            lines: self.lines,
            most_depth: most_depth(limits),
            wanted_mate: limits.mate,
            ends_at_mate: self.is_referee,
            started,
        };
        let timer = Timer::new(started, limits, signals);
        let finish = |report: &Report| with_known_results(report.clone(), ranking.as_ref());
        let thread_data = if handicap.is_some() { &mut self.thread_data[..1] } else { &mut self.thread_data[..] };
        let mut tell_progress = |report: &Report| tell(&finish(report));
        let report = finish(&with_tier!(self.tier, |tier| run(
            tier,
            rules,
            &shared,
            thread_data,
            &task,
            timer,
            &mut tell_progress
        )));
        tell(&report);
        report
    }
}

/// Lazy SMP: the helpers search the same tree and speak only through the table.
fn run<R: Rules>(
    tier: impl Tier,
    rules: &R,
    shared: &Shared,
    thread_data: &mut [(Histories, Accumulators<'static>)],
    task: &Task,
    timer: Timer,
    tell: &mut dyn FnMut(&Report),
) -> Report {
    let (first, helpers) = thread_data.split_first_mut().expect("there is a thread");
    let game = task.history.positions();
    let report = std::thread::scope(|scope| {
        for data in helpers {
            let help = move || Worker::new(tier, rules.clone(), shared, data, game, None).deepen(task, &mut |_| {});
            // A helper that the system refuses is merely missed.
            let _ = std::thread::Builder::new().stack_size(HELPER_STACK).spawn_scoped(scope, help);
        }
        let report = Worker::new(tier, rules.clone(), shared, first, game, Some(timer)).deepen(task, tell);
        shared.is_over.store(true, Relaxed);
        report
    });
    Report { nodes: shared.nodes.load(Relaxed), ..report }
}

/// Asks for the threads' memory and gives it back, since an allocation that fails in a search would end the process.
fn affordable_threads(wanted: usize) -> usize {
    if wanted == 1 {
        return 1;
    }
    let mut held = Vec::with_capacity(wanted + SPARE_THREADS);
    let room = |_| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(THREAD_BYTES).ok().map(|()| std::hint::black_box(room))
    };
    held.extend((0..wanted + SPARE_THREADS).map_while(room));
    held.len().saturating_sub(SPARE_THREADS).max(1)
}

fn most_depth(limits: &Limits) -> i32 {
    let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(MATE_SEARCH_SLACK));
    [limits.depth, for_mate].into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1) as i32
}

fn game_over(position: &Position) -> Report {
    let score = if position.is_check() { Score::MATED } else { Score::DRAW };
    let lines = vec![Line { score, bound: Bound::Exact, moves: Vec::new() }];
    Report { depth: 0, seldepth: 0, nodes: 0, time: Duration::ZERO, hashfull: 0, tablebase_hits: 0, lines }
}

/// Shows the tablebases' results in place of mere evaluations, and puts the best line first.
fn with_known_results(mut report: Report, ranking: Option<&Ranking>) -> Report {
    for line in &mut report.lines {
        let sign = ranking.zip(line.moves.first()).and_then(|(ranking, &mv)| ranking.sign_of(mv));
        if let Some(sign) = sign.filter(|&sign| sign == DRAW || !is_decisive(line.score.0)) {
            (line.score, line.bound) = (Score(sign * TABLEBASE_WIN), Bound::Exact);
        }
    }
    report.lines.sort_by_key(|line| Reverse(line.score));
    report
}
