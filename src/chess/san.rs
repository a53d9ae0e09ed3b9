//! Moves in algebraic notation and in UCI form: read as people write them, written by the standard.

use std::fmt::Write;

use super::movetext::{DASHES, is_mark, is_null_move};
use super::{Color, Move, MoveList, Position, Role, Square, Wing};

/// Text that is not a legal move of the position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("{0:?} is not a move in English algebraic or UCI notation")]
    Unreadable(String),
    #[error("{0:?} is not a legal move")]
    Illegal(String),
    #[error("{0:?} is ambiguous: it could be {1}")]
    Ambiguous(String, String),
    #[error("{0:?} is a null move, which passes the turn and cannot be played")]
    Null(String),
    #[error("{text:?} is numbered as {side}'s move, but it is {}'s turn", !*side)]
    OtherSide { text: String, side: Color },
}

/// What a written move says about itself.
#[derive(Default)]
struct Description {
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    promotion: Option<Role>,
}

/// Reads a move in SAN, long algebraic or UCI form, with or without figurines and marks.
pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    if is_null_move(text) {
        return Err(MoveError::Null(text.to_owned()));
    }
    let letters = essentials(text);
    let mut moves = position.legal_moves();
    if let Some(wing) = castling_wing(&letters) {
        moves.retain(|mv| mv.is_castle() && Wing::of(mv.to()) == wing);
    } else {
        let (description, to) = describe(&letters).ok_or_else(|| MoveError::Unreadable(text.to_owned()))?;
        moves.retain(|mv| description.fits(position, *mv, to));
        // In Chess960 a king's step and its castling can have the same squares; only the step is written so.
        if moves.len() > 1 {
            moves.retain(|mv| !mv.is_castle());
        }
    }
    match moves[..] {
        [] => Err(MoveError::Illegal(text.to_owned())),
        [mv] => Ok(mv),
        _ => {
            let readings: Vec<_> = moves.iter().map(|&mv| write(position, mv)).collect();
            Err(MoveError::Ambiguous(text.to_owned(), readings.join(" or ")))
        }
    }
}

/// Whether a word is written as a move or a return, whatever the position.
pub fn looks_like_move(word: &str) -> bool {
    let letters = essentials(word).replace('@', "");
    castling_wing(&letters).is_some() || describe(&letters).is_some()
}

/// The move without marks, capture signs and dashes, and with letters for figurines.
fn essentials(text: &str) -> String {
    let uncoded = text.split_once('$').map_or(text, |(before, _)| before);
    let bare = uncoded.trim().trim_end_matches(is_mark);
    let bare = ["e.p.", "e.p", "ep"].iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare);
    let letter = |c: char| match c {
        '♔'..='♟' => Some(['K', 'Q', 'R', 'B', 'N', 'P'][(c as usize - '♔' as usize) % 6]),
        'x' | 'X' | '×' | ':' | '=' | '/' | '(' | ')' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ => (!DASHES.contains(&c)).then_some(c),
    };
    bare.trim_end().trim_end_matches(is_mark).chars().filter_map(letter).collect()
}

fn castling_wing(letters: &str) -> Option<Wing> {
    let wing = match letters.len() {
        2 => Wing::King,
        3 => Wing::Queen,
        _ => return None,
    };
    letters.chars().all(|c| matches!(c, 'O' | 'o' | '0')).then_some(wing)
}

fn describe(letters: &str) -> Option<(Description, Square)> {
    let mut description = Description::default();
    let mut rest = letters.as_bytes();
    if let [first, tail @ ..] = rest
        && *first != b'b'
        && let Some(role) = Role::from_letter(char::from(*first))
    {
        (description.role, rest) = (Some(role), tail);
    }
    if let [head @ .., last] = rest
        && let Some(role) = Role::from_letter(char::from(*last))
    {
        (description.promotion, rest) = (Some(role), head);
    }
    if let [file @ b'a'..=b'h', tail @ ..] = rest
        && tail.len() >= 2
    {
        (description.file, rest) = (Some(file - b'a'), tail);
    }
    if let [rank @ b'1'..=b'8', tail @ ..] = rest {
        (description.rank, rest) = (Some(rank - b'1'), tail);
    }
    let [file @ b'a'..=b'h', rank @ b'1'..=b'8'] = rest else { return None };
    Some((description, Square::at(file - b'a', rank - b'1')))
}

