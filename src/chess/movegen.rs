//! The legal move generator.

use super::{Bitboard, Move, MoveList, Position, Role, Square, Wing, attacks};
use crate::cpu::{Portable, Tier};

/// Which moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// Takes moves a set at a time, so that counting them costs no more than a bit count.
pub trait Sink {
    fn push(&mut self, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to));
        }
    }

    /// Pawn moves that each come from `back` squares away.
    #[inline(always)]
    fn pawn_moves(&mut self, back: i8, targets: Bitboard) {
        for to in targets - Bitboard::BACK_RANKS {
            self.push(Move::new(to.shifted(back), to));
        }
        for to in targets & Bitboard::BACK_RANKS {
            for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                self.push(Move::promote(to.shifted(back), to, role));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        MoveList::push(self, mv);
    }
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count() + 3 * (targets & Bitboard::BACK_RANKS).count();
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        self.moves(Moves::All)
    }

    pub fn moves(&self, which: Moves) -> MoveList {
        let mut list = MoveList::new();
        self.generate_on(Portable, which, &mut list);
        list
    }

    pub fn has_legal_move(&self) -> bool {
        self.count_moves_on(Portable) > 0
    }

    #[inline(always)]
    pub fn count_moves_on(&self, tier: impl Tier) -> u32 {
        let mut count = Count(0);
        self.generate_on(tier, Moves::All, &mut count);
        count.0
    }

    pub fn gives_check(&self, mv: Move) -> bool {
        self.after(mv).is_check()
    }

    /// Whether any 16 bits are a legal move here.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_legal_on(Portable, mv)
    }

    #[inline(always)]
    pub fn is_legal_on(&self, tier: impl Tier, mv: Move) -> bool {
        let (us, from, to, occupied) = (self.turn, mv.from(), mv.to(), self.occupied());
        if !mv.is_ordinary() {
            return self.moves(if mv.is_castle() { Moves::Quiet } else { Moves::Noisy }).contains(&mv);
        }
        if !self.by_color(us).contains(from) || self.by_color(us).contains(to) {
            return false;
        }
        let (mover, king) = (self.mover(mv), self.king(us));
        let mut reach = attacks::of_on(tier, mover, from, occupied);
        if from == king {
            return reach.contains(to) && self.attackers_on(tier, to, !us, occupied - king).is_empty();
        }
        if mover.role() == Role::Pawn {
            let (single, double) = self.pushes(Bitboard::of(from));
            reach = ((reach & occupied) | single | double) - Bitboard::BACK_RANKS;
        }
        (reach & self.answers_to_check()).contains(to)
            && (!self.pinned.contains(from) || attacks::line(king, from).contains(to))
    }

    #[inline(always)]
    pub fn generate_on(&self, tier: impl Tier, which: Moves, sink: &mut impl Sink) {
        let (us, occupied) = (self.turn, self.occupied());
        let king = self.king(us);
        let wanted = match which {
            Moves::All => !self.by_color(us),
            Moves::Noisy => self.by_color(!us),
            Moves::Quiet => !occupied,
        };
        let answers = self.answers_to_check();
        self.pawn_moves(which, answers, sink);
        self.piece_moves(tier, wanted & answers, sink);
        let mut steps = attacks::king(king) & wanted;
        for to in steps {
            if self.attackers_on(tier, to, !us, occupied - king).any() {
                steps -= to;
            }
        }
        sink.piece_moves(king, steps);
        if which != Moves::Noisy && self.has_castling_right(us) && !self.is_check() {
            self.castle(tier, Wing::King, sink);
            self.castle(tier, Wing::Queen, sink);
        }
        if which != Moves::Quiet
            && let Some(to) = self.en_passant()
        {
            for from in attacks::pawn(!us, to) & self.pawns(us) {
                if self.may_take_en_passant(tier, from, to) {
                    sink.push(Move::en_passant(from, to));
                }
            }
        }
    }

    /// Where a man other than the king may land.
    #[inline(always)]
    fn answers_to_check(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker) | checker,
        }
    }

    /// Where pawns get by a single and by a double step.
    #[inline(always)]
    fn pushes(&self, pawns: Bitboard) -> (Bitboard, Bitboard) {
        let single = pawns.forward(self.turn) - self.occupied();
        (single, (single & Bitboard::rank(2).relative(self.turn)).forward(self.turn) - self.occupied())
    }

    #[inline(always)]
    fn pawn_moves(&self, which: Moves, answers: Bitboard, sink: &mut impl Sink) {
        let (us, king) = (self.turn, self.king(self.turn));
        let (pawns, back) = (self.pawns(us), us.pick(-8, 8));
        let (single, double) = self.pushes(pawns - (self.pinned - Bitboard::file(king.file())));
        let wanted = match which {
            Moves::All => answers,
            Moves::Noisy => answers & Bitboard::BACK_RANKS,
            Moves::Quiet => answers - Bitboard::BACK_RANKS,
        };
        sink.pawn_moves(back, single & wanted);
        if which != Moves::Noisy {
            sink.pawn_moves(2 * back, double & wanted);
        }
        if which != Moves::Quiet {
            let (free, pinned) = ((pawns - self.pinned).forward(us), (pawns & self.pinned).forward(us));
            // Of a pinned pawn's captures, only the one along its pin lands on a diagonal of the king, or else
            // the pin is along a rank or file and none may be played.
            let pinned = pinned & attacks::diagonals(king).forward(us);
            let (victims, along_pin) = (self.by_color(!us) & answers, attacks::diagonals(king));
            sink.pawn_moves(back - 1, (free.east() | (pinned.east() & along_pin)) & victims);
            sink.pawn_moves(back + 1, (free.west() | (pinned.west() & along_pin)) & victims);
        }
    }

    #[inline(always)]
    fn piece_moves(&self, tier: impl Tier, targets: Bitboard, sink: &mut impl Sink) {
        let (us, occupied, king) = (self.turn, self.occupied(), self.king(self.turn));
        for from in self.men(us, Role::Knight) - self.pinned {
            sink.piece_moves(from, attacks::knight(from) & targets);
        }
        for from in self.diagonal_sliders(us) - self.pinned {
            sink.piece_moves(from, attacks::bishop_on(tier, from, occupied) & targets);
        }
        for from in self.heavies(us) - self.pinned {
            sink.piece_moves(from, attacks::rook_on(tier, from, occupied) & targets);
        }
        for from in (self.diagonal_sliders(us) | self.heavies(us)) & self.pinned {
            let reach = attacks::of_on(tier, self.mover(Move::new(from, from)), from, occupied);
            sink.piece_moves(from, reach & attacks::line(king, from) & targets);
        }
    }

    #[inline(always)]
    fn castle(&self, tier: impl Tier, wing: Wing, sink: &mut impl Sink) {
        let (us, king) = (self.turn, self.king(self.turn));
        let Some(rook) = self.castling.rook(us, wing) else { return };
        let (king_target, rook_target) = (wing.king_target(us), wing.rook_target(us));
        let king_path = attacks::between(king, king_target) | king_target;
        // In Chess960 the rook itself can shield the king's target, so both are lifted.
        let others = self.occupied() - king - rook;
        if others.intersects(king_path | attacks::between(rook, rook_target) | rook_target) {
            return;
        }
        for square in king_path {
            if self.attackers_on(tier, square, !us, others).any() {
                return;
            }
        }
        sink.push(Move::castle(king, king_target));
    }
}
