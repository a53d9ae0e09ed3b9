//! Finds a pawn offered in the first moves.

use super::opening_is_known;
use crate::cards::Context;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks, san};
use crate::facts::{king, regions};

const LAST_GAMBIT_MOVE: usize = 8;
const MOST_PAWNS_OFFERED: i32 = 2;
/// Pawns further out are not offered for development or the centre.
const GAMBIT_FILES: Bitboard = regions::files("bcdef");

type Played<'a> = (&'a Position, Move);

pub(super) fn gambit(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let side = cx.side;
    let game: Vec<Played> = cx.history.moves().collect();
    for (ply, &(before, mv)) in game.iter().enumerate().take(2 * LAST_GAMBIT_MOVE) {
        if before.turn() != side || before.is_capture(mv) || before.is_check() {
            continue;
        }
        let (position, owed) = (*before, pawn_to_take_back(&game[..ply], before));
        let written = move || san::line(&position, &[mv]);
        if offers_pawn(before, mv, owed.is_some()) {
            let taken = game.get(ply + 1).is_some_and(|(_, reply)| reply.to() == mv.to());
            if !attacks::pawn(side, mv.to()).intersects(before.by_color(!side)) {
                cx.unclear(
                    [mv.to()],
                    why!(
                        "With {} {side} left a pawn to be taken, but it challenges nothing there, so it \
                         may be an oversight.",
                        written()
                    ),
                );
            } else if mv.to() == Square::C5 && side == Color::Black && !taken {
                cx.unclear(
                    [mv.to()],
                    why!(
                        "With {} Black left a pawn to be taken, but such a pawn is usually won back at once.",
                        written()
                    ),
                );
            } else {
                cx.valid([mv.to()], why!("With {} {side} offered a pawn, for development or the centre.", written()));
                return;
            }
        } else if let Some(square) = owed.filter(|_| king::minors_at_home(before, side).contains(mv.from())) {
            let left = move || format!("With {} {side} developed instead of taking back on {square}", written());
            match game.get(ply + 2) {
                Some(&(later, next)) if later.material_lead(side) < 0 && !later.is_capture(next) => {
                    cx.valid([square], why!("{}, and played on a pawn down.", left()));
                    return;
                }
                Some(_) => cx.near_miss([square], why!("{}, but took a pawn back a move later.", left())),
                None => cx.unclear([square], why!("{}, but may just take the pawn a move later.", left())),
            };
        }
    }
    cx.absent(why!("{side} offered no pawn in the first eight moves."));
}

/// Where the enemy has just taken a pawn, or did a move ago, that the side to move could win back at once.
fn pawn_to_take_back(earlier: &[Played], position: &Position) -> Option<Square> {
    let side = position.turn();
    let mut enemy_moves = earlier.iter().rev().step_by(2).take(2);
    let (_, capture) = enemy_moves.find(|(before, mv)| before.victim(*mv) == Some(Role::Pawn))?;
    let square = capture.to();
    let may_take = position.pawns(!side).contains(square) && position.exchange_on(square, side) > 0;
    (may_take && position.material_lead(side) < 0).then_some(square)
}

/// Whether a pawn goes where taking it leaves its side a pawn or two down.
fn offers_pawn(before: &Position, mv: Move, by_choice: bool) -> bool {
    let (side, after) = (before.turn(), before.after(mv));
    let lead = before.material_lead(side);
    if !(before.pawns(side) & GAMBIT_FILES).contains(mv.from()) || (lead != 0 && !by_choice) {
        return false;
    }
    let captures = after.legal_moves().into_iter().filter(|reply| reply.capture_square() == mv.to());
    let best = captures.map(|reply| after.see(reply) / Role::Pawn.value()).max();
    best.is_some_and(|gain| gain >= 0 && (1..=MOST_PAWNS_OFFERED).contains(&(gain - lead)))
}
