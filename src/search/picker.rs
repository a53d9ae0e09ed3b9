//! Hands out a node's moves, the likeliest refutation first, and generates no more of them than are asked for.

use arrayvec::ArrayVec;

use super::history::{Histories, MoveContext};
use crate::chess::movegen::{Moves, Sink};
use crate::chess::{Bitboard, MAX_MOVES, Move, Position, Role, attacks};
use crate::cpu::Tier;

const VICTIM_WEIGHT: i32 = 16;
const CHECK_BONUS: i32 = 9000;
/// A capture with a good record may lose its score divided by this, and still count as good.
const SCORE_PER_TOLERATED_LOSS: i32 = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Hash,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Moves with their scores above them in one number, so that finding the best is a plain maximum.
struct Ranked(ArrayVec<i32, MAX_MOVES>);

impl Sink for Ranked {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.0.push(mv.to_bits().into());
    }
}

impl Ranked {
    #[inline(always)]
    fn score(&mut self, from: usize, score: impl Fn(Move) -> i32) {
        for entry in &mut self.0[from..] {
            *entry |= (score(Move::from_bits(*entry as u16)) >> 1).clamp(i16::MIN.into(), i16::MAX.into()) << 16;
        }
    }

    /// Brings the best entry from `next` on to that place.
    #[inline(always)]
    fn select(&mut self, next: usize) -> Option<i32> {
        let rest = &mut self.0[next..];
        let (mut best, mut place) = (*rest.first()?, 0);
        for (index, &entry) in rest.iter().enumerate() {
            if entry > best {
                (best, place) = (entry, index);
            }
        }
        rest.swap(0, place);
        Some(best)
    }
}

pub(super) struct MovePicker {
    pub stage: Stage,
    /// From now on, no quiet move is handed out.
    pub skips_quiets: bool,
    tt_move: Move,
    killer: Move,
    moves: Ranked,
    next: usize,
    /// Losing captures wait at the front of the list, over moves that are done with.
    bad: usize,
}

#[inline(always)]
pub(super) fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.promotion().is_some()
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Move, killer: Move, skips_quiets: bool) -> Self {
        Self { stage: Stage::Hash, skips_quiets, tt_move, killer, moves: Ranked(ArrayVec::new()), next: 0, bad: 0 }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        tier: impl Tier,
        position: &Position,
        histories: &Histories,
        context: &MoveContext,
    ) -> Option<Move> {
        tier.enter(
            #[inline(always)]
            || self.advance(tier, position, histories, context),
        )
    }

    #[inline(always)]
    fn advance(
        &mut self,
        tier: impl Tier,
        position: &Position,
        histories: &Histories,
        context: &MoveContext,
    ) -> Option<Move> {
        if self.stage == Stage::Hash {
            self.stage = Stage::GenerateNoisy;
            let mv = self.tt_move;
            if mv != Move::NULL && position.is_legal_on(tier, mv) && (!self.skips_quiets || is_noisy(position, mv)) {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            position.generate_on(tier, Moves::Noisy, &mut self.moves);
            self.moves.score(0, |mv| noisy_score(position, histories, mv));
        }
        if self.stage == Stage::GoodNoisy {
            if let Some(mv) = self.next_good_noisy(tier, position) {
                return Some(mv);
            }
            self.stage = Stage::Killer;
        }
        if self.stage < Stage::BadNoisy {
            if !self.skips_quiets
                && let Some(mv) = self.next_quiet(tier, position, histories, context)
            {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::BadNoisy, 0);
        }
        self.next += 1;
        (self.next <= self.bad).then(|| Move::from_bits(self.moves.0[self.next - 1] as u16))
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, tier: impl Tier, position: &Position) -> Option<Move> {
        while let Some(entry) = self.moves.select(self.next) {
            self.next += 1;
            let mv = Move::from_bits(entry as u16);
            if mv == self.tt_move {
                continue;
            }
            let is_underpromotion = mv.promotion().is_some_and(|role| role != Role::Queen);
            if !is_underpromotion && position.gains_at_least_on(tier, mv, -2 * (entry >> 16) / SCORE_PER_TOLERATED_LOSS)
            {
                return Some(mv);
            }
            self.moves.0[self.bad] = entry;
            self.bad += 1;
        }
        None
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        tier: impl Tier,
        position: &Position,
        histories: &Histories,
        context: &MoveContext,
    ) -> Option<Move> {
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            let mv = self.killer;
            if mv != Move::NULL && mv != self.tt_move && !is_noisy(position, mv) && position.is_legal_on(tier, mv) {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            position.generate_on(tier, Moves::Quiet, &mut self.moves);
            let checks = safe_checks(tier, position, context);
            let for_check =
                |mv: Move| CHECK_BONUS * i32::from(checks[position.mover(mv).role().index()].contains(mv.to()));
            self.moves.score(
                self.next,
                #[inline(always)]
                |mv| histories.quiet_score(position, context, mv) + for_check(mv),
            );
        }
        while let Some(entry) = self.moves.select(self.next) {
            self.next += 1;
            let mv = Move::from_bits(entry as u16);
            if mv != self.tt_move && mv != self.killer {
                return Some(mv);
            }
        }
        None
    }
}

#[inline(always)]
fn noisy_score(position: &Position, histories: &Histories, mv: Move) -> i32 {
    let promotion = if mv.promotion() == Some(Role::Queen) { Role::Queen.value() } else { 0 };
    (position.victim(mv).map_or(0, Role::value) + promotion) * VICTIM_WEIGHT + histories.noisy_score(position, mv) / 2
}

/// For each kind of man, the squares from which it gives check without being attacked, which a pawn need not mind.
#[inline(always)]
fn safe_checks(tier: impl Tier, position: &Position, context: &MoveContext) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.occupied());
    let king = position.king(them);
    let safe = !context.threats;
    let (diagonal, straight) =
        (attacks::bishop_on(tier, king, occupied) & safe, attacks::rook_on(tier, king, occupied) & safe);
    [attacks::pawn(them, king), attacks::knight(king) & safe, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}
