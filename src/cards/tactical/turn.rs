//! The side's turn, real or imagined.

use super::{Finding, Shot};
use crate::cards::{Context, Draft, Wording};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, MoveList, Position, Role, Square};

/// The judged board with the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub side: Color,
    pub position: Position,
    /// "If it were my turn": in the game the enemy is to move.
    pub imagined: bool,
}

impl Turn {
    /// The turn of `cx.side`. There is none while the enemy is in check, or once the game is over, and `cx` is told so.
    pub fn of(cx: &mut Context) -> Option<Self> {
        let (side, enemy) = (cx.side, cx.enemy);
        if !cx.position.has_legal_move() {
            cx.absent(why!("The game is over, so there is no move to make."));
            return None;
        }
        let Some(position) = cx.position.with_turn(side) else {
            cx.absent(why!("{enemy} is in check, so {side} cannot say \"if it were my turn\"."));
            return None;
        };
        Some(Self { side, position, imagined: cx.position.turn() != side })
    }

    /// The legal moves, in an order that is the same for both colours.
    pub fn moves(&self) -> MoveList {
        moves_of(&self.position, Moves::All)
    }

    /// Reports a move with what the search found. `deed` sees the turn's position and says what the move does, as in
    /// "Re1 takes the open e-file"; the finding's words follow.
    pub fn report<'c>(
        &self,
        cx: &'c mut Context,
        squares: impl IntoIterator<Item = Square>,
        finding: Finding,
        deed: impl Wording,
    ) -> Draft<'c> {
        finding.report(cx, &self.position, squares, deed)
    }
}

/// Shows `look` each move of the side, until the caller has its answer or the budget is spent.
pub fn each_move(cx: &mut Context, mut look: impl FnMut(&mut Context, &Shot, Move)) {
    let Some(turn) = Turn::of(cx) else { return };
    // A new rook or bishop does nothing that a new queen would not, stalemate aside.
    let matters = |mv: &Move| !matches!(mv.promotion(), Some(Role::Rook | Role::Bishop));
    for mv in turn.moves().into_iter().filter(matters) {
        if cx.done() || cx.prover.is_spent() {
            return;
        }
        if cx.wants(mv) {
            look(cx, &Shot::new(&turn.position, mv), mv);
        }
    }
}

/// As [`each_move`] for a tactic that may also stand on the board, which is looked at first.
pub fn each_shot(cx: &mut Context, mut look: impl FnMut(&mut Context, &Shot)) {
    if let Some(standing) = Shot::standing(cx).filter(|shot| shot.after.has_legal_move()) {
        look(cx, &standing);
    }
    each_move(cx, |cx, shot, _| look(cx, shot));
}

/// Legal moves in an order that mirroring the board does not change.
pub fn moves_of(position: &Position, which: Moves) -> MoveList {
    let mut moves = position.moves(which);
    moves.sort_unstable_by_key(|&mv| position.turn().pick(mv, mv.mirrored()));
    moves
}

/// Squares with the dearest man first, in an order that mirroring the board does not change.
pub fn in_order(position: &Position, squares: Bitboard) -> Vec<Square> {
    let mut squares: Vec<_> = squares.iter().collect();
    squares
        .sort_by_key(|&square| (std::cmp::Reverse(position.role_at(square)), square.relative(position.turn()).index()));
    squares
}
