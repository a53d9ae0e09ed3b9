//! The cards that need to know what each side attacks.

use crate::cards::CardSet;
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};
use crate::cpu::Tier;
use crate::facts::regions::{enemy_half, rank};
use crate::facts::squares::{self, CLEAR_CENTRE_LEAD};
use crate::facts::{Attacks, Pawns, Shift, exchange, king, lines, posts, shelter};

/// One side, with what both attack.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    position: &'a Position,
    side: Color,
    ours: &'a Attacks,
    theirs: &'a Attacks,
    /// The men of either colour that alone screen a king from a line piece.
    screens: Bitboard,
}

#[inline(always)]
pub(super) fn valid(tier: impl Tier, position: &Position, is_endgame: bool, wanted: CardSet) -> CardSet {
    let (white, black) = (Color::White, Color::Black);
    let maps = [Attacks::of(tier, position, white), Attacks::of(tier, position, black)];
    let screens =
        [king::blockers(position, position.king(white), black), king::blockers(position, position.king(black), white)];
    let view = View { position, side: white, ours: &maps[0], theirs: &maps[1], screens: screens[0] | screens[1] };
    let other = View { side: black, ours: view.theirs, theirs: view.ours, ..view };
    of_a_side(tier, view, screens[0], is_endgame, wanted) | of_a_side(tier, other, screens[1], is_endgame, wanted)
}

forms! {
    pub(super) const CARDS;
    fn of_a_side(tier: impl Tier, view: View, king_screens: Bitboard, is_endgame: bool, wanted: CardSet) if wanted;
    "overextended-pawn" => view.has_overextended_pawn(),
    "open-file-control" => view.controls_an_open_file(),
    "hole" => !is_endgame && squares::holes(view.position, view.side).intersects(view.theirs.by_minors()),
    "outpost" => view.reaches_an_outpost(),
    "weak-f-pawn" => view.has_weak_f_pawn(),
    "centre-control" => view.ours.centre_points >= view.theirs.centre_points + CLEAR_CENTRE_LEAD,
    "centralised-queen" => ((view.own(Role::Queen) & Bitboard::CENTRE) - view.theirs.all).any(),
    "weak-back-rank" => view.has_weak_back_rank(),
    "loose-piece" => !is_endgame && view.has_loose_piece(tier),
    "hanging-piece" => view.has_hanging_piece(tier),
    "underdefended-piece" => view.has_underdefended_man(),
    "absolute-pin" => king_screens.intersects(view.position.by_color(view.side)),
    "overloaded-piece" => view.has_overloaded_piece(),
    "king-queen-aligned" => view.has_king_and_queen_aligned(tier),
    "discovered-attack-threat" => (king_screens | view.queen_screens()).intersects(view.position.by_color(!view.side))
        && lines::has_discovery(view.position, !view.side),
}

