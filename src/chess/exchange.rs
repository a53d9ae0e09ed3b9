//! Static exchange evaluation: what a series of captures on one square comes to, in centipawns at 1, 3, 3, 5, 9.

use super::{Bitboard, Color, Move, Position, Role, Square, attacks};
use crate::cpu::Tier;

const PROMOTION_GAIN: i32 = Role::Queen.value() - Role::Pawn.value();

/// How often in one exchange both of two equal men are tried. Trying every order of many takes for ever.
const MOST_CHOICES: u8 = 3;

impl Position {
    /// What a move of either side gains or loses once the captures on its square are over.
    ///
    /// Either side may stop, a capture that leaves its own king attacked is not made, and pawns promote. That a pawn can
    /// be taken en passant is not seen.
    pub fn see(&self, mv: Move) -> i32 {
        if mv.is_castle() {
            return 0;
        }
        let mover = self.mover(mv);
        let lands = mv.promotion().unwrap_or(mover.role());
        let occupied = (self.occupied() - mv.from() - mv.capture_square()) | mv.to();
        let gain = self.victim(mv).map_or(0, Role::value) + lands.value() - mover.role().value();
        gain - self.exchange_through(mv.to(), lands, !mover.color(), occupied)
    }

    /// What `by` gains by starting the captures on a square, whoever is to move; 0 if it had better not, or if no enemy
    /// piece or pawn stands there.
    pub fn exchange_on(&self, square: Square, by: Color) -> i32 {
        match self.piece_at(square) {
            Some(man) if man.color() != by => self.exchange_through(square, man.role(), by, self.occupied()),
            _ => 0,
        }
    }

    /// As [`exchange_on`](Self::exchange_on) for an imagined `prey`, with only the men on `occupied` left.
    pub fn exchange_through(&self, square: Square, prey: Role, by: Color, occupied: Bitboard) -> i32 {
        self.exchange_with(square, prey, by, occupied, MOST_CHOICES)
    }

    fn exchange_with(&self, square: Square, prey: Role, by: Color, occupied: Bitboard, choices: u8) -> i32 {
        if prey == Role::King {
            return 0;
        }
        let attackers = self.attackers_through(square, by, occupied) - square;
        let takers = Role::ALL.into_iter().find_map(|role| {
            let legal = (attackers & self.by_role(role)).iter().filter(|&from| {
                let king = if role == Role::King { square } else { self.king(by) };
                (self.attackers_through(king, !by, (occupied - from) | square) - square).is_empty()
            });
            Some((role, legal.collect::<Bitboard>())).filter(|(_, takers)| takers.any())
        });
        let Some((role, takers)) = takers else { return 0 };
        let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(square);
        let (lands, bonus) = if promotes { (Role::Queen, PROMOTION_GAIN) } else { (role, 0) };
        let result =
            |from, choices| prey.value() + bonus - self.exchange_with(square, lands, !by, occupied - from, choices);
        // Equal men uncover different lines. Otherwise the one nearest home goes first, as on the mirrored board.
        if takers.count() == 2 && choices > 0 {
            return takers.iter().map(|from| result(from, choices - 1)).fold(0, i32::max);
        }
        takers.relative(by).first().map_or(0, |from| result(from.relative(by), choices).max(0))
    }

    /// The search's quick test of whether a legal move gains at least `threshold`. It ignores pins and later promotions.
    #[inline(always)]
    pub fn gains_at_least_on(&self, tier: impl Tier, mv: Move, threshold: i32) -> bool {
        if mv.is_castle() {
            return threshold <= 0;
        }
        let (to, role) = (mv.to(), self.mover(mv).role());
        let lands = mv.promotion().unwrap_or(role);
        // How far the side that has just taken is above its goal if the other stops now.
        let mut margin = self.victim(mv).map_or(0, Role::value) + lands.value() - role.value() - threshold;
        if margin < 0 || margin >= lands.value() {
            return margin >= 0;
        }
        margin = lands.value() - margin - 1;
        let mut occupied = self.occupied() - mv.from() - mv.capture_square();
        let diagonal = self.by_role(Role::Bishop) | self.by_role(Role::Queen);
        let straight = self.by_role(Role::Rook) | self.by_role(Role::Queen);
        let leapers = (attacks::pawn(Color::White, to) & self.pawns(Color::Black))
            | (attacks::pawn(Color::Black, to) & self.pawns(Color::White))
            | (attacks::knight(to) & self.by_role(Role::Knight))
            | (attacks::king(to) & self.by_role(Role::King));
        let mut side = !self.turn;
        loop {
            let sliders =
                (attacks::bishop_on(tier, to, occupied) & diagonal) | (attacks::rook_on(tier, to, occupied) & straight);
            let attackers = (leapers | sliders) & occupied;
            let own = attackers & self.by_color(side);
            if own.is_empty() {
                return side != self.turn;
            }
            let mut cheapest = 0;
            while cheapest < Role::King.index() && !own.intersects(self.roles[cheapest]) {
                cheapest += 1;
            }
            if cheapest == Role::King.index() {
                return (attackers - own).is_empty() == (side == self.turn);
            }
            margin = Role::ALL[cheapest].value() - margin - 1;
            if margin < 0 {
                return side == self.turn;
            }
            let takers = (own & self.roles[cheapest]).0;
            occupied -= Bitboard(takers & takers.wrapping_neg());
            side = !side;
        }
    }
}
