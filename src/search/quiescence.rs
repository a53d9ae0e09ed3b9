//! The search beyond the horizon: captures, promotions and answers to check, until the position is quiet.

use super::history::MoveContext;
use super::picker::{MovePicker, is_noisy};
use super::rules::{Rules, Spot};
use super::score::{DRAW, NO_VALUE, Value, WIN, is_decisive, mated_at};
use super::tt::TtEntry;
use super::worker::Worker;
use super::{Bound, MAX_PLY};
use crate::chess::{Bitboard, Move};
use crate::cpu::Tier;

impl<T: Tier, R: Rules> Worker<'_, T, R> {
    pub(super) fn quiesce(&mut self, spot: &Spot<R::State>, alpha: Value, beta: Value) -> Value {
        self.tier.enter(
            #[inline(always)]
            || self.stand_or_capture(spot, alpha, beta),
        )
    }

    /// The value of a node that needs no search: the search is over, the game is drawn, or the stack is full.
    #[inline(always)]
    pub(super) fn dead_end(&mut self, spot: &Spot<R::State>) -> Option<Value> {
        self.lines[self.ply].clear();
        self.seldepth = self.seldepth.max(self.ply);
        if self.must_stop() || self.is_draw(&spot.position) {
            Some(DRAW)
        } else if self.ply + 1 >= MAX_PLY {
            Some(self.raw_eval(spot))
        } else {
            None
        }
    }

    #[inline(always)]
    fn stand_or_capture(&mut self, spot: &Spot<R::State>, alpha: Value, beta: Value) -> Value {
        if let Some(value) = self.dead_end(spot) {
            return value;
        }
        let (position, key, is_pv) = (&spot.position, self.key(spot), beta - alpha > 1);
        let tt_entry = self.shared.table.probe(key, self.ply);
        if let Some(entry) = tt_entry
            && !is_pv
            && entry.settles(beta)
        {
            return entry.value;
        }
        let tt_pv = tt_entry.is_some_and(|entry| entry.tt_pv);
        let mut found = TtEntry { mv: Move::NULL, value: 0, eval: NO_VALUE, depth: 0, bound: None, tt_pv };
        let mut standing = mated_at(self.ply);
        if !position.is_check() {
            found.eval = match tt_entry {
                Some(entry) if entry.eval != NO_VALUE => entry.eval,
                _ => self.raw_eval(spot),
            };
            standing = self.corrected(position, found.eval);
            if let Some(entry) = tt_entry.filter(|entry| !is_decisive(entry.value) && entry.settles(standing)) {
                standing = entry.value;
            }
            if standing >= beta {
                if tt_entry.is_none() {
                    self.shared.table.store(key, self.ply, found);
                }
                return if is_decisive(beta) { standing } else { standing.midpoint(beta) };
            }
        }
        (found.value, found.mv) = self.try_captures(spot, tt_entry.map_or(Move::NULL, |e| e.mv), standing, alpha, beta);
        if !self.is_stopped {
            found.bound = Some(if found.value >= beta { Bound::Lower } else { Bound::Upper });
            self.shared.table.store(key, self.ply, found);
        }
        found.value
    }

    #[inline(always)]
    fn try_captures(
        &mut self,
        spot: &Spot<R::State>,
        tt_move: Move,
        standing: Value,
        alpha: Value,
        beta: Value,
    ) -> (Value, Move) {
        let (position, in_check, is_pv) = (&spot.position, spot.position.is_check(), beta - alpha > 1);
        let (mut best, mut best_move, mut tried) = (standing, Move::NULL, 0);
        let context = MoveContext { threats: Bitboard::EMPTY, earlier: self.earlier_moves() };
        let mut picker = MovePicker::new(tt_move, Move::NULL, !in_check);
        while let Some(mv) = picker.next(self.tier, position, self.histories, &context) {
            if best > -WIN {
                picker.skips_quiets = true;
                let is_recapture = mv.to() == self.frame(-1).played.to();
                let is_late = tried >= self.params.quiescence_most_moves && !is_recapture;
                if is_late || !is_noisy(position, mv) || self.overlooks(position, mv) {
                    continue;
                }
                let must_gain = !in_check && !is_recapture && standing + self.params.quiescence_futility <= alpha;
                if !self.see_at_least(spot, mv, if must_gain { 1 } else { -self.params.quiescence_most_loss }) {
                    best = if must_gain { best.max(standing + self.params.quiescence_futility) } else { best };
                    continue;
                }
            }
            tried += 1;
            let next = self.play(spot, mv);
            let value = -self.quiesce(&next, -beta, -alpha.max(best));
            self.take_back();
            if value > best.max(alpha) {
                best_move = mv;
                if is_pv {
                    self.extend_line(mv);
                }
            }
            best = best.max(value);
            if best >= beta || self.is_stopped {
                break;
            }
        }
        (best, best_move)
    }
}
