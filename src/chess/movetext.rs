//! Tells the moves in a text from the numbers, signs and results around them.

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
    let is_null_move = matches!(rest, "--" | "0000");
    let is_bare = after_digits.is_empty() || rest.chars().all(is_mark);
    let is_en_passant = matches!(rest.trim_end_matches(is_mark), "e.p." | "e.p" | "ep" | "(ep)");
    if (is_bare && !is_null_move) || is_code || is_en_passant { Word::Decoration } else { Word::Step(rest) }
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
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}');
    words.filter_map(|word| if let Word::Step(step) = classify(word) { Some(step) } else { None })
}
