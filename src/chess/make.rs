//! From one position to the next: a move, a pass or a return.

use super::position::VACANT;
use super::{Bitboard, CastlingRights, Color, Move, Piece, Position, Return, Role, Square, Wing, attacks, zobrist};
use crate::cpu::{Portable, Tier};

impl Position {
    /// The position after a legal move.
    pub fn after(&self, mv: Move) -> Self {
        self.after_on(Portable, mv)
    }

    #[inline(always)]
    pub fn after_on(&self, tier: impl Tier, mv: Move) -> Self {
        let mut next = *self;
        next.play_on(tier, mv);
        next
    }

    /// Plays a legal move in place.
    #[inline(always)]
    pub fn play_on(&mut self, tier: impl Tier, mv: Move) {
        let (us, from, to, mover) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        self.hand_over();
        self.lift(mover, from);
        if mv.is_castle() {
            let (wing, rook) = (Wing::of(to), Role::Rook.of(us));
            self.lift(rook, self.castling.rook(us, wing).unwrap_or(from));
            self.put(rook, wing.rook_target(us));
        } else if let Some(victim) = self.piece_at(mv.capture_square()) {
            self.lift(victim, mv.capture_square());
            self.halfmoves = 0;
        }
        self.put(mv.promotion().map_or(mover, |role| role.of(us)), to);
        if !self.castling.rights.is_empty() && Bitboard::BACK_RANKS.intersects(Bitboard::of(from) | to) {
            let king_moved =
                if mover == Role::King.of(us) { CastlingRights::both(us) } else { CastlingRights::empty() };
            self.revoke(king_moved | self.castling.touching(from, to));
        }
        self.find_checks_and_pins();
        if mover == Role::Pawn.of(us) {
            self.halfmoves = 0;
            if from.index() ^ to.index() == 16 {
                self.offer_en_passant(tier, to.shifted(us.pick(-8, 8)));
            }
        }
    }

    /// The position after a null move; none while the side to move is in check.
    #[inline(always)]
    pub fn passed(&self) -> Option<Self> {
        if self.is_check() {
            return None;
        }
        let mut next = *self;
        next.hand_over();
        next.find_checks_and_pins();
        Some(next)
    }

    /// The same board as if a game began with it.
    pub fn without_counters(&self) -> Self {
        Self { halfmoves: 0, fullmoves: 1, ..*self }
    }

    /// "If it were my turn": the same board and counters with `color` to move, and no en passant right unless it is that
    /// side's turn already. None while the other side is in check.
    pub fn with_turn(&self, color: Color) -> Option<Self> {
        if color == self.turn {
            return Some(*self);
        }
        self.passed().map(|next| Self { halfmoves: self.halfmoves, fullmoves: self.fullmoves, ..next })
    }

    /// The position after a return onto an empty square. The turn stays.
    pub fn after_return(&self, placement: Return) -> Self {
        self.after_return_on(Portable, placement)
    }

    #[inline(always)]
    pub fn after_return_on(&self, tier: impl Tier, placement: Return) -> Self {
        let mut next = *self;
        next.clear_en_passant();
        next.put(placement.role.of(!self.turn), placement.square);
        next.halfmoves = 0;
        next.find_checks_and_pins();
        if let Some(square) = self.passed_over
            && square != placement.square
        {
            next.offer_en_passant(tier, square);
        }
        next
    }

    /// Puts a man on an empty square for evaluation's sake. Checks and pins go stale, so no move may follow.
    #[inline(always)]
    pub(crate) fn imagine(&mut self, piece: Piece, square: Square) {
        self.put(piece, square);
    }

    /// Whether the pawn on `from` may take en passant on `to`. It tests the king afresh, since after a return no
    /// short cut about where a check can come from holds.
    #[inline(always)]
    pub(super) fn may_take_en_passant(&self, tier: impl Tier, from: Square, to: Square) -> bool {
        let occupied = (self.occupied() - from - Square::at(to.file(), from.rank())) | to;
        (self.attackers_on(tier, self.king(self.turn), !self.turn, occupied) & occupied).is_empty()
    }

    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, tier: impl Tier, square: Square) {
        for from in attacks::pawn(!self.turn, square) & self.pawns(self.turn) {
            self.passed_over = Some(square);
            if self.may_take_en_passant(tier, from, square) {
                self.en_passant_is_legal = true;
                self.key ^= zobrist::en_passant(square);
                break;
            }
        }
    }

    #[inline(always)]
    fn clear_en_passant(&mut self) {
        if let Some(square) = self.en_passant() {
            self.key ^= zobrist::en_passant(square);
        }
        (self.passed_over, self.en_passant_is_legal) = (None, false);
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        self.clear_en_passant();
        self.halfmoves = self.halfmoves.saturating_add(1);
        self.fullmoves = self.fullmoves.saturating_add(self.turn as u32);
        self.turn = !self.turn;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn revoke(&mut self, lost: CastlingRights) {
        self.key ^= zobrist::castling(self.castling.rights);
        self.castling.rights -= lost;
        self.key ^= zobrist::castling(self.castling.rights);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role().index()] ^= square;
        self.colors[piece.color()] ^= square;
        self.key ^= zobrist::man(piece, square);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = piece.0;
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = VACANT;
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let (us, them) = (self.turn, !self.turn);
        let (king, occupied) = (self.king(us), self.occupied());
        let mut checkers =
            (attacks::knight(king) & self.men(them, Role::Knight)) | (attacks::pawn(us, king) & self.pawns(them));
        let mut lone_blockers = Bitboard::EMPTY;
        let snipers = (attacks::diagonals(king) & self.diagonal_sliders(them))
            | (attacks::orthogonals(king) & self.heavies(them));
        for sniper in snipers {
            let blockers = attacks::between(king, sniper) & occupied;
            if blockers.is_empty() {
                checkers |= sniper;
            } else if !blockers.more_than_one() {
                lone_blockers |= blockers;
            }
        }
        (self.checkers, self.pinned) = (checkers, lone_blockers & self.by_color(us));
    }
}
