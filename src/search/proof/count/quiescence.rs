//! Past the horizon: only captures, promotions and checks.

use super::scope::{Node, Window};
use super::{DRAW, Search};
use crate::cards::proof::Value;
use crate::chess::movegen::Moves;
use crate::chess::{Position, Role};
use crate::cpu::Portable;
use crate::solvers::checks::Checks;
use crate::solvers::order::{MAX_PLY, Queue, gain};

/// Quiescence may overrun the node limit by this much before it, too, is cut off.
const QUIESCENCE_ALLOWANCE: u32 = 4_000;

impl Search<'_> {
    /// Searches captures, promotions and answers to check; `with_checks` adds one round of quiet checks.
    pub(super) fn quiesce(&mut self, position: &Position, node: Node, mut window: Window, with_checks: bool) -> Value {
        self.nodes += 1;
        self.lines[node.ply].clear();
        if node.ply + 1 >= MAX_PLY || self.nodes > self.horizon.most_nodes + QUIESCENCE_ALLOWANCE {
            self.broken_off = true;
            return node.material;
        }
        let mut best = node.mated();
        let mut queue = Queue::default();
        if position.is_check() {
            queue.fill(position, Moves::All);
            queue.rank(|mv| {
                Some(gain(position, mv) + Role::King.index() as i32 - position.mover(mv).role().index() as i32)
            });
        } else {
            if position.pieces(position.turn()).is_empty() && !position.has_legal_move() {
                return DRAW;
            }
            best = node.material;
            if best >= window.beta {
                return best;
            }
            window.alpha = window.alpha.max(best);
            best = best.max(Self::queue_forcing(&mut queue, position, (best, window.alpha), with_checks));
        }
        while let Some(mv) = queue.take_best() {
            if self.question.terms.bars(position, mv) {
                continue;
            }
            let value =
                -self.quiesce(&position.after_on(Portable, mv), node.child(position, mv), window.turned(), false);
            best = best.max(value);
            if value > window.alpha {
                window.alpha = value;
                self.extend_line(node.ply, mv);
            }
            if value >= window.beta {
                break;
            }
        }
        best
    }

    /// Queues the moves that may lift `standing` above `alpha`, and returns the most that the others could bring.
    fn queue_forcing(
        queue: &mut Queue,
        position: &Position,
        (standing, alpha): (Value, Value),
        with_checks: bool,
    ) -> Value {
        queue.fill(position, if with_checks { Moves::All } else { Moves::Noisy });
        let mut left_out = standing;
        if queue.is_empty() {
            return left_out;
        }
        let checks = Checks::of(position);
        queue.rank(|mv| {
            let gain = gain(position, mv);
            let hope = standing + gain;
            if !checks.given_by(position, mv) && (gain == 0 || hope <= alpha) {
                left_out = if gain == 0 { left_out } else { left_out.max(hope) };
                return None;
            }
            let is_sound =
                mv.promotion().is_none_or(|role| role == Role::Queen) && position.gains_at_least_on(Portable, mv, 0);
            is_sound.then(|| gain + Role::King.index() as i32 - position.mover(mv).role().index() as i32)
        });
        left_out
    }
}
