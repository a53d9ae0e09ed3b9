//! The reasons not to search a node's moves, or one of them.

use super::Bound;
use super::node::{Node, Window};
use super::params as p;
use super::picker::{MovePicker, Stage};
use super::rules::{Rules, Spot};
use super::score::{NO_VALUE, Value, is_decisive};
use super::tt::TtEntry;
use super::worker::Worker;
use crate::chess::Move;
use crate::cpu::Tier;
use crate::eval::UNITS_PER_CENTIPAWN;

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
        if let Some(value) = Self::reverse_futility(node) {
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
    fn reverse_futility(node: &Node) -> Option<Value> {
        let margin =
            (p::REVERSE_FUTILITY_PER_PLY * (node.depth - i32::from(node.is_improving))).max(p::REVERSE_FUTILITY_LEAST);
        let applies = !node.tt_pv && node.depth <= p::REVERSE_FUTILITY_MAX_DEPTH;
        (applies && node.estimate - margin >= node.beta).then(|| node.estimate.midpoint(node.beta))
    }

    /// So far below alpha that only a capture can help.
    #[inline(always)]
    fn razor(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        // What was given up with check may be followed by a quiet mate.
        let follows_check = self.frame(-1).eval == NO_VALUE;
        if follows_check
            || node.depth > p::RAZOR_MAX_DEPTH
            || node.estimate + p::RAZOR_MARGIN + p::RAZOR_PER_PLY_SQUARED * node.depth * node.depth > node.alpha
        {
            return None;
        }
        Some(self.quiesce(spot, node.alpha, node.beta)).filter(|&value| value <= node.alpha)
    }

    /// Good enough even after passing. Without pieces, passing is too often the best move.
    #[inline(always)]
    fn null_move(&mut self, spot: &Spot<R::State>, node: &Node) -> Option<Value> {
        let applies = node.depth >= p::NULL_MIN_DEPTH
            && node.estimate >= node.beta
            && node.eval
                >= node.beta + p::NULL_MARGIN
                    - p::NULL_MARGIN_PER_PLY * node.depth
                    - p::NULL_MARGIN / 2 * i32::from(node.is_improving)
            && self.ply >= self.first_null_ply
            && self.frame(-1).played != Move::NULL
            && spot.position.pieces(spot.position.turn()).any();
        if !applies {
            return None;
        }
        let for_lead = ((node.estimate - node.beta) / p::NULL_LEAD_PER_REDUCTION).min(p::NULL_MOST_LEAD_REDUCTION);
        let depth = node.depth - p::NULL_REDUCTION - node.depth / p::NULL_PLIES_PER_REDUCTION - for_lead;
        let next = self.pass(spot)?;
        let value = -self.search(&next, Window::null(1 - node.beta, depth, !node.cut_node));
        self.take_back();
        if value < node.beta {
            return None;
        }
        if node.depth >= p::NULL_VERIFY_DEPTH && self.first_null_ply == 0 {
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
        let goal = node.beta + p::PROBCUT_MARGIN - p::PROBCUT_IMPROVING * i32::from(node.is_improving);
        let is_known_to_fail = node.tt_entry.is_some_and(|entry| entry.bound.is_some() && entry.value < goal);
        if node.depth < p::PROBCUT_MIN_DEPTH || is_known_to_fail || is_decisive(goal) {
            return None;
        }
        let depth = node.depth - p::PROBCUT_REDUCTION;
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
        if number >= (p::LATE_MOVE_BASE + node.depth * node.depth) >> i32::from(!node.is_improving) {
            picker.skips_quiets = true;
        }
        if !is_quiet {
            let loss = p::NOISY_LOSS_PER_PLY * node.depth + history / p::NOISY_LOSS_HISTORY_DIVISOR;
            return picker.stage == Stage::BadNoisy && !self.see_at_least(spot, mv, -loss.max(0));
        }
        if node.depth <= p::HISTORY_PRUNING_MAX_DEPTH && history < p::HISTORY_PRUNING_PER_PLY * node.depth {
            picker.skips_quiets = true;
            return true;
        }
        let depth = (node.depth - (reduction - history / p::HISTORY_PER_REDUCTION) / p::PLY).max(0);
        let hope = node.eval + p::FUTILITY_MARGIN + p::FUTILITY_PER_PLY * depth + history / p::FUTILITY_HISTORY_DIVISOR;
        if node.eval != NO_VALUE && depth <= p::FUTILITY_MAX_DEPTH && hope <= alpha && !self.checks_directly(spot, mv) {
            picker.skips_quiets = true;
            return true;
        }
        node.context.threats.contains(mv.to())
            && !self.see_at_least(spot, mv, -p::QUIET_LOSS_PER_PLY_SQUARED * depth * depth)
    }

    #[inline(always)]
    fn checks_directly(&self, spot: &Spot<R::State>, mv: Move) -> bool {
        let position = &spot.position;
        let reach = crate::chess::attacks::of_on(self.tier, position.mover(mv), mv.to(), position.occupied());
        reach.contains(position.king(!position.turn()))
    }
}
