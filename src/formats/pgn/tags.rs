//! A game's tag pairs.

/// Tags in the order in which they were set. Names are matched in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index(name).map(|index| self.0[index].1.as_str())
    }

    /// Replaces the tag where it stands, or adds it at the end.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.index(name) {
            Some(index) => self.0[index].1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.index(name).map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}

/// A tag read from the start of a text.
pub(super) struct TagPair<'a> {
    pub name: &'a str,
    pub value: String,
    pub rest: &'a str,
}

/// Reads `[Name "value"]`, also with quotes in the value that were not escaped, or with typographic quotes.
pub(super) fn parse(text: &str) -> Option<TagPair<'_>> {
    let inner = text.strip_prefix('[')?.trim_start();
    let name_end = inner.find(|letter: char| !is_name_letter(letter)).filter(|&end| end > 0)?;
    let (name, after_name) = inner.split_at(name_end);
    let quoted = after_name.trim_start().strip_prefix(['"', '“', '„', '”'])?;
    // A value such as C:\ ends in what looks like an escaped quote.
    let to_line_end = || read_value(quoted, false).filter(|(_, rest)| rest.trim().is_empty());
    let (value, rest) = read_value(quoted, true).or_else(to_line_end)?;
    Some(TagPair { name, value, rest })
}

/// Where a tag begins in the middle of a line, as the first one of a file does that was joined to a cut-off file.
pub(super) fn joined_at(line: &str) -> Option<usize> {
    const MOST_TRIED: usize = 4;
    let is_whole = |tag: TagPair| tag.rest.trim().is_empty() || tag.rest.trim_start().starts_with('[');
    let mut starts = line.match_indices('[').map(|(at, _)| at).filter(|&at| at > 0).take(MOST_TRIED);
    // A value can hold typographic quotes, which are not escaped when it is written.
    let has_plain_quote = |at: usize| line[at + 1..].trim_start_matches(is_name_letter).trim_start().starts_with('"');
    starts.find(|&at| has_plain_quote(at) && parse(&line[at..]).is_some_and(is_whole))
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

fn read_value(quoted: &str, with_escapes: bool) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut letters = quoted.chars();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        if with_escapes && letter == '\\' && rest.starts_with(['"', '\\']) {
            value.extend(letters.next());
            continue;
        }
        let closes = letter == '"' || (!with_escapes && matches!(letter, '“' | '”'));
        if closes && let Some(rest) = rest.trim_start().strip_prefix(']') {
            return Some((value, rest));
        }
        value.push(letter);
    }
    None
}
