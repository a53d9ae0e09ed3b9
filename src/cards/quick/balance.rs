//! The cards that depend on material alone.

use crate::cards::CardSet;
use crate::chess::{Color, Position, Role};
use crate::facts::endings::{has_both_bishops, has_opposite_bishops, is_ending_of, lone_piece};
use crate::facts::{Army, material};

#[inline(always)]
pub(super) fn valid(position: &Position) -> CardSet {
    let (white, black) = (Army::of(position, Color::White), Army::of(position, Color::Black));
    of_a_side(position, Color::White, white.over(black))
        | of_a_side(position, Color::Black, black.over(white))
        | of_both(position)
}

forms! {
    pub(super) const OF_A_SIDE;
    fn of_a_side(position: &Position, side: Color, surplus: Army) if CardSet::ALL;
    "extra-pawn" => surplus.is_extra_pawn(),
    "extra-piece" => surplus.is_extra_piece(),
    "exchange-up" => surplus.is_exchange_up(),
    "bishop-vs-knight" => surplus.is_bishop_for_knight(),
    "queen-vs-two-rooks" => surplus.is_queen_for_rooks(),
    "rook-vs-two-minors" => surplus.is_rook_for_minors(),
    "piece-vs-pawns" => surplus.is_piece_for_pawns(),
    "bishop-pair" => has_both_bishops(position, side) & !has_both_bishops(position, !side),
    "bishop-vs-knight-endgame" =>
        lone_piece(position, side, Role::Bishop).is_some() && lone_piece(position, !side, Role::Knight).is_some(),
}

forms! {
    pub(super) const OF_BOTH;
    fn of_both(position: &Position) if CardSet::ALL;
    "pawn-endgame" => material::is_pawn_endgame(position),
    "knight-endgame" => is_ending_of(position, Role::Knight),
    "bishop-endgame" => is_ending_of(position, Role::Bishop),
    "rook-endgame" => is_ending_of(position, Role::Rook),
    "queen-endgame" => is_ending_of(position, Role::Queen),
    "opposite-bishops-endgame" => is_ending_of(position, Role::Bishop) && has_opposite_bishops(position),
    "opposite-coloured-bishops" => has_opposite_bishops(position),
    "queenless-middlegame" => material::is_queenless_middlegame(position),
}
