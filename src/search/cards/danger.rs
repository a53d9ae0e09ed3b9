//! How near a king is to being mated. While pieces keep coming back, that decides games and material does not.

use crate::chess::{Bitboard, Color, Position, attacks};
use crate::cpu::Tier;

pub(super) const SIGNS: usize = 5;

/// For `side`'s king: the attacks on the squares around it, the pieces that make them, the squares from which a queen
/// could check it past its pawns, the pawns that shelter it, and the side's pieces still on their first rank.
#[inline(always)]
pub(super) fn signs(tier: impl Tier, position: &Position, side: Color) -> [i32; SIGNS] {
    let (king, occupied, pawns) = (position.king(side), position.occupied(), position.pawns(side));
    let ring = attacks::king(king) | king;
    let zone = ring | ring.forward(side);
    let (mut blows, mut attackers) = ((attacks::pawns(!side, position.pawns(!side)) & ring).count(), 0);
    for from in position.pieces(!side) {
        if let Some(piece) = position.piece_at(from) {
            let reach = attacks::of_on(tier, piece, from, occupied);
            blows += (reach & ring).count();
            attackers += u32::from(reach.intersects(zone));
        }
    }
    let home = Bitboard::rank(0).relative(side);
    let open = (attacks::bishop_on(tier, king, pawns) | attacks::rook_on(tier, king, pawns)) - pawns - home;
    [blows, attackers, open.count(), (pawns & zone).count(), (position.pieces(side) & home).count()].map(|n| n as i32)
}
