//! A node of the principal variation search: what is known before its moves, and what is kept after them.

use std::sync::atomic::Ordering::Relaxed;

use super::history::MoveContext;
use super::picker::is_noisy;
use super::rules::{Rules, Spot};
use super::score::{DRAW, NO_VALUE, TABLEBASE_WIN, Value, is_decisive, mated_at};
use super::tt::TtEntry;
use super::worker::Worker;
use super::{Bound, MAX_PLY};
use crate::chess::{Move, Position};
use crate::cpu::Tier;

/// Beyond this fifty-move count, a stored value may hide a draw.
const TABLE_MOST_HALFMOVES: u32 = 90;

/// What a parent asks of a node: the values that matter, and how deep to look.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// The node is expected to reach `beta`.
    pub cut_node: bool,
}

impl Window {
    /// Whether the node is worth at least `beta`.
    #[inline(always)]
    pub fn null(beta: Value, depth: i32, cut_node: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, cut_node }
    }

    #[inline(always)]
    pub fn open(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, cut_node: false }
    }
}

/// A node whose moves are about to be searched.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts, not one state")]
#[expect(clippy::struct_field_names, reason = "a cut node is what the trade calls it")]
pub(super) struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub cut_node: bool,
    pub is_pv: bool,
    pub tt_pv: bool,
    pub key: u64,
    pub tt_entry: Option<TtEntry>,
    pub tt_move: Move,
    pub excluded: Move,
    pub context: MoveContext,
    pub raw_eval: Value,
    pub eval: Value,
    /// The evaluation, or the table's value where that is a better guess.
    pub estimate: Value,
    /// The evaluation is higher than at this side's last turn.
    pub is_improving: bool,
}

