//! The words of the language. Each is one function, which the interpreter and the generated code both call.

use once_cell::sync::Lazy;

use super::board::{self, Board, Value, each};
use super::tree::{Expr, Node, Type};
use crate::cards::need::Whose;
use crate::chess::Role::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, attacks};
use crate::facts::regions::{self, Shift, from_home, rank_of};
use crate::facts::{Facts, Pawns, exchange, king, material, race, shelter, squares};

type Squares = Bitboard;
type Number = i32;
type Truth = bool;

/// What a word looks at, from the cheapest to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reads {
    Nothing,
    Pawns,
    Men,
    Lines,
    AttackMaps,
    Exchanges,
}

/// What a word means without `my` or `their`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// It takes neither.
    Nobody,
    /// The same as with `my`.
    Me,
    /// The squares of both sides.
    Either,
}

#[derive(Debug)]
pub(super) struct Word {
    /// That of its function, with `_` for `-`.
    pub name: &'static str,
    pub takes: &'static [(&'static str, Type)],
    pub gives: Type,
    /// If its squares always hold men of its owner, their kinds.
    pub men: &'static [Role],
    pub owner: Owner,
    pub reads: Reads,
    pub apply: fn(&Facts, Color, [u64; 2]) -> u64,
}

static NAMES: Lazy<Vec<String>> = Lazy::new(|| WORDS.iter().map(|word| word.name.replace('_', "-")).collect());

impl Word {
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        NAMES.iter().map(String::as_str)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::names().position(|known| known == name).map(|index| &WORDS[index])
    }

    pub fn call<const N: usize>(name: &str, whose: Whose, args: [&Expr; N]) -> Expr {
        Node::Word(Self::named(name).expect("a word of the language"), whose).of(args)
    }

    /// The most squares that it can give. No real game has more than 16 men a side, or 10 of a kind.
    pub fn most(&self, args: &[Expr]) -> u64 {
        match self.name {
            "king" | "first" | "last" | "nearest" => 1,
            "forward" | "backward" | "left" | "right" => args[0].most,
            _ if self.men.is_empty() => 64,
            _ if self.men.len() == 1 => 10,
            _ => 16,
        }
    }

    /// A word may go through each square of one set for each square of another.
    pub fn work(&self, args: &[Expr]) -> u64 {
        [1, 1, 1, 5, 5, 20][self.reads as usize] * args.iter().map(|arg| arg.most.max(1)).product::<u64>()
    }

    /// "between(from, to)".
    pub fn usage(&self) -> String {
        let (name, args): (_, Vec<_>) = (self.name.replace('_', "-"), self.takes.iter().map(|arg| arg.0).collect());
        if args.is_empty() { name } else { format!("{name}({})", args.join(", ")) }
    }
}

/// Each word in the form in which it is used.
#[doc(hidden)]
pub fn usages() -> impl Iterator<Item = String> {
    WORDS.iter().map(Word::usage)
}

macro_rules! vocabulary {
    (
        |$board:ident, $position:ident, $side:ident|
        $($owner:ident, $reads:ident {
            $($name:ident($($arg:ident: $type:ident),*) -> $gives:ident $(of $men:expr)? => $meaning:expr;)+
        })+
    ) => {
        $($(
            #[inline(always)]
            #[allow(unused_variables)]
            pub(in crate::cards) fn $name($board: impl Board, $side: Color, $($arg: $type),*) -> $gives {
                let $position = $board.position();
                $meaning
            }
        )+)+

        static WORDS: &[Word] = &[$($(Word {
            name: stringify!($name),
            takes: &[$((stringify!($arg), Type::$type)),*],
            gives: Type::$gives,
            men: [$(&$men as &[Role],)? &[]][0],
            owner: Owner::$owner,
            reads: Reads::$reads,
            apply: |facts, side, [$($arg,)* ..]| $name(facts, side, $(Value::from_bits($arg)),*).bits(),
        }),+),+];
    };
}

