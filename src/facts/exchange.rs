//! Exchanges on one square, for either side, whoever is to move.

use super::Attacks;
use super::regions::{from_home, rank};
use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks};
use crate::cpu::{Portable, Tier};

/// The side's attackers of `square`, with those lined up behind them.
pub fn battery(position: &Position, square: Square, side: Color) -> Bitboard {
    battery_on(Portable, position, square, side)
}

#[inline(always)]
pub fn battery_on(tier: impl Tier, position: &Position, square: Square, side: Color) -> Bitboard {
    let in_line = (attacks::diagonals(square) & position.diagonal_sliders(side))
        | (attacks::orthogonals(square) & position.heavies(side));
    let mut found = position.attackers_on(tier, square, side, position.occupied());
    let mut next = found;
    while next.any() && !found.contains_all(in_line) {
        next = position.attackers_on(tier, square, side, position.occupied() - (found - position.king(side))) - found;
        found |= next;
    }
    found
}

/// Those of `squares` on which the man on `from` would lose nothing, given what the enemy attacks.
#[inline(always)]
pub fn safe(position: &Position, from: Square, squares: Bitboard, theirs: &Attacks) -> Bitboard {
    // An enemy line piece that attacks the man also sees the squares behind it once it has gone.
    let doubtful = if theirs.by_sliders().contains(from) { squares } else { squares & theirs.all };
    squares - doubtful.into_iter().filter(|&to| loses(position, from, to)).collect::<Bitboard>()
}

/// Whether the man on `from` would be lost on `to`, or lose more than it takes there. For a king: whether it is barred.
///
/// A check that stands on the board is thought away, since it would be answered first.
pub fn loses(position: &Position, from: Square, to: Square) -> bool {
    let Some(man) = position.piece_at(from) else { return false };
    let (side, occupied) = (man.color(), position.occupied() - from);
    match man.role() {
        Role::King => position.attackers_through(to, !side, occupied).any(),
        role if position.is_check() => {
            position.role_at(to).map_or(0, Role::value) < gain_despite_check(position, to, role, !side, occupied | to)
        }
        Role::Pawn if rank(side, 8).contains(to) => position.see(Move::promote(from, to, Role::Queen)) < 0,
        _ => position.see(Move::new(from, to)) < 0,
    }
}

/// What `side` gains by taking `prey` on `square`, where only a new check forbids a capture.
fn gain_despite_check(position: &Position, square: Square, prey: Role, side: Color, occupied: Bitboard) -> i32 {
    let takers = position.attackers_through(square, side, occupied) - square;
    let may_take = |role: Role, from: Square| {
        let checks = |king| position.attackers_through(king, !side, occupied - from) - square;
        if role == Role::King { checks(square) } else { checks(position.king(side)) - position.checkers() }.is_empty()
    };
    let cheapest = Role::ALL.into_iter().find_map(|role| {
        from_home(side, takers & position.by_role(role)).find(|&from| may_take(role, from)).map(|from| (role, from))
    });
    cheapest
        .map_or(0, |(role, from)| prey.value() - gain_despite_check(position, square, role, !side, occupied - from))
        .max(0)
}
