//! A valid position, and what can be read from it.

use std::fmt;

use super::{Bitboard, ByColor, Castling, CastlingRights, Color, Move, Piece, Role, Square, Wing, attacks, fen};
use crate::cpu::{Portable, Tier};

pub(super) const VACANT: u8 = Piece::COUNT as u8;

/// A position with one king each, in which the side that has just moved is not in check.
///
/// `Display` writes its FEN, and `parse` reads one.
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) roles: [Bitboard; 6],
    pub(super) colors: ByColor<Bitboard>,
    pub(super) board: [u8; 64],
    pub(super) key: u64,
    pub(super) checkers: Bitboard,
    pub(super) pinned: Bitboard,
    pub(super) halfmoves: u32,
    pub(super) fullmoves: u32,
    pub(super) castling: Castling,
    pub(super) turn: Color,
    /// Kept while a pawn stands ready to take, legally or not: a return can lift the pin that forbids it.
    pub(super) passed_over: Option<Square>,
    pub(super) en_passant_is_legal: bool,
}

impl Position {
    /// The starting position.
    pub fn start() -> Self {
        static START: once_cell::sync::Lazy<Position> =
            once_cell::sync::Lazy::new(|| fen::START.parse().expect("the starting position is valid"));
        *START
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The Zobrist key: men, turn, castling rights and a legal en passant capture.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Plies since the last capture, pawn move or return.
    #[inline(always)]
    pub fn halfmoves(&self) -> u32 {
        self.halfmoves
    }

    /// The move number.
    #[inline(always)]
    pub fn fullmoves(&self) -> u32 {
        self.fullmoves
    }

    #[inline(always)]
    pub fn castling(&self) -> Castling {
        self.castling
    }

    #[inline(always)]
    pub fn has_castling_right(&self, color: Color) -> bool {
        self.castling.rights.intersects(CastlingRights::both(color))
    }

    /// Whether a castling right stands that only Chess960 allows.
    pub fn needs_chess960(&self) -> bool {
        let is_standard = |(color, wing, rook): (Color, Wing, Square)| {
            rook == wing.corner(color) && self.king(color) == Square::E1.relative(color)
        };
        !self.castling.iter().all(is_standard)
    }

    /// The en passant square, if the capture is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        if self.en_passant_is_legal { self.passed_over } else { None }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[Color::White] | self.colors[Color::Black]
    }

    /// All men of one colour.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color]
    }

    /// All men of one kind, of both colours.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    #[inline(always)]
    pub fn men(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    #[inline(always)]
    pub fn pawns(&self, color: Color) -> Bitboard {
        self.men(color, Role::Pawn)
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub fn pieces(&self, color: Color) -> Bitboard {
        self.by_color(color) - self.by_role(Role::Pawn) - self.by_role(Role::King)
    }

    #[inline(always)]
    pub fn minors(&self, color: Color) -> Bitboard {
        self.by_color(color) & (self.by_role(Role::Knight) | self.by_role(Role::Bishop))
    }

    /// Bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self, color: Color) -> Bitboard {
        self.by_color(color) & (self.by_role(Role::Bishop) | self.by_role(Role::Queen))
    }

    /// Rooks and queens.
    #[inline(always)]
    pub fn heavies(&self, color: Color) -> Bitboard {
        self.by_color(color) & (self.by_role(Role::Rook) | self.by_role(Role::Queen))
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::new(self.men(color, Role::King).0.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let code = self.board[square.index()];
        if code < VACANT { Some(Piece(code)) } else { None }
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.piece_at(square).map(Piece::role)
    }

    #[inline(always)]
    pub fn color_at(&self, square: Square) -> Option<Color> {
        self.piece_at(square).map(Piece::color)
    }

    /// The man that makes a move of this position.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        Piece(self.board[mv.from().index()])
    }

    /// What a move of this position takes.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        if mv.is_castle() { None } else { self.role_at(mv.capture_square()) }
    }

    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.victim(mv).is_some()
    }

    /// The points of `color`'s pieces, without pawns.
    #[inline(always)]
    pub fn piece_material(&self, color: Color) -> i32 {
        let points = |set: Bitboard, role: Role| set.count() as i32 * role.points();
        points(self.minors(color), Role::Knight)
            + points(self.men(color, Role::Rook), Role::Rook)
            + points(self.men(color, Role::Queen), Role::Queen)
    }

    /// The points of all `color`'s men, counted 1, 3, 3, 5, 9.
    #[inline(always)]
    pub fn material(&self, color: Color) -> i32 {
        self.piece_material(color) + self.pawns(color).count() as i32
    }

    /// How many points `color` is ahead.
    #[inline(always)]
    pub fn material_lead(&self, color: Color) -> i32 {
        self.material(color) - self.material(!color)
    }

    /// The men that check the side to move. A return can make them three or more.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The men of the side to move that are pinned to their king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The men of `by` that attack a square, pinned or not, when `occupied` is what blocks the lines.
    #[inline(always)]
    pub fn attackers_on(&self, tier: impl Tier, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let queens = self.by_role(Role::Queen);
        let all = (attacks::pawn(!by, square) & self.by_role(Role::Pawn))
            | (attacks::knight(square) & self.by_role(Role::Knight))
            | (attacks::king(square) & self.by_role(Role::King))
            | (attacks::bishop_on(tier, square, occupied) & (self.by_role(Role::Bishop) | queens))
            | (attacks::rook_on(tier, square, occupied) & (self.by_role(Role::Rook) | queens));
        all & self.by_color(by)
    }

    /// As [`attackers`](Self::attackers), with other blockers. Men missing from `occupied` do not attack.
    #[inline]
    pub fn attackers_through(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        self.attackers_on(Portable, square, by, occupied) & occupied
    }

    /// The men of `by` that attack or defend a square, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        self.attackers_through(square, by, self.occupied())
    }

    /// What the man on a square attacks; nothing for an empty one.
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, self.occupied()))
    }

    /// How many squares the man attacks that hold none of its own side.
    pub fn freedom(&self, man: Square) -> u32 {
        self.color_at(man).map_or(0, |owner| (self.attacks_from(man) - self.by_color(owner)).count())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

/// Two positions are equal when their FENs are.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let state = |p: &Self| (p.key, p.board, p.turn, p.castling, p.en_passant(), p.halfmoves, p.fullmoves);
        state(self) == state(other)
    }
}

impl Eq for Position {}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::write(self))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
