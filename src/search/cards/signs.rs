//! What stands out on the board in a card game. While pieces keep coming back, mate decides and material does not.

use crate::chess::{Bitboard, ByColor, Captive, Captured, Color, Position, Role, attacks};
use crate::cpu::Tier;
use crate::facts::king;

pub(super) const SIGNS: usize = 23;
/// The first signs are also terms of the evaluation.
pub(super) const LINEAR_SIGNS: usize = 5;

/// What one side's men attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pawns: Bitboard,
    /// Knights, bishops, rooks and queens.
    pieces: [Bitboard; 4],
    /// By any man but the king.
    all: Bitboard,
    twice: Bitboard,
    /// Attacks on the other king and the squares next to it.
    blows: u32,
    /// Pieces that bear on the other king's zone.
    attackers: u32,
    mobility: u32,
}

#[inline(always)]
fn ring(position: &Position, side: Color) -> Bitboard {
    attacks::king(position.king(side)) | position.king(side)
}

#[inline(always)]
fn zone(position: &Position, side: Color) -> Bitboard {
    king::zone(position, side) | position.king(side)
}

impl Reach {
    #[inline(always)]
    fn of(tier: impl Tier, position: &Position, side: Color) -> Self {
        let pawns = attacks::pawns(side, position.pawns(side));
        let mut reach = Self { pawns, all: pawns, blows: (pawns & ring(position, !side)).count(), ..Self::default() };
        reach.add(tier, position, side, Role::Knight);
        reach.add(tier, position, side, Role::Bishop);
        reach.add(tier, position, side, Role::Rook);
        reach.add(tier, position, side, Role::Queen);
        reach
    }

    #[inline(always)]
    fn add(&mut self, tier: impl Tier, position: &Position, side: Color, role: Role) {
        let (ring, zone) = (ring(position, !side), zone(position, !side));
        for from in position.men(side, role) {
            let squares = attacks::of_on(tier, role.of(side), from, position.occupied());
            self.pieces[role.index() - 1] |= squares;
            self.twice |= self.all & squares;
            self.all |= squares;
            self.blows += (squares & ring).count();
            self.attackers += u32::from(squares.intersects(zone));
            self.mobility += (squares - position.by_color(side)).count();
        }
    }
}

#[inline(always)]
pub(super) fn reaches(tier: impl Tier, position: &Position) -> ByColor<Reach> {
    ByColor::new(Reach::of(tier, position, Color::White), Reach::of(tier, position, Color::Black))
}

/// The dangers to `side`'s king, and the state of its men.
#[inline(always)]
pub(super) fn of_side(
    tier: impl Tier,
    position: &Position,
    captured: Captured,
    side: Color,
    reaches: &ByColor<Reach>,
) -> [u32; SIGNS] {
    let (own, other) = (&reaches[side], &reaches[!side]);
    let (king, occupied, pawns) = (position.king(side), position.occupied(), position.pawns(side));
    let (near, zone, home) = (attacks::king(king), zone(position, side), Bitboard::rank(0).relative(side));
    let lines = (attacks::bishop_on(tier, king, pawns) | attacks::rook_on(tier, king, pawns)) - pawns - home;
    let weak = (near & other.all) - own.all;
    let safe = !(own.all | near) | (weak & other.twice);
    let (diagonal, straight) = (attacks::bishop_on(tier, king, occupied), attacks::rook_on(tier, king, occupied));
    let ([knights, bishops, rooks, queens], free) = (other.pieces, !position.by_color(!side));
    let queen_checks = (diagonal | straight) & queens & free;
    let other_checks = ((attacks::knight(king) & knights) | (diagonal & bishops) | (straight & rooks)) & free;
    let loose = other.all - own.all - near;
    let mut homes = Bitboard::EMPTY;
    for kind in Captive::ALL {
        homes |= Bitboard(kind.homes(side).0 * u64::from(captured.count(side, kind) > 0));
    }
    let far_half = Bitboard::ranks(4, 7).relative(side);
    [
        other.blows,
        other.attackers,
        lines.count(),
        (pawns & zone).count(),
        (position.pieces(side) & home).count(),
        (queen_checks & safe).count().min(3),
        (other_checks & safe).count().min(3),
        ((queen_checks | other_checks) - safe).count().min(5),
        (near - position.by_color(side) - other.all).count().min(4),
        weak.count(),
        (near & other.twice).count(),
        (position.pieces(side) & zone).count(),
        king.relative_rank(side).min(4).into(),
        king.file().min(7 - king.file()).into(),
        own.mobility,
        (position.pieces(side) & far_half).count(),
        (pawns & far_half).count(),
        (pawns & Bitboard::ranks(5, 6).relative(side)).count(),
        (pawns & loose).count(),
        (position.pieces(side) & (loose | other.pawns)).count(),
        u32::from(position.men(side, Role::Queen).intersects(other.all)),
        (homes - occupied).count(),
        (homes & other.all).count(),
    ]
}
