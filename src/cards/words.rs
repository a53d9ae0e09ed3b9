//! Small pieces of English for phrases and reasons.

use std::fmt::{self, Display};

use crate::chess::{Bitboard, Position, Role, Square};
use crate::facts::{Army, regions};

const NUMBERS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// "a", "a and b", or "a, b and c".
pub fn join<T: Display>(items: &[T], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => {
            let most: Vec<_> = most.iter().map(T::to_string).collect();
            format!("{} {conjunction} {last}", most.join(", "))
        }
    }
}

/// Gives a text its capital letter, unless it starts with a square or a pawn move.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let starts_with_square =
        matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..] | [b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8', ..]);
    match letters.next() {
        Some(first) if !starts_with_square => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

/// The squares from the a-file to the h-file.
pub fn by_file(squares: Bitboard) -> Vec<Square> {
    let mut squares: Vec<_> = squares.into_iter().collect();
    squares.sort_by_key(|square| square.file());
    squares
}

/// "c3, d4 and e5".
pub fn list(squares: Bitboard) -> String {
    join(&by_file(squares), "and")
}

/// "c3, d4 or e5".
pub fn any_of(squares: Bitboard) -> String {
    join(&by_file(squares), "or")
}

/// "knight", or "square" where nothing stands.
pub fn piece(position: &Position, square: Square) -> &'static str {
    position.piece_at(square).map_or("square", |piece| piece.role().name())
}

/// "knight on f3", or "square f3" where nothing stands.
pub fn man(position: &Position, square: Square) -> String {
    match position.piece_at(square) {
        Some(piece) => format!("{} on {square}", piece.role().name()),
        None => format!("square {square}"),
    }
}

/// "knight on f3 and pawns on d4 and e4", the dearest first.
pub fn men(position: &Position, squares: Bitboard) -> String {
    let kinds = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn].map(|role| {
        let these = squares & position.by_role(role);
        these.any().then(|| format!("{}{} on {}", role.name(), by_number(these, "", "s"), list(these)))
    });
    join(&kinds.into_iter().flatten().collect::<Vec<_>>(), "and")
}

/// `one` for a single square, else `many`: `by_number(pawns, "is", "are")`.
pub fn by_number(squares: Bitboard, one: &'static str, many: &'static str) -> &'static str {
    if squares.more_than_one() { many } else { one }
}

/// "no pawn", "one pawn", "two pawns", "14 pawns".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    let word = usize::try_from(number).ok().and_then(|index| NUMBERS.get(index));
    let plural = if number > 1 { "s" } else { "" };
    word.map_or_else(|| format!("{number} {noun}{plural}"), |word| format!("{word} {noun}{plural}"))
}

/// "not at all", "once", "twice", "three times".
pub fn times(number: u32) -> String {
    match number {
        0 => "not at all".to_owned(),
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => count(number, "time"),
    }
}

/// The pieces of an army, or its surplus: "a queen and two knights", or "no piece".
pub fn pieces(army: Army) -> String {
    let kinds = [(army.queens, "queen"), (army.rooks, "rook"), (army.bishops, "bishop"), (army.knights, "knight")];
    let named = kinds.into_iter().filter(|kind| kind.0 > 0);
    let named: Vec<_> =
        named.map(|(many, noun)| if many == 1 { format!("a {noun}") } else { count(many, noun) }).collect();
    if named.is_empty() { "no piece".to_owned() } else { join(&named, "and") }
}

/// Shows as "d-file".
#[derive(Clone, Copy, Debug)]
pub struct File(u8);

pub const fn file(index: u8) -> File {
    File(index)
}

impl Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-file", char::from(b'a' + self.0))
    }
}

/// The ranks that the squares span, by the numbers on the board: "ranks 3 to 5".
pub fn ranks(squares: Bitboard) -> String {
    let [low, high] = [squares.first(), squares.last()].map(|square| square.map_or('0', Square::rank_digit));
    if low == high { format!("rank {low}") } else { format!("ranks {low} to {high}") }
}

/// "queenside" for files a to d, else "kingside".
pub fn wing(square: Square) -> &'static str {
    if regions::HALVES[0].contains(square) { "queenside" } else { "kingside" }
}

/// "light" or "dark".
pub fn shade(square: Square) -> &'static str {
    if Bitboard::LIGHT.contains(square) { "light" } else { "dark" }
}