impl<T: Tier, R: Rules> Worker<'_, T, R> {
    pub(super) fn search(&mut self, spot: &Spot<R::State>, window: Window) -> Value {
        if window.depth <= 0 {
            return self.quiesce(spot, window.alpha, window.beta);
        }
        self.tier.enter(
            #[inline(always)]
            || self.answer(spot, window),
        )
    }

    #[inline(always)]
    fn answer(&mut self, spot: &Spot<R::State>, window: Window) -> Value {
        if let Some(value) = self.dead_end(spot) {
            return value;
        }
        // No line from here can beat a mate that is already shorter.
        let alpha = window.alpha.max(mated_at(self.ply));
        let beta = window.beta.min(-mated_at(self.ply + 1));
        if alpha >= beta {
            return alpha;
        }
        let mut node = self.open(spot, window);
        (node.alpha, node.beta) = (alpha, beta);
        if let Some(value) = Self::tt_cutoff(&spot.position, &node).or_else(|| self.tablebase_value(spot, &node)) {
            return value;
        }
        self.assess(spot, &mut node);
        if node.excluded == Move::NULL && node.eval != NO_VALUE {
            self.judge_last_move(&spot.position, &mut node);
            if !node.is_pv
                && let Some(value) = self.cut_before_moves(spot, &node)
            {
                return value;
            }
        }
        if node.tt_move == Move::NULL && node.depth >= self.params.iir_min_depth && (node.is_pv || node.cut_node) {
            node.depth -= i32::from(node.excluded == Move::NULL);
        }
        let (best, best_move) = self.search_moves(spot, &node);
        if node.excluded == Move::NULL && !self.is_stopped {
            self.store(&spot.position, &node, best, best_move);
        }
        best
    }

    #[inline(always)]
    pub(super) fn open(&mut self, spot: &Spot<R::State>, window: Window) -> Node {
        let Window { alpha, beta, depth, cut_node } = window;
        let (key, excluded, is_pv) = (self.key(spot), self.frame(0).excluded, beta - alpha > 1);
        let tt_entry = self.shared.table.probe(key, self.ply);
        self.frame(1).killer = Move::NULL;
        self.frame(2).cutoffs = 0;
        Node {
            alpha,
            beta,
            depth: depth.min(MAX_PLY as i32 - 1),
            cut_node,
            is_pv,
            tt_pv: is_pv || tt_entry.is_some_and(|entry| entry.tt_pv),
            key,
            tt_entry,
            tt_move: tt_entry.filter(|_| excluded == Move::NULL).map_or(Move::NULL, |entry| entry.mv),
            excluded,
            context: self.frame(0).context,
            raw_eval: NO_VALUE,
            eval: NO_VALUE,
            estimate: NO_VALUE,
            is_improving: false,
        }
    }

    #[inline(always)]
    fn tt_cutoff(position: &Position, node: &Node) -> Option<Value> {
        let entry = node.tt_entry.filter(|_| !node.is_pv && node.excluded == Move::NULL)?;
        let is_usable =
            entry.depth >= node.depth && entry.settles(node.beta) && position.halfmoves() < TABLE_MOST_HALFMOVES;
        is_usable.then_some(entry.value)
    }

    /// A proved win or loss that does not decide the node is searched on, to find the mate.
    #[inline(always)]
    fn tablebase_value(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        let tablebases =
            self.shared.tablebases.filter(|_| node.excluded == Move::NULL && self.rules.is_plain_chess(&spot.state))?;
        let sign = tablebases.result(&spot.position)?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        let value = sign * (TABLEBASE_WIN - self.ply as Value);
        (value == DRAW || (value > DRAW) == (value > node.alpha)).then_some(value)
    }

    #[inline(always)]
    pub(super) fn assess(&mut self, spot: &Spot<R::State>, node: &mut Node) {
        node.context = self.survey(&spot.position);
        if !spot.position.is_check() {
            node.raw_eval = match node.tt_entry {
                Some(entry) if entry.eval != NO_VALUE => entry.eval,
                _ => self.raw_eval(spot),
            };
            node.eval = self.corrected(&spot.position, node.raw_eval);
            let better_guess = node.tt_entry.filter(|entry| !is_decisive(entry.value) && entry.settles(node.eval));
            node.estimate = better_guess.map_or(node.eval, |entry| entry.value);
            let earlier = if self.frame(-2).eval == NO_VALUE { self.frame(-4).eval } else { self.frame(-2).eval };
            node.is_improving = node.eval > earlier;
            if node.tt_entry.is_none() {
                self.shared.table.store(node.key, self.ply, node.entry(Move::NULL, DRAW, None));
            }
        }
        self.frame(0).eval = node.eval;
    }

    /// The evaluation shows what the last move was worth: that teaches move ordering, and amends the move's reduction.
    #[inline(always)]
    fn judge_last_move(&mut self, position: &Position, node: &mut Node) {
        let last = *self.frame(-1);
        if last.eval == NO_VALUE {
            return;
        }
        let gain = -node.eval - last.eval;
        if last.played_is_quiet {
            let bonus =
                (gain * self.params.bonus_per_gain).clamp(-self.params.most_gain_bonus, self.params.most_gain_bonus);
            self.histories.reward_move(!position.turn(), last.context.threats, last.played, bonus);
        }
        if last.reduction >= self.params.hindsight_extension_reduction && gain > 0 {
            node.depth += 1;
        } else if last.reduction > 0 && node.depth >= 2 && !node.tt_pv && gain < -self.params.hindsight_reduction_gain {
            node.depth -= 1;
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, position: &Position, node: &Node, best: Value, best_move: Move) {
        let bound = match best {
            _ if best >= node.beta => Bound::Lower,
            _ if best > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        self.shared.table.store(node.key, self.ply, node.entry(best_move, best, Some(bound)));
        let is_positional = node.eval != NO_VALUE && (best_move == Move::NULL || !is_noisy(position, best_move));
        if is_positional && bound.settles(best, node.eval) {
            self.histories.correct(position, node.context.earlier, best - node.eval, node.depth);
        }
    }
}

impl Node {
    #[inline(always)]
    pub fn entry(&self, mv: Move, value: Value, bound: Option<Bound>) -> TtEntry {
        TtEntry { mv, value, eval: self.raw_eval, depth: self.depth, bound, tt_pv: self.tt_pv }
    }
}
