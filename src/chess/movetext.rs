//! Tells the moves in a text from the numbers, signs and results around them.

use super::Position;
use super::san::MoveError;

/// Every dash that people type or a word processor makes.
pub const DASHES: [char; 8] = ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}'];

/// The characters of move and position marks such as `!?`, `±` and `+/=`.
const MARKS: &str = "!?+=/#±∓⩲⩱∞□‼⁇⁉⁈†‡~";

/// What a word between spaces is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    /// What should be a move or a return, without its move number.
    Step(&'a str),
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, in that spelling.
    Result(&'static str),
    /// A move number, a mark, a `$` code or `e.p.`
    Decoration,
}

pub(super) fn is_mark(c: char) -> bool {
    MARKS.contains(c) || DASHES.contains(&c)
}

pub fn classify(word: &str) -> Word<'_> {
    if let Some(result) = result(word) {
        return Word::Result(result);
    }
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.starts_with(['.', '…']);
    let rest = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
    let is_code = rest.strip_prefix('$').is_some_and(|code| code.bytes().all(|b| b.is_ascii_digit()));
    // Null moves look like a mark or a number, but skipping one would hand the next move to the wrong side.
    let is_bare = after_digits.is_empty() || rest.chars().all(is_mark);
    let is_en_passant = matches!(rest.trim_end_matches(is_mark), "e.p." | "e.p" | "ep" | "(ep)");
    if (is_bare && !is_null_move(rest)) || is_code || is_en_passant { Word::Decoration } else { Word::Step(rest) }
}

fn result(word: &str) -> Option<&'static str> {
    match word.split_once(|c| c == ':' || DASHES.contains(&c)) {
        Some(("1", "0")) => Some("1-0"),
        Some(("0", "1")) => Some("0-1"),
        Some(("1/2", "1/2") | ("½", "½") | ("0.5", "0.5")) => Some("1/2-1/2"),
        _ => (word == "*").then_some("*"),
    }
}

/// The moves and returns of a text, which may have spaces or commas between them.
pub fn steps(text: &str) -> impl Iterator<Item = &str> {
    numbered_steps(text).map(|(_, step)| step)
}

/// Each with the move number that stands before it.
pub(super) fn numbered_steps(text: &str) -> impl Iterator<Item = (MoveNumber, &str)> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}');
    let mut number = MoveNumber::default();
    words.filter_map(move |word| {
        let kind = classify(word);
        if let Some((next, _)) = MoveNumber::at_start_of(word).filter(|_| !matches!(kind, Word::Result(_))) {
            number = number.then(next);
        }
        if let Word::Step(step) = kind { Some((std::mem::take(&mut number), step)) } else { None }
    })
}

/// Whether this is how one of the usual programs writes a turn without a move.
pub fn is_null_move(word: &str) -> bool {
    matches!(word, "Z0" | "0000" | "@@@@") || (word.chars().count() == 2 && word.chars().all(|c| DASHES.contains(&c)))
}

/// What stands before a move: `12.`, `12...`, `...` or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveNumber {
    pub number: Option<u32>,
    /// It has the dots that stand for White's move.
    pub is_blacks: bool,
}

impl MoveNumber {
    /// The number at the start of a text, and the rest.
    pub fn at_start_of(text: &str) -> Option<(Self, &str)> {
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - after_digits.len()];
        let rest = after_digits.trim_start_matches(['.', '…', ' ']);
        let marks = &after_digits[..after_digits.len() - rest.len()];
        let is_number = !marks.is_empty() || (!digits.is_empty() && rest.is_empty());
        let is_blacks = marks.contains('…') || marks.matches('.').count() > 1;
        (is_number && !is_null_move(digits)).then_some((Self { number: digits.parse().ok(), is_blacks }, rest))
    }

    /// What two in a row say, as in `1. ...`.
    pub fn then(self, next: Self) -> Self {
        Self { number: next.number.or(self.number), ..next }
    }
}

/// Follows the numbers of a line, so that a move that is left out cannot hand the next one to the wrong side.
#[derive(Default)]
pub struct Numbering {
    /// The last written number, less that of the board. Studies and fragments count from where they like.
    offset: Option<i64>,
}

impl Numbering {
    /// Refuses a move that is written as the other side's. False if its number does not follow the last one.
    pub fn check(&mut self, written: MoveNumber, text: &str, position: &Position) -> Result<bool, MoveError> {
        let offset = written.number.map(|number| i64::from(number) - i64::from(position.fullmoves()));
        let follows = offset.zip(self.offset).is_none_or(|(now, before)| now == before);
        self.offset = offset.or(self.offset);
        // Puzzles often open with `1.` for Black, so that alone proves nothing.
        let is_other_sides = position.turn().pick(written.is_blacks, !written.is_blacks && !follows);
        if is_other_sides {
            return Err(MoveError::OtherSide { text: text.to_owned(), side: !position.turn() });
        }
        Ok(follows)
    }
}
