//! Searches a node's moves: how deep each goes, and what move ordering learns from the result.

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;

use super::Bound;
use super::node::{Node, Window};
use super::params::PLY;
use super::picker::{MovePicker, is_noisy};
use super::pruning::Candidate;
use super::rules::{Rules, Spot};
use super::score::{DRAW, INFINITY, Value, WIN, is_decisive, mated_at};
use super::worker::Worker;
use crate::chess::{Move, Position};
use crate::cpu::Tier;

/// By depth and move number. The two factors are rounded apart, far from any tie, so every platform gets the same.
static LOGARITHMS: Lazy<[i32; 64]> = Lazy::new(|| {
    std::array::from_fn(|n| ((n.max(1) as f64).ln() * (f64::from(PLY) / LATENESS_DIVISOR).sqrt() * 8.0) as i32)
});
const LATENESS_DIVISOR: f64 = 2.4;
/// The hash move is tested only if its entry is at most so much shallower than the node.
const SINGULAR_ENTRY_SLACK: i32 = 3;
const MANY_CUTOFFS: u32 = 3;

/// The moves that failed before the best one. More than fit teach little.
type Failures = ArrayVec<Move, 32>;

/// What a test of the hash move against all others shows.
enum Singularity {
    Extend(i32),
    /// Another move reaches beta as well, so the node surely does.
    Cut(Value),
}

