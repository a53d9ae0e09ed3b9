//! Forsyth-Edwards notation: read as people paste it, written by the standard.

use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::movetext::DASHES;
use super::{Bitboard, Color, Defects, Piece, Position, Role, Setup, Square, Wing};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CHESS960_REMEDY: &str = " (for Chess960, give --chess960 to match or perft, or write the rooks' files)";

/// A FEN that cannot be read, or that shows an impossible position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    #[error("a FEN has four to six fields (board, turn, castling, en passant and two counters), but this has {0}")]
    Fields(usize),
    #[error("the FEN's board has {0} ranks instead of 8")]
    Ranks(usize),
    #[error("rank {rank} of the FEN has {squares} squares instead of 8")]
    RankLength { rank: u8, squares: usize },
    #[error("{letter:?} on rank {rank} of the FEN is neither a piece letter nor a digit from 1 to 8")]
    Letter { rank: u8, letter: char },
    #[error("the FEN's {field} is {text:?}, but must be {expected}")]
    Field { field: &'static str, text: String, expected: &'static str },
    #[error("the position is impossible: {0}")]
    Impossible(#[from] Defects),
}

/// A position, and what had to be dropped from its FEN.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub position: Position,
    pub warnings: Vec<String>,
}

/// Reads a FEN of four to six fields. With `chess960`, `KQkq` mean the outermost rooks wherever they stand; file
/// letters are always read as Chess960.
pub fn parse(text: &str, chess960: bool) -> Result<Parsed, FenError> {
    let text = unwrap(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let (board, others) = words.split_at(board_words(words.iter().copied()));
    let board = board.concat();
    let fields: Vec<&str> = board.split_whitespace().chain(others.iter().copied()).collect();
    let [board, turn, castling, en_passant, ref counters @ ..] = fields[..] else {
        return Err(FenError::Fields(fields.len()));
    };
    if counters.len() > 2 {
        return Err(FenError::Fields(fields.len()));
    }
    let mut setup = Setup::empty(Color::from_name(turn).ok_or_else(|| bad_field("turn", turn, "w or b"))?);
    read_board(&mut setup, board)?;
    let mut warnings = Vec::new();
    for letter in castling.chars().filter(|&letter| letter != '-') {
        if !matches!(letter.to_ascii_lowercase(), 'a'..='h' | 'k' | 'q') {
            return Err(bad_field("castling field", castling, "-, letters from KQkq, or the rooks' files"));
        }
        if grant_castling(&mut setup, letter, chess960).is_none() {
            let remedy = if grant_castling(&mut setup.clone(), letter, true).is_some() { CHESS960_REMEDY } else { "" };
            warnings.push(format!("castling right {letter} dropped: king and rook are not on their squares{remedy}"));
        }
    }
    if en_passant != "-" {
        let square = en_passant.parse().map_err(|_| bad_field("en passant field", en_passant, "- or a square"))?;
        setup.en_passant = Some(square);
        if !setup.could_have_passed(square) {
            warnings.push(format!("en passant square {square} dropped: no pawn can be taken there"));
        }
    }
    let counter = |index: usize, field, default| match counters.get(index) {
        None | Some(&"-") => Ok(default),
        Some(text) => text.parse().map_err(|_| bad_field(field, text, "a whole number from 0 to 4294967295")),
    };
    (setup.halfmoves, setup.fullmoves) = (counter(0, "halfmove clock", 0)?, counter(1, "move number", 1)?);
    Ok(Parsed { position: setup.validate()?, warnings })
}

/// How many of these words are the board: several, if a line break has cut it.
pub fn board_words<'a>(mut words: impl Iterator<Item = &'a str>) -> usize {
    const SQUARES: u32 = 64;
    let width = |letter: char| letter.to_digit(10).unwrap_or(Piece::from_letter(letter).is_some().into());
    let (mut count, mut squares) = (0, 0_u32);
    while squares < SQUARES
        && let Some(word) = words.next()
    {
        (count, squares) = (count + 1, word.chars().map(width).fold(squares, u32::saturating_add));
    }
    if squares == SQUARES && words.next().and_then(Color::from_name).is_some() { count } else { count.min(1) }
}

