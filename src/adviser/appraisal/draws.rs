//! Positions that nobody can win, whatever a count of material says.

use crate::cards::proof::NoProver;
use crate::cards::{self, CardId};
use crate::chess::{Bitboard, Color, History, Position, Role, attacks};
use crate::facts::{Army, Facts, Pawns, material};
use crate::solvers::pawn_ending::{self, Doubt, PawnSolver};

/// A pawn ending with more placements than this takes too long to solve.
const LARGEST_PAWN_ENDING: u64 = 3000;
const WRONG_BISHOP: CardId = CardId::of("wrong-bishop");

/// Why the position is a draw in plain chess. It must hold no forced mate.
pub(super) fn dead_draw(position: &Position) -> Option<String> {
    if Color::ALL.into_iter().all(|side| cannot_force_mate(Army::of(position, side))) {
        Some("Neither side has enough left to force mate.".to_owned())
    } else if position.en_passant().is_none() && Color::ALL.into_iter().all(|side| is_walled_in(position, side)) {
        Some("The pawns are locked, and nothing can get through to take one.".to_owned())
    } else if is_drawn_pawn_ending(position) {
        Some("With the right defence, no pawn can promote and win.".to_owned())
    } else {
        wrong_bishop(position)
    }
}

fn cannot_force_mate(army: Army) -> bool {
    army.pawns + army.rooks + army.queens == 0 && (army.minors() <= 1 || (army.knights, army.bishops) == (2, 0))
}

/// Whether the side's pawns can never move, and its other men never take a pawn.
fn is_walled_in(position: &Position, side: Color) -> bool {
    let (pawns, bishops) = (Pawns::of(position, side), position.men(side, Role::Bishop));
    let open = !(pawns.ours | pawns.enemy().attacks());
    let widen = |region: &Bitboard| {
        let wider = region.iter().fold(*region, |all, square| all | (attacks::king(square) & open));
        (wider != *region).then_some(wider)
    };
    let region = std::iter::successors(Some(Bitboard::of(position.king(side))), widen).last().unwrap_or(Bitboard::ALL);
    pawns.ours.any()
        && position.pieces(side) == bishops
        && pawns.theirs.contains_all(pawns.ours.forward(side))
        && !pawns.attacks().intersects(position.by_color(!side))
        && !region.intersects(pawns.theirs)
        && bishops.iter().all(|bishop| !Bitboard::shade_of(bishop).intersects(pawns.theirs))
}

fn is_drawn_pawn_ending(position: &Position) -> bool {
    let cannot_win = |side: Color| {
        let mut solver = PawnSolver::new(side, Doubt::InFavour);
        let wins: Option<Vec<bool>> =
            position.legal_moves().iter().map(|&mv| solver.wins_after(position, mv)).collect();
        wins.is_some_and(|wins| if position.turn() == side { !wins.contains(&true) } else { wins.contains(&false) })
    };
    material::is_pawn_endgame(position)
        && pawn_ending::size(position) <= LARGEST_PAWN_ENDING
        && Color::ALL.into_iter().all(cannot_win)
}

/// Only against a bare king, since a pawn of its own can take away the stalemate.
fn wrong_bishop(position: &Position) -> Option<String> {
    let found = cards::valid_claims(WRONG_BISHOP, &History::new(*position), &Facts::new(position), &mut NoProver);
    let claim = found.claims.first()?;
    position.pawns(!claim.side?).is_empty().then(|| claim.reason())
}