impl<T: Tier, R: Rules> Worker<'_, T, R> {
    #[inline(always)]
    fn bonus(&self, depth: i32) -> i32 {
        (self.params.bonus_per_ply * depth + self.params.bonus_offset).clamp(0, self.params.most_bonus)
    }

    /// The best value, and the move that raised alpha to it, if one did.
    #[inline(always)]
    pub(super) fn search_moves(&mut self, spot: &Spot<R::State>, node: &Node) -> (Value, Move) {
        let position = &spot.position;
        let (mut alpha, mut best, mut best_move, mut number) = (node.alpha, -INFINITY, Move::NULL, 0);
        let mut failures = Failures::new();
        let mut picker = MovePicker::new(node.tt_move, self.frame(0).killer, false);
        while let Some(mv) = picker.next(self.tier, position, self.histories, &node.context) {
            if mv == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(position, node, mv, number);
            if best > -WIN
                && (self.is_hopeless(spot, node, alpha, candidate, &mut picker) || self.overlooks(position, mv))
            {
                continue;
            }
            let extension = match self.singularity(spot, node, candidate) {
                Singularity::Extend(plies) => plies,
                Singularity::Cut(value) => return (value, Move::NULL),
            };
            let value = self.search_move(spot, node, candidate, alpha, best, node.depth - 1 + extension);
            if self.is_stopped {
                return (DRAW, Move::NULL);
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, mv);
                if node.is_pv {
                    self.extend_line(mv);
                }
                if value >= node.beta {
                    self.frame(0).cutoffs += 1;
                    break;
                }
            } else {
                let _ = failures.try_push(mv);
            }
        }
        match (number, node.excluded) {
            (0, Move::NULL) => return (if position.is_check() { mated_at(self.ply) } else { DRAW }, Move::NULL),
            (0, _) => return (node.alpha, Move::NULL),
            _ if best >= node.beta => self.learn_from_cutoff(position, node, best_move, &failures),
            _ if best_move == Move::NULL => self.praise_last_move(position, node),
            _ => {}
        }
        (best, best_move)
    }

    #[inline(always)]
    pub(super) fn candidate(&self, position: &Position, node: &Node, mv: Move, number: i32) -> Candidate {
        let is_quiet = !is_noisy(position, mv);
        let history = if is_quiet {
            self.histories.quiet_score(position, &node.context, mv)
        } else {
            self.histories.noisy_score(position, mv)
        };
        let logarithms = &*LOGARITHMS;
        let lateness = logarithms[node.depth.min(63) as usize] * logarithms[number.min(63) as usize] / 64;
        Candidate {
            mv,
            number,
            is_quiet,
            history,
            reduction: self.params.reduction_base + lateness * self.params.reduction_lateness_weight / 1024,
        }
    }

    /// Searches the other moves against a bar just below the hash move's value.
    #[inline(always)]
    fn singularity(&mut self, spot: &Spot<R::State>, node: &Node, candidate: Candidate) -> Singularity {
        let applies = candidate.mv == node.tt_move
            && node.depth >= self.params.singular_min_depth
            && (self.ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.tt_entry.filter(|entry| {
            applies
                && entry.depth >= node.depth - SINGULAR_ENTRY_SLACK
                && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                && !is_decisive(entry.value)
        }) else {
            return Singularity::Extend(0);
        };
        let bar = entry.value
            - self.params.singular_margin_per_ply * node.depth * (1 + i32::from(node.tt_pv && !node.is_pv)) / 16;
        self.frame(0).excluded = candidate.mv;
        let others = self.search(spot, Window::null(bar, (node.depth - 1) / 2, node.cut_node));
        self.frame(0).excluded = Move::NULL;
        if others < bar {
            let double = !node.is_pv && others < bar - self.params.double_extension_margin;
            let triple = double && candidate.is_quiet && others < bar - self.params.triple_extension_margin;
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if others >= node.beta && !node.is_pv && !is_decisive(others) {
            Singularity::Cut(others)
        } else if entry.value >= node.beta || node.cut_node {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        }
    }

    /// A later move must first beat alpha in a cheap search: a null window, and the later the shallower.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        spot: &Spot<R::State>,
        node: &Node,
        candidate: Candidate,
        alpha: Value,
        best: Value,
        mut depth: i32,
    ) -> Value {
        let next = self.play(spot, candidate.mv);
        let mut value = INFINITY;
        if candidate.number > 1 && node.depth >= 2 {
            let reduced =
                (depth - self.reduction(&spot.position, node, candidate, &next.position) / PLY).min(depth).max(1);
            self.frame(-1).reduction = depth - reduced;
            value = -self.search(&next, Window::null(-alpha, reduced, true));
            self.frame(-1).reduction = 0;
            if value > alpha && reduced < depth {
                depth += i32::from(value > best + self.params.deeper_margin + self.params.deeper_per_ply * depth);
                depth -= i32::from(value < best + self.params.shallower_margin && self.ply > 1);
                if depth > reduced {
                    value = -self.search(&next, Window::null(-alpha, depth, !node.cut_node));
                }
                if candidate.is_quiet && value > alpha {
                    let piece_to = self.frame(-1).piece_to;
                    self.histories.reward_continuation(&node.context, piece_to, self.bonus(depth) / 2);
                }
            }
        } else if candidate.number > 1 || !node.is_pv {
            value = -self.search(&next, Window::null(-alpha, depth, !node.cut_node));
        }
        if node.is_pv && value > alpha {
            value = -self.search(&next, Window::open(-node.beta, -alpha, depth));
        }
        self.take_back();
        value
    }

    /// Called with the move already played.
    #[inline(always)]
    fn reduction(&mut self, position: &Position, node: &Node, candidate: Candidate, next: &Position) -> i32 {
        let when = |applies: bool, amount: i32| if applies { amount } else { 0 };
        let has_noisy_tt_move = node.tt_move != Move::NULL && is_noisy(position, node.tt_move);
        candidate.reduction - self.relief(candidate.history)
            + when(!candidate.is_quiet, self.params.reduction_noisy)
            + when(node.tt_pv, self.params.reduction_tt_pv)
            + when(!node.is_pv, self.params.reduction_non_pv)
            + when(node.cut_node, self.params.reduction_cut_node)
            + when(!node.is_improving, self.params.reduction_not_improving)
            + when(next.is_check(), self.params.reduction_check)
            + when(candidate.is_quiet && has_noisy_tt_move, self.params.reduction_noisy_tt_move)
            + when(self.frame(0).cutoffs >= MANY_CUTOFFS, self.params.reduction_many_cutoffs)
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, position: &Position, node: &Node, refutation: Move, failures: &[Move]) {
        let (bonus, is_quiet) =
            (self.bonus(node.depth + i32::from(node.eval <= node.alpha)), !is_noisy(position, refutation));
        if is_quiet {
            self.frame(0).killer = refutation;
            self.histories.reward_quiet(position, &node.context, refutation, bonus);
        } else {
            self.histories.reward_noisy(position, refutation, bonus);
        }
        for &mv in failures {
            if is_noisy(position, mv) {
                self.histories.reward_noisy(position, mv, -bonus);
            } else if is_quiet {
                self.histories.reward_quiet(position, &node.context, mv, -bonus);
            }
        }
    }

    /// Nothing answered the last move, although something was expected to.
    #[inline(always)]
    fn praise_last_move(&mut self, position: &Position, node: &Node) {
        let last = *self.frame(-1);
        if last.played_is_quiet && node.excluded == Move::NULL && (node.cut_node || node.is_pv) {
            self.histories.reward_move(!position.turn(), last.context.threats, last.played, self.bonus(node.depth) / 2);
            self.histories.reward_continuation(&last.context, last.piece_to, self.bonus(node.depth) / 2);
        }
    }
}
