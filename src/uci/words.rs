//! Cutting a line at its keywords.

/// The first word, and what follows it without the space between.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The text before the first keyword, and each keyword with the text that runs from it to the next.
/// Keywords ignore case, and the spaces inside a text are kept.
pub(super) fn clauses<'a>(text: &'a str, keywords: &[&'static str]) -> (&'a str, Vec<(&'static str, &'a str)>) {
    let text = text.trim();
    let mut starts = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if let Some(&keyword) = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)) {
            starts.push((keyword, text.len() - rest.len()));
        }
        rest = after;
    }
    let mut ends = starts.iter().map(|&(_, start)| start).chain([text.len()]);
    let head = text[..ends.next().unwrap_or(0)].trim();
    let found = starts.iter().zip(ends).map(|(&(word, start), end)| (word, text[start + word.len()..end].trim()));
    (head, found.collect())
}
