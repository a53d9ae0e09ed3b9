//! Reads a pattern's text by the grammar, and says where it is wrong.

use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pairs;
use pest::{Parser, Position};

use super::limits::{MOST_BRACKETS, MOST_BYTES, MOST_NESTING};
use crate::cards::words;

#[derive(pest_derive::Parser)]
#[grammar = "cards/pattern/grammar.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

const KEYWORDS: &str = "among and asked at because by each else exactly files gives if in least let mark mate most my \
                        no not on or otherwise prefer ranks some their then unclear where";

/// What is wrong with a pattern. Line and column count from 1, within the pattern's own text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct PatternError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl PatternError {
    pub(super) fn at(pair: &Pair, message: impl Into<String>) -> Self {
        Self::at_byte(pair.get_input(), pair.as_span().start(), message)
    }

    pub(super) fn at_byte(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let (line, column) = Position::new(text, offset).map_or((1, 1), |position| position.line_col());
        Self { line, column, message: message.into() }
    }

    /// Says that the pair's text is no known `what`, and names the nearest that is.
    pub(super) fn unknown<'a>(pair: &Pair, what: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let word = pair.as_str().trim();
        let hint = nearest(word, known).map(|(_, near)| format!("; the nearest is `{near}`"));
        Self::at(pair, format!("`{word}` is no known {what}{}", hint.unwrap_or_default()))
    }
}

pub(super) fn keywords<'a>() -> impl Iterator<Item = &'a str> {
    KEYWORDS.split_whitespace()
}

fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<(usize, &'a str)> {
    let word = word.to_lowercase();
    known.map(|other| (strsim::damerau_levenshtein(&word, other), other)).min_by_key(|(slips, _)| *slips)
}

/// The steps of a pattern.
pub(super) fn read(text: &str) -> Result<Pairs<'_, Rule>, PatternError> {
    check_bulk(text)?;
    Grammar::parse(Rule::pattern, text).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let ErrorVariant::ParsingError { positives, .. } = error.variant else {
            return PatternError::at_byte(text, offset, error.variant.message());
        };
        misspelt_keyword(text, offset).unwrap_or_else(|| unexpected(text, offset, &positives))
    })
}

/// The parser recurses at each bracket, so these limits come first.
fn check_bulk(text: &str) -> Result<(), PatternError> {
    let (mut open, mut brackets) = (0_usize, 0);
    for (offset, letter) in text.char_indices() {
        brackets += usize::from(letter == '(');
        open = (open + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        let fault = if offset + letter.len_utf8() > MOST_BYTES {
            format!("a pattern may be {MOST_BYTES} bytes long, and this one is {}", text.len())
        } else if open > MOST_NESTING {
            format!("brackets may be nested {MOST_NESTING} deep at most")
        } else if brackets > MOST_BRACKETS {
            format!("a pattern may have {MOST_BRACKETS} pairs of brackets at most")
        } else if letter.is_control() && !matches!(letter, '\n' | '\r' | '\t') {
            format!("the control character {} has no place in a pattern", letter.escape_unicode())
        } else {
            continue;
        };
        return Err(PatternError::at_byte(text, offset, fault));
    }
    Ok(())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-'
}

/// A misspelt keyword passes for a name, so the parser may stop only at the word after it.
fn misspelt_keyword(text: &str, offset: usize) -> Option<PatternError> {
    let before = text[..offset].trim_end_matches(' ').trim_end_matches(is_in_word).len();
    [before, offset].into_iter().find_map(|start| {
        let word = text[start..].split(|letter| !is_in_word(letter)).next()?;
        let (slips, keyword) = nearest(word, keywords())?;
        let is_named = ["each", "let", "some"].iter().any(|step| text.contains(&format!("{step} {word} ")));
        let is_slip = word != keyword && slips <= word.len() / 3 && !is_named && super::Word::named(word).is_none();
        is_slip
            .then(|| PatternError::at_byte(text, start, format!("`{word}` is no keyword; the nearest is `{keyword}`")))
    })
}

fn unexpected(text: &str, offset: usize, rules: &[Rule]) -> PatternError {
    let rest = text[offset..].lines().next().unwrap_or_default();
    let found = rest.split_whitespace().next().map_or("the end of the line".to_owned(), |word| format!("`{word}`"));
    let mut expected: Vec<_> = rules.iter().filter_map(|&rule| describe(rule)).collect();
    expected.sort_unstable();
    expected.dedup();
    if expected.is_empty() {
        expected.push("a word, a square or a number");
    }
    PatternError::at_byte(text, offset, format!("expected {}, but found {found}", words::join(&expected, "or")))
}

fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::EOI => "the end of the step",
        Rule::name => "a name that is no keyword or square",
        Rule::number => "a number below 1000",
        Rule::saying | Rule::sentence => "a sentence in double quotes",
        Rule::QUOTE => "a closing quote",
        Rule::form => "a form such as `men`",
        Rule::sign | Rule::relation => "an operator",
        Rule::IN => "`in`",
        Rule::AMONG => "`among`",
        Rule::THEN => "`then`",
        Rule::ELSE => "`else`",
        Rule::WHERE => "`where`",
        Rule::gives => "`gives`",
        Rule::IS => "`=`",
        Rule::CLOSE => "`)`",
        Rule::BRACE => "`}`",
        _ => return None,
    })
}

/// The parts of a pair, without its keywords and signs.
pub(super) fn parts<'a>(pair: &Pair<'a>) -> Vec<Pair<'a>> {
    use Rule::{
        AMONG, AND, BECAUSE, BRACE, BY, CLOSE, COMMA, EACH, ELSE, IF, IN, IS, LET, MARK, MATE, ON, OR, OTHERWISE,
        PREFER, QUOTE, SOME, THEN, WHERE,
    };
    const MUTE: [Rule; 23] = [
        AMONG, AND, BECAUSE, BRACE, BY, CLOSE, COMMA, EACH, ELSE, IF, IN, IS, LET, MARK, MATE, ON, OR, OTHERWISE,
        PREFER, QUOTE, SOME, THEN, WHERE,
    ];
    pair.clone().into_inner().filter(|part| !MUTE.contains(&part.as_rule())).collect()
}