vocabulary! {
    |board, position, side|
    Either, Pawns {
        pawns() -> Squares of [Pawn] => position.pawns(side);
        passed() -> Squares of [Pawn] => Pawns::of(position, side).passed();
        isolated() -> Squares of [Pawn] => Pawns::of(position, side).isolated();
        blocked() -> Squares of [Pawn] => Pawns::of(position, side).rammed();
        fixed() -> Squares of [Pawn] => Pawns::of(position, side).fixed();
        pawn_attacks() -> Squares => Pawns::of(position, side).attacks();
        pawn_reach() -> Squares => Pawns::of(position, side).reach();
        outposts() -> Squares => Pawns::of(position, side).outposts();
        half_open_files() -> Squares => Pawns::of(position, side).half_open_files();
    }
    Nobody, Pawns {
        open_files() -> Squares => Pawns::of(position, side).open_files();
        main_group() -> Squares => Pawns::of(position, side).main_group();
    }
    Either, Men {
        knights() -> Squares of [Knight] => position.men(side, Knight);
        bishops() -> Squares of [Bishop] => position.men(side, Bishop);
        rooks() -> Squares of [Rook] => position.men(side, Rook);
        queens() -> Squares of [Queen] => position.men(side, Queen);
        king() -> Squares of [King] => position.men(side, King);
        minors() -> Squares of [Knight, Bishop] => position.minors(side);
        heavies() -> Squares of [Rook, Queen] => position.heavies(side);
        pieces() -> Squares of Role::PIECES => position.pieces(side);
        men() -> Squares of Role::ALL => position.by_color(side);
        developed() -> Squares of Role::PIECES => king::developed(position, side);
        surplus() -> Squares of Role::PIECES => material::surplus(position, side);
        cornered() -> Squares of [Rook] => king::cornered_rooks(position, side);
        king_zone() -> Squares => king::zone(position, side);
        shield_files() -> Squares => shelter::shield_files(position, side);
        castled() -> Truth => king::is_castled(position, side);
        can_castle() -> Truth => position.has_castling_right(side);
        turn() -> Truth => position.turn() == side;
        delay(pawn: Squares) -> Number => pawn.first().map_or(0, |pawn| race::delay(position, side, pawn).into());
        catches(pawn: Squares, delay: Number) -> Truth =>
            pawn.first().is_some_and(|pawn| race::king_is_in_square(position, !side, pawn, delay.clamp(0, 8) as u8));
    }
    Nobody, Men {
        empty() -> Squares => !position.occupied();
        checkers() -> Squares => position.checkers();
        opening() -> Truth => position.fullmoves() <= material::LAST_OPENING_MOVE && !material::is_endgame(position);
        endgame() -> Truth => material::is_endgame(position);
        pawn_endgame() -> Truth => material::is_pawn_endgame(position);
        move_number() -> Number => position.fullmoves().try_into().unwrap_or(Number::MAX);
        points(men: Squares) -> Number => material::Army::among(position, men).points();
    }
    Me, Men {
        lead(men: Squares) -> Number =>
            (men & position.by_color(side)).count() as Number - (men & position.by_color(!side)).count() as Number;
    }
    Either, Lines {
        unstoppable() -> Squares of [Pawn] => race::unstoppable(position, side);
        pinned() -> Squares of Role::ALL => king::pinned(position, side);
        attackers(squares: Squares) -> Squares of Role::ALL => attackers_without(board, side, squares, Bitboard::EMPTY);
        attackers_without(squares: Squares, gone: Squares) -> Squares of Role::ALL =>
            each!(square in squares => position.attackers_on(board.tier(), square, side, position.occupied() - gone));
        battery(squares: Squares) -> Squares of Role::ALL =>
            each!(square in squares => exchange::battery_on(board.tier(), position, square, side));
        takers(men: Squares) -> Squares of Role::ALL => each!(man in men => board::takers(board, side, man));
        screens(targets: Squares) -> Squares => each!(target in targets => king::blockers(position, target, side));
    }
    Nobody, Lines {
        attacks(men: Squares) -> Squares => board::attacks_of(board, men, position.occupied());
        covers(men: Squares) -> Squares => Color::ALL.into_iter().map(|owner| {
            board::attacks_of(board, men & position.by_color(owner), position.occupied() - position.king(!owner))
        }).collect();
        moves(men: Squares) -> Squares => each!(man in men => board::moves(board, man));
        posts(man: Squares, targets: Squares) -> Squares => each!(target in targets => board::posts(board, man, target));
        within_two_moves(minors: Squares) -> Squares => each!(minor in minors =>
            position.color_at(minor).map_or(Bitboard::EMPTY, |owner| squares::within_two_moves(position, owner, minor)));
    }
    Either, AttackMaps {
        control() -> Squares => board.attacks(side).all;
        minor_control() -> Squares => board.attacks(side).by(Knight) | board.attacks(side).by(Bishop);
        double_control() -> Squares => board.attacks(side).twice;
        centre_count() -> Number => board.attacks(side).centre_points as Number;
    }
    Nobody, Exchanges {
        safe(men: Squares, squares: Squares) -> Squares => each!(man in men & position.occupied() => {
            let enemy = if position.by_color(Color::White).contains(man) { Color::Black } else { Color::White };
            exchange::safe(position, man, squares - position.by_color(!enemy) - position.king(enemy), board.attacks(enemy))
        });
        winnable(men: Squares) -> Squares => each!(man in men => board::winnable(board, man));
    }
    Me, Nothing {
        forward(squares: Squares) -> Squares => squares.forward(side);
        backward(squares: Squares) -> Squares => squares.backward(side);
        ahead(squares: Squares) -> Squares => squares.ahead(side);
        behind(squares: Squares) -> Squares => squares.behind(side);
        ahead_to(squares: Squares, stops: Squares) -> Squares => regions::ahead_to(side, squares, stops);
        first(squares: Squares) -> Squares => Bitboard(squares.relative(side).0 & squares.relative(side).0.wrapping_neg()).relative(side);
        last(squares: Squares) -> Squares => squares.relative(side).last().map_or(squares, |it| it.relative(side).into());
        nearest(squares: Squares, to: Squares) -> Squares =>
            from_home(side, squares).min_by_key(|&it| distance(board, side, it.into(), to)).map_or(squares, Bitboard::of);
        rank_number(square: Squares) -> Number => from_home(side, square).next().map_or(0, |it| rank_of(side, it).into());
    }
    Nobody, Nothing {
        anywhere() -> Squares => Bitboard::ALL;
        nothing() -> Squares => Bitboard::EMPTY;
        centre() -> Squares => Bitboard::CENTRE;
        rim() -> Squares => regions::EDGE_FILES;
        edge() -> Squares => Bitboard::EDGE;
        corners() -> Squares => Bitboard::CORNERS;
        light() -> Squares => Bitboard::LIGHT;
        dark() -> Squares => Bitboard::DARK;
        long_diagonals() -> Squares => regions::LONG_DIAGONALS[0] | regions::LONG_DIAGONALS[1];
        left(squares: Squares) -> Squares => squares.west();
        right(squares: Squares) -> Squares => squares.east();
        beside(squares: Squares) -> Squares => squares.beside();
        ring(squares: Squares) -> Squares => each!(square in squares => attacks::king(square));
        leaps(squares: Squares) -> Squares => squares.knight_attacks();
        file(squares: Squares) -> Squares => squares.whole_files();
        rank(squares: Squares) -> Squares => each!(square in squares => Bitboard::rank(square.rank()));
        wing(squares: Squares) -> Squares => each!(square in squares => regions::WINGS[usize::from(square.file() / 4)]);
        colour(squares: Squares) -> Squares => each!(square in squares => Bitboard::shade_of(square));
        straights(squares: Squares) -> Squares => each!(square in squares => attacks::orthogonals(square));
        diagonals(squares: Squares) -> Squares => each!(square in squares => attacks::diagonals(square));
        rising(squares: Squares) -> Squares => each!(square in squares => regions::rising_diagonal(square));
        falling(squares: Squares) -> Squares => rising(board, side, squares.mirrored()).mirrored();
        straights_to(squares: Squares, stops: Squares) -> Squares =>
            each!(square in squares => attacks::rook_on(board.tier(), square, stops));
        diagonals_to(squares: Squares, stops: Squares) -> Squares =>
            each!(square in squares => attacks::bishop_on(board.tier(), square, stops));
        line(from: Squares, to: Squares) -> Squares => each!(a in from => each!(b in to - a => attacks::line(a, b)));
        between(from: Squares, to: Squares) -> Squares => each!(a in from => each!(b in to => attacks::between(a, b)));
        beyond(from: Squares, past: Squares) -> Squares => each!(a in from => each!(b in past - a => regions::beyond(a, b)));
        joined(squares: Squares, start: Squares) -> Squares => regions::joined(squares, start);
        count(squares: Squares) -> Number => squares.count() as Number;
        distance(from: Squares, to: Squares) -> Number => regions::distance(from, to).into();
    }
}
