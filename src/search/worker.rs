//! One thread's state, and the steps that every kind of node shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::history::{Histories, MoveContext, PieceTo};
use super::params::Params;
use super::picker::is_noisy;
use super::rules::{Rules, Spot};
use super::score::{NO_VALUE, Value, WIN, is_decisive};
use super::skill::Handicap;
use super::tablebase::Tablebases;
use super::time::Timer;
use super::tt::TranspositionTable;
use super::{MAX_PLY, Score, Signals};
use crate::chess::{Bitboard, Move, Position, Role, attacks};
use crate::cpu::Tier;
use crate::eval::nnue::{Accumulators, Change};

/// The clock and the signals are looked at once in so many nodes.
const NODES_PER_POLL: u64 = 256;
/// Frames before the root's, so that looking back needs no test.
const FRAMES_BEFORE_ROOT: usize = 4;
const UNSTRETCHED: i32 = 64;

/// What all threads of one search share.
pub(super) struct Shared<'a> {
    pub params: Params,
    pub table: &'a TranspositionTable,
    pub signals: &'a Signals,
    pub tablebases: Option<&'a Tablebases>,
    pub handicap: Option<Handicap>,
    pub most_nodes: u64,
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    pub is_over: AtomicBool,
}

/// What a ply's neighbours need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub eval: Value,
    pub context: MoveContext,
    pub killer: Move,
    /// The hash move, while the others are searched to see whether it alone is good.
    pub excluded: Move,
    /// The move being searched from here.
    pub played: Move,
    pub piece_to: PieceTo,
    pub played_is_quiet: bool,
    pub reduction: i32,
    pub cutoffs: u32,
}

const FRESH: Frame = Frame {
    eval: NO_VALUE,
    context: MoveContext { threats: Bitboard::EMPTY, earlier: [PieceTo::NONE; 3] },
    killer: Move::NULL,
    excluded: Move::NULL,
    played: Move::NULL,
    piece_to: PieceTo::NONE,
    played_is_quiet: false,
    reduction: 0,
    cutoffs: 0,
};

pub(super) struct Worker<'a, T, R> {
    pub tier: T,
    pub rules: R,
    pub params: Params,
    pub shared: &'a Shared<'a>,
    pub histories: &'a mut Histories,
    /// Only the first thread has one.
    pub timer: Option<Timer>,
    pub ply: usize,
    pub nodes: u64,
    pub seldepth: usize,
    pub root_depth: i32,
    pub is_stopped: bool,
    /// No null move is tried before this ply, while one is being verified.
    pub first_null_ply: usize,
    /// The best line from each ply.
    pub lines: Vec<ArrayVec<Move, MAX_PLY>>,
    network: &'a mut Accumulators<'static>,
    frames: Vec<Frame>,
    /// The keys of the positions before this one, the game's included; 0 where a null move was made.
    keys: Vec<u64>,
    nodes_told: u64,
    next_poll: u64,
}

