//! The words of movetext, in the spellings that books, sites and word processors give them.

use super::GameResult;
use crate::chess::movetext::{DASHES, MoveNumber};

const BRACKETS: [char; 7] = ['{', '}', '(', ')', '[', ';', '$'];
/// `Ng1xf3=Q+` with room to spare.
const LONGEST_MOVE_CHARS: usize = 12;
/// The results of forfeits. The first three are also a castling move and two glyphs.
const FORFEITS: [&str; 10] = ["0-0", "+/-", "-/+", "-/-", "1/2-0", "0-1/2", "+:-", "-:+", "-:-", "0:0"];
const AMBIGUOUS_FORFEITS: usize = 3;

/// Glyphs and their numbers in the PGN standard.
const GLYPHS: [(&str, u8); 31] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("‼", 3),
    ("??", 4),
    ("⁇", 4),
    ("!?", 5),
    ("⁉", 5),
    ("?!", 6),
    ("⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("+=", 14),
    ("+/=", 14),
    ("⩱", 15),
    ("=+", 15),
    ("=/+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("⨀", 22),
    ("↑", 36),
    ("→", 40),
    ("=/∞", 44),
    ("⇆", 132),
    ("N", 146),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(MoveNumber),
    /// A mark that adds nothing, such as `e.p.`.
    Filler,
    Glyph(u8),
    Move(&'a str),
    Result(GameResult),
}

impl Token<'_> {
    /// `1.`, which may start a game that has no tags.
    pub const FIRST_NUMBER: Self = Self::Number(MoveNumber { number: Some(1), is_blacks: false });
}

/// The token at the start of a text that is not empty, and the rest.
pub(super) fn next(text: &str) -> (Token<'_>, &str) {
    if let Some((result, rest)) = result(text) {
        return (Token::Result(result), rest);
    }
    if let Some((number, rest)) = MoveNumber::at_start_of(text) {
        return (Token::Number(number), rest);
    }
    if let Some(digits) = text.strip_prefix('$') {
        let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
        return (digits[..digits.len() - rest.len()].parse().map_or(Token::Filler, Token::Glyph), rest);
    }
    let (word, rest) = text.split_at(word_end(text));
    if word.starts_with(char::is_alphanumeric) || word.starts_with(is_figurine) {
        return move_token(text, word, rest);
    }
    let plain = word.replace(DASHES, "-");
    match GLYPHS.iter().find(|(glyph, _)| *glyph == plain) {
        Some(&(_, number)) => (Token::Glyph(number), rest),
        None if plain == "--" || word.contains(char::is_alphanumeric) => (Token::Move(word), rest),
        None => (Token::Filler, rest),
    }
}

fn move_token<'a>(text: &'a str, word: &'a str, rest: &'a str) -> (Token<'a>, &'a str) {
    if let Some(&(_, number)) = GLYPHS.iter().find(|(glyph, _)| *glyph == word) {
        return (Token::Glyph(number), rest);
    }
    if let Some(after) = ["e.p.", "e.p", "ep"].iter().find_map(|mark| word.strip_prefix(mark))
        && !after.contains(char::is_alphanumeric)
    {
        return (Token::Filler, &text[word.len() - after.len()..]);
    }
    let core =
        word.trim_end_matches(|letter: char| !(letter.is_alphanumeric() || is_figurine(letter) || letter == ')'));
    let suffix = &word[core.len()..];
    let after_checks = suffix.trim_start_matches(['+', '#', '.', ',']);
    // The plus of `Nf3+-` belongs to the glyph.
    let is_glyph = suffix.starts_with('+') && !suffix.starts_with("++") && after_checks.starts_with(['-', '=', '/']);
    let end = if is_glyph { core.len() } else { word.len() - after_checks.len() };
    (Token::Move(text[..end].trim_end_matches(',')), &text[end..])
}

fn word_end(text: &str) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((index, letter)) = letters.next() {
        let is_promotion =
            matches!(text.as_bytes()[index - 1..], [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..]);
        if is_promotion {
            letters.nth(1);
        } else if letter.is_whitespace() || BRACKETS.contains(&letter) || letter == '*' {
            return index;
        }
    }
    text.len()
}