impl View<'_> {
    #[inline(always)]
    fn own(self, role: Role) -> Bitboard {
        self.position.men(self.side, role)
    }

    #[inline(always)]
    fn pawns(self) -> Pawns {
        Pawns::of(self.position, self.side)
    }

    /// The side's pieces and pawns that the enemy attacks.
    #[inline(always)]
    fn attacked(self) -> Bitboard {
        (self.position.by_color(self.side) - self.own(Role::King)) & self.theirs.all
    }

    #[inline(always)]
    fn has_overextended_pawn(self) -> bool {
        let exposed = (self.pawns().ours & self.theirs.all & enemy_half(self.side)) - self.ours.by(Role::Pawn);
        if exposed.any() {
            for pawn in exposed & self.pawns().stranded() {
                if !self.ours.all.contains(pawn) || self.count(pawn, !self.side) >= self.count(pawn, self.side) {
                    return true;
                }
            }
        }
        false
    }

    /// The attackers of a square, with those lined up behind them.
    #[inline(always)]
    fn count(self, square: Square, side: Color) -> u32 {
        exchange::battery(self.position, square, side).count()
    }

    /// Finds a file that no enemy rook or queen reaches, or only a lone rook that would simply be taken there.
    #[inline(always)]
    fn controls_an_open_file(self) -> bool {
        let (position, rivals) = (self.position, self.position.heavies(!self.side));
        let holders =
            (position.heavies(self.side) & self.pawns().open_files()) - self.theirs.all - rivals.whole_files();
        let mut entries = (self.theirs.by(Role::Rook) | self.theirs.by(Role::Queen)) - position.by_color(!self.side);
        if !rivals.more_than_one() && !rivals.intersects(position.by_role(Role::Queen)) && self.screens.is_empty() {
            entries -= self.ours.all - self.theirs.twice - position.occupied();
        }
        (posts::looking_across(position, self.side, holders) - entries.whole_files()).any()
    }

    /// Leaves out an outpost that only a bishop's second move reaches.
    #[inline(always)]
    fn reaches_an_outpost(self) -> bool {
        let second_leaps = (self.ours.by(Role::Knight) - self.position.occupied()).knight_attacks();
        let reached = (self.ours.by_minors() | second_leaps) - self.position.by_color(self.side);
        self.pawns().outposts().intersects(reached | self.position.minors(self.side))
    }

    #[inline(always)]
    fn has_weak_f_pawn(self) -> bool {
        let pawn = shelter::home_f_pawn(self.position, self.side);
        ((pawn & self.ours.by(Role::King) & self.theirs.all) - self.ours.twice).any()
    }

    #[inline(always)]
    fn has_weak_back_rank(self) -> bool {
        let (position, side) = (self.position, self.side);
        let flights = (self.ours.by(Role::King) & rank(side, 2)) - position.by_color(side) - self.theirs.all;
        flights.is_empty() & shelter::back_rank_is_thin(position, side)
    }

    /// Finds only attacks by a piece from an empty square that the side does not guard.
    #[inline(always)]
    fn has_loose_piece(self, tier: impl Tier) -> bool {
        let (position, occupied) = (self.position, self.position.occupied());
        let unguarded = king::developed(position, self.side) - self.own(Role::Queen) - self.ours.all - self.theirs.all;
        if unguarded.is_empty() {
            return false;
        }
        // A piece under fire from a line piece might move along that line, to a square that only looks free.
        let tied = self.screens | self.ours.by_sliders();
        let free = |role| {
            if position.men(!self.side, role).intersects(tied) {
                Bitboard::EMPTY
            } else {
                self.theirs.by(role) - occupied - self.ours.all
            }
        };
        let (leaps, diagonal, straight) =
            (free(Role::Knight), free(Role::Bishop) | free(Role::Queen), free(Role::Rook) | free(Role::Queen));
        for piece in unguarded {
            let posts = (attacks::knight(piece) & leaps)
                | (attacks::bishop_on(tier, piece, occupied) & diagonal)
                | (attacks::rook_on(tier, piece, occupied) & straight);
            if posts.any() {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn has_hanging_piece(self, tier: impl Tier) -> bool {
        let (position, side, occupied) = (self.position, self.side, self.position.occupied());
        for piece in (position.pieces(side) & self.theirs.all) - self.ours.all {
            for taker in position.attackers_on(tier, piece, !side, occupied) {
                let king = if taker == position.king(!side) { piece } else { position.king(!side) };
                let replies = position.attackers_on(tier, piece, side, occupied - taker)
                    | position.attackers_on(tier, king, side, occupied - taker);
                if (replies - piece).is_empty() {
                    return true;
                }
            }
        }
        false
    }

    /// Finds only a man with one defender and two attackers that see it directly.
    #[inline(always)]
    fn has_underdefended_man(self) -> bool {
        let solid = (self.own(Role::Pawn) & self.ours.by(Role::Pawn)) - self.theirs.by(Role::Pawn);
        for man in (self.attacked() & self.theirs.twice & self.ours.all) - self.ours.twice - solid {
            let attackers = self.count(man, !self.side);
            if attackers > self.count(man, self.side) && self.position.exchange_on(man, !self.side) > 0 {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn has_overloaded_piece(self) -> bool {
        let duties =
            (self.attacked() & self.ours.all) - self.ours.twice - self.ours.by(Role::Pawn) - self.ours.by(Role::King);
        duties.more_than_one()
            && self
                .position
                .pieces(self.side)
                .iter()
                .any(|piece| (self.position.attacks_from(piece) & duties).more_than_one())
    }

    /// Leaves out the case in which a piece of the needed kind is pinned or on the line already.
    #[inline(always)]
    fn has_king_and_queen_aligned(self, tier: impl Tier) -> bool {
        let (position, occupied, king) = (self.position, self.position.occupied(), self.position.king(self.side));
        if !self.ours.by(Role::Queen).contains(king) {
            return false;
        }
        for queen in self.own(Role::Queen) {
            let role = if attacks::orthogonals(king).contains(queen) { Role::Rook } else { Role::Bishop };
            let (line, slider) = (attacks::line(king, queen), role.of(self.side));
            let from_king = attacks::of_on(tier, slider, king, occupied);
            let posts = ((from_king | attacks::of_on(tier, slider, queen, occupied)) & line) - king - queen;
            let arrives = (self.theirs.by(role) - position.by_color(!self.side)).intersects(posts);
            if from_king.contains(queen) && arrives && !position.men(!self.side, role).intersects(line | self.screens) {
                return true;
            }
        }
        false
    }

    /// The men that alone screen a queen of the side from an enemy line piece.
    #[inline(always)]
    fn queen_screens(self) -> Bitboard {
        let mut screens = Bitboard::EMPTY;
        for queen in self.own(Role::Queen) {
            screens |= king::blockers(self.position, queen, !self.side);
        }
        screens
    }
}
