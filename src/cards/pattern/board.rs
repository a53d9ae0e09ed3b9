//! What the words of the language look at, and the longer of their meanings.

use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};
use crate::cpu::{Portable, Tier};
use crate::facts::{self, AttackMaps, Attacks, Facts, Shift, king};

/// Joins a set for each square of another. It is a macro, as a closure may lose the tier's instructions.
macro_rules! each {
    ($square:ident in $squares:expr => $set:expr) => {{
        let mut all = Bitboard::EMPTY;
        for $square in $squares {
            all |= $set;
        }
        all
    }};
}
pub(super) use each;

/// A position, with what each side attacks.
pub trait Board: Copy {
    fn tier(self) -> impl Tier;
    fn position(&self) -> &Position;
    fn attacks(&self, side: Color) -> &Attacks;
}

impl Board for &Facts {
    #[inline(always)]
    fn tier(self) -> impl Tier {
        Portable
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        Facts::position(self)
    }

    #[inline(always)]
    fn attacks(&self, side: Color) -> &Attacks {
        Facts::attacks(self, side)
    }
}

/// The board of the compiled cards.
impl<T: Tier> Board for (T, &Position, &AttackMaps) {
    #[inline(always)]
    fn tier(self) -> impl Tier {
        self.0
    }

    #[inline(always)]
    fn position(&self) -> &Position {
        self.1
    }

    #[inline(always)]
    fn attacks(&self, side: Color) -> &Attacks {
        self.2.of(self.0, self.1, side)
    }
}

/// How the interpreter keeps a value.
pub(super) trait Value {
    fn from_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
}

macro_rules! values {
    ($($type:ty: $from:expr, $to:expr;)+) => {$(
        impl Value for $type {
            fn from_bits(bits: u64) -> Self {
                $from(bits)
            }

            fn bits(self) -> u64 {
                $to(self)
            }
        }
    )+};
}

values! {
    Bitboard: Bitboard, |set: Bitboard| set.0;
    i32: |bits| bits as i32, |number| number as u64;
    bool: |bits| bits != 0, u64::from;
}

#[inline(always)]
pub(super) fn attacks_of(board: impl Board, men: Bitboard, occupied: Bitboard) -> Bitboard {
    let (position, tier) = (board.position(), board.tier());
    let of = |role| men & position.by_role(role);
    let pawns = |side| (men & position.pawns(side)).pawn_attacks(side);
    pawns(Color::White)
        | pawns(Color::Black)
        | of(Role::Knight).knight_attacks()
        | each!(from in of(Role::Bishop) | of(Role::Queen) => attacks::bishop_on(tier, from, occupied))
        | each!(from in of(Role::Rook) | of(Role::Queen) => attacks::rook_on(tier, from, occupied))
        | each!(from in of(Role::King) => attacks::king(from))
}

#[inline(always)]
pub(super) fn moves(board: impl Board, from: Square) -> Bitboard {
    let position = board.position();
    let Some(side) = position.color_at(from) else { return Bitboard::EMPTY };
    let is_in_line = attacks::line(position.king(side), from).intersects(position.pieces(!side));
    facts::moves_from(board.tier(), position, from, is_in_line && king::pinned(position, side).contains(from))
}

/// The squares from which the man would attack `target`.
#[inline(always)]
pub(super) fn posts(board: impl Board, man: Bitboard, target: Square) -> Bitboard {
    let position = board.position();
    let Some(piece) = man.first().and_then(|man| position.piece_at(man)) else { return Bitboard::EMPTY };
    attacks::of_on(board.tier(), piece.role().of(!piece.color()), target, position.occupied() - man)
}

/// The side's men that can take on `target` without leaving their king in check, whoever is to move.
#[inline(always)]
pub(super) fn takers(board: impl Board, side: Color, target: Square) -> Bitboard {
    let (position, tier) = (board.position(), board.tier());
    each!(from in position.attackers_on(tier, target, side, position.occupied()) => {
        let king = if from == position.king(side) { target } else { position.king(side) };
        let checks = position.attackers_on(tier, king, !side, position.occupied() - from) - target;
        if checks.any() || position.by_color(side).contains(target) { Bitboard::EMPTY } else { from.into() }
    })
}

/// The man, if his enemy gains by the exchange on his square.
#[inline(always)]
pub(super) fn winnable(board: impl Board, man: Square) -> Bitboard {
    let position = board.position();
    let gains = |by: Color| {
        position.by_color(!by).contains(man) && board.attacks(by).all.contains(man) && position.exchange_on(man, by) > 0
    };
    if gains(Color::White) || gains(Color::Black) { man.into() } else { Bitboard::EMPTY }
}
