//! What one thread learns as it searches: which moves tend to refute, and where the evaluation tends to err.

use super::score::Value;
use crate::chess::{Bitboard, Color, Move, Piece, Position, Role};
use crate::cpu::Tier;
use crate::search::hash::{GOLDEN, SPLIT_MIX};

const HISTORY_LIMIT: i32 = 16_384;
const CORRECTION_LIMIT: i32 = 1024;
const CORRECTION_BITS: u32 = 14;
/// A man on a square, and one more for the null move and the time before the root.
const PIECE_TOS: usize = Piece::COUNT * 64 + 1;
/// The weights of the pawns', each side's pieces' and the last two moves' corrections, in 1024ths.
const CORRECTION_WEIGHTS: [i32; 4] = [100, 80, 80, 90];

/// A man and the square that it moved to, as an index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    pub const NONE: Self = Self(PIECE_TOS as u16 - 1);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self((position.mover(mv).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What led to a node, as far as move ordering cares.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    /// The squares that the side not to move attacks.
    pub threats: Bitboard,
    /// The moves one, two and four plies ago.
    pub earlier: [PieceTo; 3],
}

pub(super) struct Histories {
    quiet: Vec<i16>,
    noisy: Vec<i16>,
    continuation: Vec<i16>,
    corrections: Vec<i16>,
}

/// Moves a number towards ±`limit`, the less the nearer it is.
#[inline(always)]
fn nudge(number: &mut i16, bonus: i32, limit: i32) {
    let old = i32::from(*number);
    *number = (old + bonus - old * bonus.abs() / limit) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            quiet: vec![0; 8 * 64 * 64],
            noisy: vec![0; PIECE_TOS * Role::ALL.len()],
            continuation: vec![0; PIECE_TOS * PIECE_TOS],
            corrections: vec![0; (2 * CORRECTION_WEIGHTS.len()) << CORRECTION_BITS],
        }
    }

    pub fn clear(&mut self) {
        for numbers in [&mut self.quiet, &mut self.noisy, &mut self.continuation, &mut self.corrections] {
            numbers.fill(0);
        }
    }

    #[inline(always)]
    fn quiet_slot(turn: Color, threats: Bitboard, mv: Move) -> usize {
        let danger = usize::from(threats.contains(mv.from())) * 2 + usize::from(threats.contains(mv.to()));
        (turn.index() * 4 + danger) << 12 | usize::from(mv.to_bits() & 0xfff)
    }

    #[inline(always)]
    fn noisy_slot(position: &Position, mv: Move) -> usize {
        PieceTo::of(position, mv).index() * Role::ALL.len() + position.victim(mv).unwrap_or(Role::King).index()
    }

    #[inline(always)]
    pub fn quiet_score(&self, position: &Position, context: &MoveContext, mv: Move) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        let after = |ago: usize| i32::from(self.continuation[context.earlier[ago].index() * PIECE_TOS + piece_to]);
        i32::from(self.quiet[Self::quiet_slot(position.turn(), context.threats, mv)])
            + after(0)
            + after(1)
            + after(2) / 2
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Self::noisy_slot(position, mv)].into()
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, context: &MoveContext, mv: Move, bonus: i32) {
        self.reward_move(position.turn(), context.threats, mv, bonus);
        self.reward_continuation(context, PieceTo::of(position, mv), bonus);
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub fn reward_move(&mut self, turn: Color, threats: Bitboard, mv: Move, bonus: i32) {
        nudge(&mut self.quiet[Self::quiet_slot(turn, threats, mv)], bonus, HISTORY_LIMIT);
    }

    /// Rewards a quiet move as the sequel of those before it.
    #[inline(always)]
    pub fn reward_continuation(&mut self, context: &MoveContext, piece_to: PieceTo, bonus: i32) {
        for earlier in context.earlier {
            if earlier != PieceTo::NONE {
                nudge(&mut self.continuation[earlier.index() * PIECE_TOS + piece_to.index()], bonus, HISTORY_LIMIT);
            }
        }
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.noisy[Self::noisy_slot(position, mv)], bonus, HISTORY_LIMIT);
    }

    #[inline(always)]
    fn correction_slots(position: &Position, earlier: [PieceTo; 3]) -> [usize; 4] {
        let mix = |a: u64, b: u64| {
            let mixed = a.wrapping_mul(GOLDEN).rotate_left(29) ^ b ^ b >> 31;
            (mixed.wrapping_mul(SPLIT_MIX) >> (64 - CORRECTION_BITS)) as usize
        };
        let officers = |color| {
            let all = position.by_color(color) - position.by_role(Role::Pawn);
            mix(all.0, position.heavies(color).0 ^ position.diagonal_sliders(color).0.rotate_left(17))
        };
        let slot = |kind: usize, hash: usize| (kind * 2 + position.turn().index()) << CORRECTION_BITS | hash;
        [
            slot(0, mix(position.pawns(Color::White).0, position.pawns(Color::Black).0)),
            slot(1, officers(Color::White)),
            slot(2, officers(Color::Black)),
            slot(3, mix(earlier[0].0.into(), earlier[1].0.into())),
        ]
    }

    #[inline(always)]
    pub fn prefetch_correction(&self, tier: impl Tier, position: &Position, earlier: [PieceTo; 3]) {
        for slot in Self::correction_slots(position, earlier) {
            tier.prefetch(&self.corrections[slot]);
        }
    }

    /// By how much searches of similar positions have beaten their evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position, earlier: [PieceTo; 3]) -> Value {
        let mut sum = 0;
        for (slot, weight) in Self::correction_slots(position, earlier).into_iter().zip(CORRECTION_WEIGHTS) {
            sum += i32::from(self.corrections[slot]) * weight;
        }
        sum / 1024
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, earlier: [PieceTo; 3], error: Value, depth: i32) {
        let bonus = (error * depth / 8).clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for slot in Self::correction_slots(position, earlier) {
            nudge(&mut self.corrections[slot], bonus, CORRECTION_LIMIT);
        }
    }
}