fn bad_field(field: &'static str, text: &str, expected: &'static str) -> FenError {
    FenError::Field { field, text: text.to_owned(), expected }
}

/// Takes off quotes, a `[FEN "…"]` tag and the address of an analysis board.
fn unwrap(text: &str) -> String {
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’[]\u{feff}".contains(c);
    let mut text = text.trim_matches(is_wrapping);
    if text.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("fen")) {
        text = text[3..].trim_start_matches(|c| c == ':' || is_wrapping(c));
    }
    if text.contains("://") || ["lichess.org/", "chess.com/"].iter().any(|site| text.contains(site)) {
        let after = |marker| text.rsplit_once(marker).map(|(_, rest)| rest);
        text =
            ["fen=", "/standard/", "/chess960/", "/analysis/", "/editor/"].into_iter().find_map(after).unwrap_or(text);
        text = text.split(['?', '&', '#']).next().unwrap_or(text);
    }
    percent_decode_str(text).decode_utf8_lossy().replace(['_', '+'], " ").replace(DASHES, "-")
}

fn read_board(setup: &mut Setup, board: &str) -> Result<(), FenError> {
    let rows: Vec<&str> = board.strip_suffix('/').unwrap_or(board).split('/').collect();
    if rows.len() != 8 {
        return Err(FenError::Ranks(rows.len()));
    }
    for (row, rank) in rows.into_iter().zip((1..=8).rev()) {
        let mut squares = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                squares += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::Letter { rank, letter })?;
            if squares < 8 {
                setup.board[Square::at(squares as u8, rank - 1).index()] = Some(piece);
            }
            squares += 1;
        }
        if squares != 8 {
            return Err(FenError::RankLength { rank, squares });
        }
    }
    Ok(())
}

fn grant_castling(setup: &mut Setup, letter: char, chess960: bool) -> Option<()> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let home = Bitboard::rank(0).relative(color);
    let king = (setup.squares_of(Role::King.of(color)) & home).first()?;
    let rooks = setup.squares_of(Role::Rook.of(color)) & home;
    let (wing, rook) = match letter.to_ascii_lowercase() {
        'k' if chess960 => (Wing::King, rooks.last()?),
        'q' if chess960 => (Wing::Queen, rooks.first()?),
        'k' | 'q' if king != Square::E1.relative(color) => return None,
        'k' => (Wing::King, Wing::King.corner(color)),
        'q' => (Wing::Queen, Wing::Queen.corner(color)),
        file => {
            let rook = Square::at(file as u8 - b'a', king.rank());
            (if rook > king { Wing::King } else { Wing::Queen }, rook)
        }
    };
    setup.could_castle(color, wing, rook).then(|| setup.castling.grant(color, wing, rook))
}

/// The six fields. Rights that need Chess960 are written as file letters, and en passant only if it is legal.
pub fn write(position: &Position) -> String {
    let rows: Vec<String> = (0..8).rev().map(|rank| write_rank(position, rank)).collect();
    let by_file = position.needs_chess960();
    let right = |(color, wing, rook): (Color, Wing, Square)| {
        let letter = if by_file { rook.file_letter() } else { ['k', 'q'][wing as usize] };
        color.pick(letter.to_ascii_uppercase(), letter)
    };
    let castling: String = position.castling().iter().map(right).collect();
    format!(
        "{} {} {} {} {} {}",
        rows.join("/"),
        position.turn().pick('w', 'b'),
        if castling.is_empty() { "-" } else { &castling },
        position.en_passant().map_or("-".to_owned(), |square| square.to_string()),
        position.halfmoves(),
        position.fullmoves()
    )
}

fn write_rank(position: &Position, rank: u8) -> String {
    let (mut row, mut gap) = (String::new(), 0);
    let digit = |gap: u8| (gap > 0).then(|| char::from(b'0' + gap));
    for file in 0..8 {
        match position.piece_at(Square::at(file, rank)) {
            Some(piece) => row.extend(digit(std::mem::take(&mut gap)).into_iter().chain([piece.letter()])),
            None => gap += 1,
        }
    }
    row.extend(digit(gap));
    row
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        parse(text, false).map(|parsed| parsed.position)
    }
}