impl<'a, T: Tier, R: Rules> Worker<'a, T, R> {
    /// `game` ends with the root.
    pub fn new(
        tier: T,
        rules: R,
        shared: &'a Shared<'a>,
        (histories, network): &'a mut (Histories, Accumulators<'static>),
        game: &[Position],
        timer: Option<Timer>,
    ) -> Self {
        let (root, earlier) = game.split_last().expect("a game has a position");
        network.reset(root);
        let reversible = &earlier[earlier.len().saturating_sub(root.halfmoves() as usize)..];
        Self {
            tier,
            rules,
            params: shared.params,
            shared,
            histories,
            timer,
            ply: 0,
            nodes: 0,
            seldepth: 0,
            root_depth: 0,
            is_stopped: false,
            first_null_ply: 0,
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
            network,
            frames: vec![FRESH; FRAMES_BEFORE_ROOT + MAX_PLY + 2],
            keys: reversible.iter().map(Position::key).collect(),
            nodes_told: 0,
            next_poll: 0,
        }
    }

    /// The frame `offset` plies after this one.
    #[inline(always)]
    pub fn frame(&mut self, offset: isize) -> &mut Frame {
        &mut self.frames[(FRAMES_BEFORE_ROOT + self.ply).wrapping_add_signed(offset)]
    }

    #[inline(always)]
    pub fn earlier_moves(&mut self) -> [PieceTo; 3] {
        [self.frame(-1).piece_to, self.frame(-2).piece_to, self.frame(-4).piece_to]
    }

    #[inline(always)]
    pub fn key(&self, spot: &Spot<R::State>) -> u64 {
        spot.position.key() ^ self.rules.key(&spot.state)
    }

    /// Goes down a legal move.
    #[inline(always)]
    pub fn play(&mut self, spot: &Spot<R::State>, mv: Move) -> Spot<R::State> {
        self.tier.enter(
            #[inline(always)]
            || self.step(spot, mv),
        )
    }

    #[inline(always)]
    fn step(&mut self, spot: &Spot<R::State>, mv: Move) -> Spot<R::State> {
        let mut next = *spot;
        next.position.play_on(self.tier, mv);
        let frame = self.frame(0);
        (frame.piece_to, frame.played_is_quiet) = (PieceTo::of(&spot.position, mv), !is_noisy(&spot.position, mv));
        self.keys.push(spot.position.key());
        self.rules.note_capture(&spot.position, mv, &mut next.state);
        self.descend(mv, &mut next, Change::of(&spot.position, mv));
        next
    }

    /// Goes down a null move, unless the side to move is in check.
    #[inline(always)]
    pub fn pass(&mut self, spot: &Spot<R::State>) -> Option<Spot<R::State>> {
        let mut next = Spot { position: spot.position.passed()?, state: spot.state };
        let frame = self.frame(0);
        (frame.piece_to, frame.played_is_quiet) = (PieceTo::NONE, false);
        self.keys.push(0);
        self.descend(Move::NULL, &mut next, Change::default());
        Some(next)
    }

    #[inline(always)]
    fn descend(&mut self, mv: Move, next: &mut Spot<R::State>, mut change: Change) {
        // The entry arrives while the cards are counted. Seldom does a return then change the key.
        self.shared.table.prefetch(self.tier, self.key(next));
        self.rules.follow_move(self.tier, mv, next, &mut change);
        self.network.push(change, &next.position);
        self.frame(0).played = mv;
        self.ply += 1;
        self.nodes += 1;
    }

    #[inline(always)]
    pub fn take_back(&mut self) {
        self.network.pop();
        self.keys.pop();
        self.ply -= 1;
    }

    /// Makes this ply's line `mv` and the line below it.
    #[inline(always)]
    pub fn extend_line(&mut self, mv: Move) {
        let (here, below) = self.lines.split_at_mut(self.ply + 1);
        here[self.ply].clear();
        here[self.ply].push(mv);
        here[self.ply].extend(below[0].iter().copied());
    }

    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.tell_nodes();
        let Shared { signals, most_nodes, is_over, .. } = self.shared;
        // A move is only known after the first iteration, so that one is cut short by nothing but a hard deadline.
        let is_out_of_nodes = total >= *most_nodes && self.root_depth > 1;
        let is_told_to =
            is_over.load(Relaxed) || signals.is_stopped() || self.timer.as_mut().is_some_and(|t| t.is_up(signals));
        self.is_stopped |= is_out_of_nodes || (is_told_to && self.nodes > 0);
        self.next_poll = self.nodes + NODES_PER_POLL.min(most_nodes.saturating_sub(total)).max(1);
    }

    /// Adds this thread's new nodes to the count of all, and returns that.
    pub fn tell_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_told, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// A position counts as repeated if it has come up once inside the tree, or twice before.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position) -> bool {
        if position.halfmoves() >= Position::FIFTY_MOVES {
            return !position.is_checkmate();
        }
        let reach = (position.halfmoves() as usize).min(self.keys.len());
        let (mut back, mut seen_before) = (2, false);
        while back <= reach {
            let (key, between) = (self.keys[self.keys.len() - back], self.keys[self.keys.len() - back + 1]);
            if key == 0 || between == 0 {
                break;
            }
            if key == position.key() {
                if back < self.ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            back += 2;
        }
        position.is_insufficient_material()
    }

    /// The evaluation as the table keeps it.
    #[inline(always)]
    pub fn raw_eval(&mut self, spot: &Spot<R::State>) -> Value {
        let (tier, earlier) = (self.tier, self.earlier_moves());
        self.histories.prefetch_correction(tier, &spot.position, earlier);
        let value = tier.enter(
            #[inline(always)]
            || self.rules.evaluate(tier, spot, self.network),
        );
        (value * self.params.eval_stretch / UNSTRETCHED).clamp(1 - WIN, WIN - 1)
    }

    pub fn score(&self, value: Value) -> Score {
        let unstretched = (value * UNSTRETCHED / self.params.eval_stretch).clamp(1 - WIN, WIN - 1);
        Score(if is_decisive(value) { value } else { unstretched })
    }

    /// The evaluation as the search believes it.
    #[inline(always)]
    pub fn corrected(&mut self, position: &Position, raw: Value) -> Value {
        let fade = self.params.fade_plies;
        let faded = raw * (fade - position.halfmoves().min(Position::FIFTY_MOVES) as i32) / fade;
        let earlier = self.earlier_moves();
        let value = faded + self.histories.correction(position, earlier);
        value.clamp(1 - WIN, WIN - 1)
    }

    /// Whether a weakened engine fails to think of this move.
    #[inline(always)]
    pub fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.shared.handicap.as_ref().is_some_and(|handicap| handicap.overlooks(position, mv, self.ply))
    }

    /// Whether the exchange that `mv` starts gains at least `threshold` centipawns.
    #[inline(always)]
    pub fn see_at_least(&self, spot: &Spot<R::State>, mv: Move, threshold: i32) -> bool {
        let (tier, threshold) = (self.tier, threshold - self.rules.refund(spot, mv));
        tier.enter(
            #[inline(always)]
            || spot.position.gains_at_least_on(tier, mv, threshold),
        )
    }

    /// Works out what move ordering needs, and keeps it for the next ply.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position) -> MoveContext {
        let (them, occupied) = (!position.turn(), position.occupied());
        let mut threats = attacks::pawns(them, position.pawns(them)) | attacks::king(position.king(them));
        for from in position.men(them, Role::Knight) {
            threats |= attacks::knight(from);
        }
        for from in position.diagonal_sliders(them) {
            threats |= attacks::bishop_on(self.tier, from, occupied);
        }
        for from in position.heavies(them) {
            threats |= attacks::rook_on(self.tier, from, occupied);
        }
        let context = MoveContext { threats, earlier: self.earlier_moves() };
        self.frame(0).context = context;
        context
    }
}
