//! Deck files: TOML that picks the cards, and may give each its own name and phrase.

use std::fmt::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::Deck;
use super::deck::letters;
use crate::cards::{CardId, CardSet};
use crate::formats::text::{self, excerpt, one_line};

/// The version of deck files that is written, and the highest that is read.
pub const DECK_FORMAT: u32 = 1;
pub const MAX_DECK_BYTES: usize = 1 << 20;
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_PHRASE_CHARS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DeckError {
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for DeckError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(formatter, "deck file {}", path.display())?,
            None => formatter.write_str("deck file")?,
        }
        if let Some(line) = self.line {
            write!(formatter, ", line {line}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}

/// Read first and alone, since a later format may have keys that this one refuses.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<toml::Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeckFile {
    #[serde(rename = "format")]
    _format: u32,
    name: Option<Spanned<String>>,
    #[serde(default)]
    cards: Vec<Spanned<String>>,
    #[serde(default)]
    card: Vec<CardEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardEntry {
    id: Spanned<String>,
    name: Option<Spanned<String>>,
    phrase: Option<Spanned<String>>,
}

/// The text being read, to turn places in it into lines.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn error(&self, span: Option<Range<usize>>, message: impl fmt::Display) -> DeckError {
        let line = span.map(|span| self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
        DeckError { path: None, line, message: one_line(&message.to_string()).into_owned() }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, DeckError> {
        toml::from_str(self.0).map_err(|error| self.error(error.span(), error.message().trim()))
    }

    fn check_version(&self) -> Result<(), DeckError> {
        let Some(format) = self.parse::<Version>()?.format else {
            return Err(self.error(Some(0..0), format!("the first line should be `format = {DECK_FORMAT}`")));
        };
        let Some(number) = format.get_ref().as_integer() else {
            return Err(self
                .error(Some(format.span()), format!("write the format as a plain number: `format = {DECK_FORMAT}`")));
        };
        if (1..=DECK_FORMAT.into()).contains(&number) {
            return Ok(());
        }
        let message = format!("this is deck format {number}, and this version reads format {DECK_FORMAT}");
        Err(self.error(Some(format.span()), message))
    }

    /// Reads a card's id, and adds it to those seen so far.
    fn new_card(&self, id: &Spanned<String>, seen: &mut CardSet) -> Result<CardId, DeckError> {
        let card = CardId::parse(id.get_ref()).map_err(|error| self.error(Some(id.span()), error))?;
        if seen.insert(card) { Ok(card) } else { Err(self.error(Some(id.span()), format!("{card} is listed twice"))) }
    }

    /// A name or phrase, on one line.
    fn words(&self, text: &Spanned<String>, max_chars: usize) -> Result<String, DeckError> {
        let words = text.get_ref().split_whitespace().collect::<Vec<_>>().join(" ");
        let fault = if words.is_empty() {
            "the text is empty".to_owned()
        } else if words.chars().count() > max_chars {
            format!("the text is longer than the limit of {max_chars} characters")
        } else if words.contains(char::is_control) {
            "the text holds a control character".to_owned()
        } else {
            return Ok(words);
        };
        Err(self.error(Some(text.span()), fault))
    }
}

impl Deck {
    pub fn load(path: &Path) -> Result<Self, DeckError> {
        let unreadable = |message: String| DeckError { path: None, line: None, message };
        text::open(path)
            .map_err(|error| unreadable(error.cause.to_string()))
            .and_then(|file| text::read_to_string(file, MAX_DECK_BYTES).map_err(|error| unreadable(error.to_string())))
            .and_then(|text| Self::parse(&text))
            .map_err(|error| DeckError { path: Some(path.to_owned()), ..error })
    }

    pub fn parse(text: &str) -> Result<Self, DeckError> {
        let source = Source(text);
        if text.len() > MAX_DECK_BYTES {
            return Err(source.error(None, text::TextError::TooLarge(MAX_DECK_BYTES)));
        }
        source.check_version()?;
        let file: DeckFile = source.parse()?;
        let mut deck = Self::of(CardSet::EMPTY);
        deck.title = file.name.map(|name| source.words(&name, MAX_NAME_CHARS)).transpose()?;
        for id in &file.cards {
            source.new_card(id, &mut deck.cards)?;
        }
        let mut described = CardSet::EMPTY;
        for entry in &file.card {
            let card = source.new_card(&entry.id, &mut described)?;
            deck.describe(card, entry, &source)?;
        }
        if deck.cards.is_empty() {
            return Err(source.error(None, "it has no cards; list them as `cards = [\"fork\", \"skewer\"]`"));
        }
        Ok(deck)
    }

    fn describe(&mut self, card: CardId, entry: &CardEntry, source: &Source<'_>) -> Result<(), DeckError> {
        self.cards.insert(card);
        if let Some(spanned) = &entry.name {
            let name = source.words(spanned, MAX_NAME_CHARS)?;
            if let Some((other, _)) = self.names.iter().find(|(_, taken)| same_name(taken, &name)) {
                return Err(source.error(Some(spanned.span()), format!("{other} is called \"{}\" too", excerpt(&name))));
            }
            self.names.insert(card, name);
        }
        if let Some(phrase) = &entry.phrase {
            self.phrases.insert(card, source.words(phrase, MAX_PHRASE_CHARS)?);
        }
        Ok(())
    }

    /// A deck file that reads back as this deck. The usual names and phrases are in it as comments, to be edited.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# Delete the cards that you do not want. To give a card your own name or phrase, remove the # and edit it.\n\
             format = {DECK_FORMAT}\n"
        );
        push_key(&mut text, "name", self.title(), "My deck");
        for card in self.cards {
            let _ = write!(text, "\n[[card]]\nid = \"{card}\"\n");
            push_key(&mut text, "name", self.names.get(&card).map(String::as_str), &card.name());
            push_key(&mut text, "phrase", self.phrase(card), &card.text().phrase);
        }
        text
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one == other || (!letters(one).is_empty() && letters(one) == letters(other))
}

fn push_key(text: &mut String, key: &str, own: Option<&str>, usual: &str) {
    let mark = if own.is_some() { "" } else { "# " };
    let _ = writeln!(text, "{mark}{key} = {}", toml::Value::from(one_line(own.unwrap_or(usual)).as_ref()));
}