impl Description {
    fn fits(&self, position: &Position, mv: Move, to: Square) -> bool {
        let (from, role) = (mv.from(), position.mover(mv).role());
        let names_origin = self.file.is_some() && self.rank.is_some();
        let reaches = if mv.is_castle() {
            names_origin && (castling_rook(position, mv) == Some(to) || (mv.to() == to && from.distance(to) > 1))
        } else {
            mv.to() == to
        };
        // A pawn that captures must name its file.
        let file = self.file.or((role == Role::Pawn).then_some(to.file()));
        reaches
            && self.role.map_or(names_origin || role == Role::Pawn, |named| named == role)
            && file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
            && (self.promotion.is_none() || self.promotion == mv.promotion())
    }
}

fn castling_rook(position: &Position, mv: Move) -> Option<Square> {
    position.castling().rook(position.turn(), Wing::of(mv.to())).filter(|_| mv.is_castle())
}

/// The UCI form. Castling is written as king takes rook if `chess960` is set or the position needs it.
pub fn uci(position: &Position, mv: Move, chess960: bool) -> String {
    match castling_rook(position, mv) {
        Some(rook) if chess960 || position.needs_chess960() => format!("{}{rook}", mv.from()),
        _ => mv.to_string(),
    }
}

/// The standard algebraic notation of a legal move.
pub fn write(position: &Position, mv: Move) -> String {
    let mut text = String::new();
    if mv.is_castle() {
        text += if Wing::of(mv.to()) == Wing::King { "O-O" } else { "O-O-O" };
    } else {
        write_origin(&mut text, position, mv);
        text.extend(position.is_capture(mv).then_some('x'));
        text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.letter()]));
    }
    let next = position.after(mv);
    if next.is_check() {
        text.push(if next.has_legal_move() { '+' } else { '#' });
    }
    text
}

fn write_origin(text: &mut String, position: &Position, mv: Move) {
    let (from, mover) = (mv.from(), position.mover(mv));
    if mover.role() == Role::Pawn {
        text.extend(position.is_capture(mv).then_some(from.file_letter()));
        return;
    }
    text.push(mover.role().letter());
    let twins = position.men(mover.color(), mover.role()) - from;
    let rivals: MoveList =
        twins.iter().map(|twin| Move::new(twin, mv.to())).filter(|&m| position.is_legal(m)).collect();
    let shares_file = rivals.iter().any(|rival| rival.from().file() == from.file());
    let shares_rank = rivals.iter().any(|rival| rival.from().rank() == from.rank());
    text.extend((!rivals.is_empty() && (shares_rank || !shares_file)).then_some(from.file_letter()));
    text.extend(shares_file.then_some(from.rank_digit()));
}

/// Each of a series of legal moves in SAN.
pub fn each(position: &Position, moves: &[Move]) -> Vec<String> {
    let write_next = |position: &mut Position, &mv: &Move| {
        let text = write(position, mv);
        *position = position.after(mv);
        Some(text)
    };
    moves.iter().scan(*position, write_next).collect()
}

/// A series of legal moves with their numbers: `12... Nf6 13. e5`.
pub fn line(position: &Position, moves: &[Move]) -> String {
    let mut text = String::new();
    let first_ply = position.turn().index();
    for (ply, san) in (first_ply..).zip(each(position, moves)) {
        let number = u64::from(position.fullmoves()) + ply as u64 / 2;
        let _ = match (Color::ALL[ply % 2], ply == first_ply) {
            (Color::White, _) => write!(text, " {number}. {san}"),
            (Color::Black, true) => write!(text, " {number}... {san}"),
            (Color::Black, false) => write!(text, " {san}"),
        };
    }
    text.trim_start().to_owned()
}