/// The forfeit that a word can be.
pub(super) fn forfeit(word: &str) -> Option<GameResult> {
    let plain = word.replace(DASHES, "-").replace('½', "1/2");
    FORFEITS.into_iter().find(|&score| score == plain).map(GameResult::Forfeit)
}

/// The result at the start of a text, and the rest.
pub(super) fn result(text: &str) -> Option<(GameResult, &str)> {
    const SCORES: [(&str, &str, GameResult); 5] = [
        ("1/2", "1/2", GameResult::Draw),
        ("½", "½", GameResult::Draw),
        ("0.5", "0.5", GameResult::Draw),
        ("1", "0", GameResult::WhiteWins),
        ("0", "1", GameResult::BlackWins),
    ];
    if let Some(rest) = text.strip_prefix('*') {
        return Some((GameResult::Unfinished, rest));
    }
    if text.starts_with(|letter| matches!(letter, '0' | '1' | '½' | '+') || DASHES.contains(&letter)) {
        let (word, rest) = text.split_at(word_end(text));
        let is_ambiguous = |forfeit: &GameResult| FORFEITS[..AMBIGUOUS_FORFEITS].contains(&forfeit.as_str());
        if let Some(forfeit) = forfeit(word).filter(|forfeit| !is_ambiguous(forfeit)) {
            return Some((forfeit, rest));
        }
    }
    let both = SCORES.iter().find_map(|&(white, black, result)| {
        let rest = text.strip_prefix(white)?.trim_start_matches(' ');
        let rest = rest.strip_prefix(DASHES).or_else(|| rest.strip_prefix(':'))?;
        Some((result, rest.trim_start_matches(' ').strip_prefix(black)?))
    });
    both.or_else(|| Some((GameResult::Draw, text.strip_prefix("1/2").or_else(|| text.strip_prefix('½'))?)))
        .filter(|(_, rest)| !rest.starts_with(|letter: char| letter.is_alphanumeric() || DASHES.contains(&letter)))
}

/// Whether a line outside any game begins with a move, in whatever language, and so starts a game.
pub(super) fn begins_with_move(line: &str) -> bool {
    let text = MoveNumber::at_start_of(line).map_or(line, |(_, rest)| rest);
    !text.is_empty() && matches!(next(text).0, Token::Move(word) if looks_like_move(word))
}

/// Moves that run from inside a line of text to its end, or to a comment or variation.
pub(super) struct Run {
    pub start: usize,
    pub is_numbered: bool,
    pub has_result: bool,
}

pub(super) fn closing_run(line: &str) -> Option<Run> {
    let (mut run, mut has_move, mut rest) = (None, false, line.trim_start());
    while !(rest.is_empty() || (has_move && rest.starts_with(['{', '(']))) {
        let (start, (token, after)) = (line.len() - rest.len(), next(rest));
        match token {
            Token::Move(word) if !looks_like_move(word) => (run, has_move) = (None, false),
            Token::Move(_) => {
                run.get_or_insert(Run { start, is_numbered: false, has_result: false });
                has_move = true;
            }
            Token::Number(_) if !has_move => run = Some(Run { start, is_numbered: true, has_result: false }),
            Token::Result(_) if has_move => return run.map(|run| Run { has_result: true, ..run }),
            _ => {}
        }
        rest = after.trim_start();
    }
    run.filter(|_| has_move)
}

fn looks_like_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'1'..=b'8']);
    let is_move_letter = |letter: char| "abcdefgh12345678xX:=+#()QRBNqrn".contains(letter) || DASHES.contains(&letter);
    let is_castling = word.starts_with(['O', 'o', '0'])
        && word[1..].starts_with(DASHES)
        && word.chars().all(|letter| "Oo0+#".contains(letter) || DASHES.contains(&letter));
    is_castling
        || (word.chars().count() <= LONGEST_MOVE_CHARS
            && word.as_bytes().windows(2).any(is_square)
            && word.chars().skip(1).all(is_move_letter))
}

fn is_figurine(letter: char) -> bool {
    ('♔'..='♟').contains(&letter)
}
