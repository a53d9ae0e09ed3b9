//! What many patterns share.
//!
//! What costs a few shifts is a plain function of the position, which the search may call too. [`Facts`] keeps the
//! dearer things, attack maps and pins, and works each out when it is first asked for.

pub mod exchange;
pub mod king;
pub mod lines;
pub mod material;
mod pawns;
pub mod race;
pub mod regions;
pub mod shelter;
pub mod squares;

use std::cell::OnceCell;

pub use material::Army;
pub use pawns::Pawns;
pub use regions::Shift;

use crate::chess::{Bitboard, ByColor, Color, Position, Role, Square, attacks};
use crate::cpu::{Portable, Tier};

/// The squares that one side attacks, its own men among them.
#[derive(Clone, Copy, Debug)]
pub struct Attacks {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    /// Attacked by two men or more.
    pub twice: Bitboard,
    /// A point for each man on one of the four centre squares, and for each attack on one.
    pub centre_points: u32,
}

impl Attacks {
    #[inline(always)]
    pub fn of(tier: impl Tier, position: &Position, side: Color) -> Self {
        let centre_points = (position.by_color(side) & Bitboard::CENTRE).count();
        let mut map =
            Self { by_role: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY, twice: Bitboard::EMPTY, centre_points };
        let pushed = position.pawns(side).forward(side);
        map.add(Role::Pawn, pushed.west());
        map.add(Role::Pawn, pushed.east());
        map.add_men(tier, position, side, Role::Knight);
        map.add_men(tier, position, side, Role::Bishop);
        map.add_men(tier, position, side, Role::Rook);
        map.add_men(tier, position, side, Role::Queen);
        map.add(Role::King, attacks::king(position.king(side)));
        map
    }

    #[inline(always)]
    fn add_men(&mut self, tier: impl Tier, position: &Position, side: Color, role: Role) {
        for from in position.men(side, role) {
            self.add(role, attacks::of_on(tier, role.of(side), from, position.occupied()));
        }
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.twice |= self.all & squares;
        self.all |= squares;
        self.centre_points += (squares & Bitboard::CENTRE).count();
        self.by_role[role as usize] |= squares;
    }

    #[inline(always)]
    pub const fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    #[inline(always)]
    pub fn by_sliders(&self) -> Bitboard {
        self.by(Role::Bishop) | self.by(Role::Rook) | self.by(Role::Queen)
    }
}

/// Each side's [`Attacks`] in one position, worked out when first asked for.
#[derive(Clone, Debug, Default)]
pub struct AttackMaps(ByColor<OnceCell<Attacks>>);

impl AttackMaps {
    #[inline(always)]
    pub fn of(&self, tier: impl Tier, position: &Position, side: Color) -> &Attacks {
        self.0[side].get_or_init(|| {
            tier.enter(
                #[inline(always)]
                || Attacks::of(tier, position, side),
            )
        })
    }
}

#[derive(Clone, Debug)]
struct Camp {
    army: Army,
    pinned: OnceCell<Bitboard>,
}

/// A position with what has been worked out about it. Nothing here depends on who is to move.
#[derive(Clone, Debug)]
pub struct Facts {
    position: Position,
    camps: ByColor<Camp>,
    maps: AttackMaps,
}

impl Facts {
    pub fn new(position: &Position) -> Self {
        let camp = |side| Camp { army: Army::of(position, side), pinned: OnceCell::new() };
        Self { position: *position, camps: ByColor::from_fn(camp), maps: AttackMaps::default() }
    }

    #[inline]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub fn pawns(&self, side: Color) -> Pawns {
        Pawns::of(&self.position, side)
    }

    #[inline]
    pub fn army(&self, side: Color) -> Army {
        self.camps[side].army
    }

    /// How many more men of each kind the side has than the enemy.
    #[inline]
    pub fn surplus(&self, side: Color) -> Army {
        self.army(side).over(self.army(!side))
    }

    #[inline]
    pub fn is_endgame(&self) -> bool {
        self.army(Color::White).piece_points().max(self.army(Color::Black).piece_points()) <= material::ENDGAME_POINTS
    }

    #[inline]
    pub fn attacks(&self, side: Color) -> &Attacks {
        self.maps.of(Portable, &self.position, side)
    }

    #[inline]
    pub const fn attack_maps(&self) -> &AttackMaps {
        &self.maps
    }

    /// The side's men that are pinned to its king.
    #[inline]
    pub fn pinned(&self, side: Color) -> Bitboard {
        *self.camps[side].pinned.get_or_init(|| king::pinned(&self.position, side))
    }

    /// Where the man on `from` could go on its turn. Pins count; checks, castling and en passant do not.
    pub fn moves_from(&self, from: Square) -> Bitboard {
        let is_pinned = self.position.color_at(from).is_some_and(|side| self.pinned(side).contains(from));
        moves_from(Portable, &self.position, from, is_pinned)
    }

    /// The squares among `wanted` to which the man on `from` could go without losing by the exchange there.
    pub fn safe_moves(&self, from: Square, wanted: Bitboard) -> Bitboard {
        let Some(man) = self.position.piece_at(from) else { return Bitboard::EMPTY };
        exchange::safe(&self.position, from, self.moves_from(from) & wanted, self.attacks(!man.color()))
    }
}

/// As [`Facts::moves_from`], for a caller who knows whether the man is pinned.
#[inline(always)]
pub fn moves_from(tier: impl Tier, position: &Position, from: Square, is_pinned: bool) -> Bitboard {
    let Some(man) = position.piece_at(from) else { return Bitboard::EMPTY };
    let (side, empty) = (man.color(), !position.occupied());
    let seen = attacks::of_on(tier, man, from, position.occupied());
    let moves = match man.role() {
        Role::Pawn => {
            let step = Bitboard::of(from).forward(side) & empty;
            step | ((step & regions::rank(side, 3)).forward(side) & empty) | (seen & position.by_color(!side))
        }
        _ => seen & !position.by_color(side),
    } & !position.by_role(Role::King);
    if is_pinned { moves & attacks::line(position.king(side), from) } else { moves }
}
