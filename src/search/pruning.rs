//! The reasons not to search a node's moves, or one of them.

use super::Bound;
use super::node::{Node, Window};
use super::params::PLY;
use super::picker::{MovePicker, Stage};
use super::rules::{Rules, Spot};
use super::score::{NO_VALUE, Value, is_decisive};
use super::tt::TtEntry;
use super::worker::Worker;
use crate::chess::Move;
use crate::cpu::Tier;
use crate::eval::UNITS_PER_CENTIPAWN;

const HISTORY_PER_REDUCTION: i32 = 9;
const HISTORY_PER_NOISY_LOSS: i32 = 96;
const NULL_LEAD_PER_REDUCTION: Value = 200;
const NULL_MIN_DEPTH: i32 = 3;
const NULL_MOST_LEAD_REDUCTION: i32 = 3;
const NULL_VERIFY_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;

/// A move in its node's order.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Counted from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// What its lateness alone takes off its depth.
    pub reduction: i32,
}

impl<T: Tier, R: Rules> Worker<'_, T, R> {
    /// For a node that is not principal, not in check, and has all its moves.
    #[inline(always)]
    pub(super) fn cut_before_moves(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        if is_decisive(node.beta) {
            return None;
        }
        if let Some(value) = self.reverse_futility(node) {
            return Some(value);
        }
        if let Some(value) = self.razor(spot, node) {
            return Some(value);
        }
        if let Some(value) = self.null_move(spot, node) {
            return Some(value);
        }
        self.probcut(spot, node)
    }

    /// So far above beta that the few plies left will not bring it down.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node) -> Option<Value> {
        let margin = (self.params.reverse_futility_per_ply * (node.depth - i32::from(node.is_improving)))
            .max(self.params.reverse_futility_least);
        let applies = !node.tt_pv && node.depth <= self.params.reverse_futility_max_depth;
        (applies && node.estimate - margin >= node.beta).then(|| node.estimate.midpoint(node.beta))
    }

    /// So far below alpha that only a capture can help.
    #[inline(always)]
    fn razor(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        // What was given up with check may be followed by a quiet mate.
        let follows_check = self.frame(-1).eval == NO_VALUE;
        if follows_check
            || node.depth > self.params.razor_max_depth
            || node.estimate + self.params.razor_margin + self.params.razor_per_ply_squared * node.depth * node.depth
                > node.alpha
        {
            return None;
        }
        Some(self.quiesce(spot, node.alpha, node.beta)).filter(|&value| value <= node.alpha)
    }

    /// Good enough even after passing. Without pieces, passing is too often the best move.
    #[inline(always)]
    fn null_move(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        let applies = node.depth >= NULL_MIN_DEPTH
            && node.estimate >= node.beta
            && node.eval
                >= node.beta + self.params.null_margin
                    - self.params.null_margin_per_ply * node.depth
                    - self.params.null_margin / 2 * i32::from(node.is_improving)
            && self.ply >= self.first_null_ply
            && self.frame(-1).played != Move::NULL
            && spot.position.pieces(spot.position.turn()).any();
        if !applies {
            return None;
        }
        let for_lead = ((node.estimate - node.beta) * self.params.null_lead_weight / (1024 * NULL_LEAD_PER_REDUCTION))
            .min(NULL_MOST_LEAD_REDUCTION);
        let depth = node.depth
            - (self.params.null_reduction + node.depth * self.params.null_reduction_per_ply) / PLY
            - for_lead;
        let next = self.pass(spot)?;
        let value = -self.search(&next, Window::null(1 - node.beta, depth, !node.cut_node));
        self.take_back();
        if value < node.beta {
            return None;
        }
        if node.depth >= NULL_VERIFY_DEPTH && self.first_null_ply == 0 {
            self.first_null_ply = self.ply + (depth.max(2) * 3 / 4) as usize;
            let verified = self.search(spot, Window::null(node.beta, depth, false));
            self.first_null_ply = 0;
            if verified < node.beta {
                return None;
            }
        }
        Some(if is_decisive(value) { node.beta } else { value })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        let goal =
            node.beta + self.params.probcut_margin - self.params.probcut_improving * i32::from(node.is_improving);
        let is_known_to_fail = node.tt_entry.is_some_and(|entry| entry.bound.is_some() && entry.value < goal);
        if node.depth < self.params.probcut_min_depth || is_known_to_fail || is_decisive(goal) {
            return None;
        }
        let depth = node.depth - PROBCUT_REDUCTION;
        let mut picker = MovePicker::new(node.tt_move, Move::NULL, true);
        while let Some(mv) = picker.next(self.tier, &spot.position, self.histories, &node.context) {
            if !self.see_at_least(spot, mv, (goal - node.eval) / UNITS_PER_CENTIPAWN) {
                continue;
            }
            let next = self.play(spot, mv);
            let mut value = -self.quiesce(&next, -goal, 1 - goal);
            if value >= goal {
                value = -self.search(&next, Window::null(1 - goal, depth, !node.cut_node));
            }
            self.take_back();
            if value >= goal && !self.is_stopped {
                let entry = TtEntry { depth: depth + 1, ..node.entry(mv, value, Some(Bound::Lower)) };
                self.shared.table.store(node.key, self.ply, entry);
                return Some(if is_decisive(value) { value } else { value - (goal - node.beta) });
            }
        }
        None
    }

    /// Whether a move is too late, too slow or too costly to be worth a search. It may also close the quiet moves.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        spot: &Spot<R::State>,
        node: &Node,
        alpha: Value,
        candidate: Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        let Candidate { mv, number, is_quiet, history, reduction } = candidate;
        if number
            >= (self.params.late_move_base + node.depth * node.depth * self.params.late_move_per_ply_squared / 1024)
                >> i32::from(!node.is_improving)
        {
            picker.skips_quiets = true;
        }
        if !is_quiet {
            let loss = self.params.noisy_loss_per_ply * node.depth
                + history * self.params.noisy_loss_history_weight / (1024 * HISTORY_PER_NOISY_LOSS);
            return picker.stage == Stage::BadNoisy && !self.see_at_least(spot, mv, -loss.max(0));
        }
        if node.depth <= self.params.history_pruning_max_depth
            && history < -self.params.history_pruning_per_ply * node.depth
        {
            picker.skips_quiets = true;
            return true;
        }
        let depth = (node.depth - (reduction - self.relief(history)) / PLY).max(0);
        let hope = node.eval
            + self.params.futility_margin
            + self.params.futility_per_ply * depth
            + history * self.params.futility_per_history / 1024;
        if node.eval != NO_VALUE
            && depth <= self.params.futility_max_depth
            && hope <= alpha
            && !self.checks_directly(spot, mv)
        {
            picker.skips_quiets = true;
            return true;
        }
        node.context.threats.contains(mv.to())
            && !self.see_at_least(spot, mv, -self.params.quiet_loss_per_ply_squared * depth * depth)
    }

    /// What a move's history takes off its reduction.
    #[inline(always)]
    pub(super) fn relief(&self, history: i32) -> i32 {
        history * self.params.reduction_history_weight / (1024 * HISTORY_PER_REDUCTION)
    }

    #[inline(always)]
    fn checks_directly(&self, spot: &Spot<R::State>, mv: Move) -> bool {
        let position = &spot.position;
        let reach = crate::chess::attacks::of_on(self.tier, position.mover(mv), mv.to(), position.occupied());
        reach.contains(position.king(!position.turn()))
    }
}
