//! The search's guess at where a defender puts a piece: where it is lost, or has least to do.

use crate::chess::{Bitboard, Captive, Captured, Color, Position, Return, Role, attacks};
use crate::cpu::Tier;

/// In squares of mobility.
const GIVES_CHECK: i32 = 12;
const CAN_BE_TAKEN: i32 = -20;
const BLOCKS_CHECK: i32 = -40;

/// The worst return for `owner` of a piece worth as much as `class`, and whether it backfires: the piece is lost at
/// once, or parries the owner's own check.
#[inline(always)]
pub(super) fn worst(
    tier: impl Tier,
    position: &Position,
    captured: Captured,
    owner: Color,
    class: Role,
) -> Option<(Return, bool)> {
    tier.enter(
        #[inline(always)]
        || least_active(tier, position, captured, owner, class),
    )
}

#[inline(always)]
fn least_active(
    tier: impl Tier,
    position: &Position,
    captured: Captured,
    owner: Color,
    class: Role,
) -> Option<(Return, bool)> {
    let (king, occupied) = (position.king(!owner), position.occupied());
    let checker = position.checkers().single().filter(|_| position.turn() != owner);
    let mut cheaper = position.by_role(Role::Pawn);
    for role in [Role::Knight, Role::Bishop, Role::Rook] {
        cheaper |= if role.index() < class.index() { position.by_role(role) } else { Bitboard::EMPTY };
    }
    let kinds: &[Captive] = match class {
        Role::Queen => &[Captive::Queen],
        Role::Rook => &[Captive::Rook],
        _ => &[Captive::Knight, Captive::LightBishop, Captive::DarkBishop],
    };
    let mut worst = None;
    for &kind in kinds {
        if captured.count(owner, kind) == 0 {
            continue;
        }
        for square in position.return_squares(owner, kind) {
            let reach = attacks::of_on(tier, kind.role().of(owner), square, occupied);
            let takers = position.attackers_on(tier, square, !owner, occupied);
            let is_loose = takers.any()
                && (takers.intersects(cheaper) || position.attackers_on(tier, square, owner, occupied).is_empty());
            let blocks = checker.is_some_and(|checker| attacks::between(king, checker).contains(square));
            let activity = (reach - position.by_color(owner)).count() as i32
                + GIVES_CHECK * i32::from(reach.contains(king))
                + CAN_BE_TAKEN * i32::from(is_loose)
                + BLOCKS_CHECK * i32::from(blocks);
            if worst.is_none_or(|(least, _, _)| activity < least) {
                worst = Some((activity, Return { role: kind.role(), square }, blocks || is_loose));
            }
        }
    }
    worst.map(|(_, placement, backfires)| (placement, backfires))
}
