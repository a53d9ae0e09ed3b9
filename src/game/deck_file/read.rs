//! From the text of a deck file to its deck.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::{DECK_FORMAT, DeckError, FORMAT_OF_OWN_CARDS, MAX_DECK_BYTES};
use crate::cards::own::{Definition, DefinitionError, MAX_NAME_CHARS, MAX_PHRASE_CHARS, tidy};
use crate::cards::{CardId, CardSet, Level, OwnCards};
use crate::formats::text::{self, excerpt, one_line};
use crate::game::Deck;
use crate::game::deck::letters;

/// Read first and alone, since a later format may have keys that this one refuses.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<toml::Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeckFile {
    format: u32,
    name: Option<Spanned<String>>,
    built_in: Option<Spanned<Level>>,
    #[serde(default)]
    cards: Vec<Spanned<String>>,
    #[serde(default)]
    card: Vec<Definition>,
}

/// Where the values of each `[[card]]` stand. It is read only to report a fault.
#[derive(Deserialize)]
struct Places {
    card: Vec<BTreeMap<String, Spanned<toml::Value>>>,
}

/// The text being read, to turn places in it into lines.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn error(&self, span: Option<Range<usize>>, message: impl fmt::Display) -> DeckError {
        let line = span.map(|span| self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
        DeckError { path: None, line, message: one_line(&message.to_string()).into_owned() }
    }

    /// Where a key of a `[[card]]` stands, or its id if it has no such key.
    fn span(&self, entry: usize, key: &str) -> Option<Range<usize>> {
        let places = self.parse::<Places>().ok()?.card.swap_remove(entry);
        places.get(key).or(places.get("id")).map(Spanned::span)
    }

    fn entry_error(&self, entry: usize, key: &str, message: impl fmt::Display) -> DeckError {
        self.error(self.span(entry, key), message)
    }

    /// In a text of several lines, the fault's own line is named.
    fn definition_error(&self, entries: &[Definition], fault: &DefinitionError) -> DeckError {
        let mut same_id = (0..entries.len()).filter(|&entry| entries[entry].id == fault.id);
        let entry = if fault.key == "id" { same_id.next_back() } else { same_id.next() };
        let span = entry.and_then(|entry| self.span(entry, fault.key));
        let written = span.clone().map_or("", |span| &self.0[span]);
        let opens_alone = written.lines().next().is_some_and(|first| matches!(first.trim(), "'''" | "\"\"\""));
        let further = (fault.line - 1 + usize::from(opens_alone)).min(written.matches('\n').count());
        let error = self.error(span, fault);
        DeckError { line: error.line.map(|line| line + further), ..error }
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, DeckError> {
        toml::from_str(self.0).map_err(|error| self.error(error.span(), error.message().trim()))
    }

    fn check_version(&self) -> Result<(), DeckError> {
        let Some(format) = self.parse::<Version>()?.format else {
            let message = "the first line should be `format = 1`, or `format = 2` for cards of your own";
            return Err(self.error(Some(0..0), message));
        };
        let Some(number) = format.get_ref().as_integer() else {
            return Err(self
                .error(Some(format.span()), format!("write the format as a plain number: `format = {DECK_FORMAT}`")));
        };
        if (1..=DECK_FORMAT.into()).contains(&number) {
            return Ok(());
        }
        let message = format!("this is deck format {number}, and this version reads up to format {DECK_FORMAT}");
        Err(self.error(Some(format.span()), message))
    }

    fn check_keys_of_format_1(&self, file: &DeckFile) -> Result<(), DeckError> {
        let too_new = |key: &str| format!("`{key}` needs `format = {FORMAT_OF_OWN_CARDS}` at the top of the file");
        let mut entries = file.card.iter().enumerate();
        match (&file.built_in, entries.find_map(|(entry, card)| Some((entry, card.defining_keys().next()?.0)))) {
            (Some(level), _) => Err(self.error(Some(level.span()), too_new("built_in"))),
            (_, Some((entry, key))) => Err(self.entry_error(entry, &key, too_new(&key))),
            _ => Ok(()),
        }
    }
}

/// An entry that gives more than words to an id that no built-in card has.
fn is_own(entry: &Definition) -> bool {
    entry.defining_keys().next().is_some() && CardId::from_id(&entry.id.to_lowercase()).is_none()
}

impl Deck {
    pub fn parse(text: &str) -> Result<Self, DeckError> {
        if text.len() > MAX_DECK_BYTES {
            return Err(Source(text).error(None, text::TextError::TooLarge(MAX_DECK_BYTES)));
        }
        // Pasted text has not come through the reader of files.
        let text = text::with_plain_spaces(text.to_owned());
        let source = Source(&text);
        source.check_version()?;
        let file: DeckFile = source.parse()?;
        if file.format < FORMAT_OF_OWN_CARDS {
            source.check_keys_of_format_1(&file)?;
        }
        let definitions: Vec<Definition> = file.card.iter().filter(|entry| is_own(entry)).cloned().collect();
        let own = OwnCards::new(&definitions).map_err(|fault| source.definition_error(&file.card, &fault))?;
        let mut deck = Self { own, ..Self::of(CardSet::EMPTY) };
        let title = |name: &Spanned<String>| {
            tidy(name.get_ref(), MAX_NAME_CHARS).map_err(|fault| source.error(Some(name.span()), fault))
        };
        deck.title = file.name.as_ref().map(title).transpose()?;
        for id in &file.cards {
            let card = deck.first_mention(id.get_ref(), deck.cards);
            deck.cards.insert(card.map_err(|fault| source.error(Some(id.span()), fault))?);
        }
        if let Some(level) = &file.built_in {
            deck.cards |= Self::full().limited_to(*level.get_ref()).cards;
        }
        deck.read_entries(&file, &source)?;
        if deck.cards.is_empty() {
            return Err(source.error(None, "it has no cards; list them as `cards = [\"fork\", \"skewer\"]`"));
        }
        Ok(deck)
    }

    fn first_mention(&self, id: &str, seen: CardSet) -> Result<CardId, String> {
        let card = self.own.by_id(id).map_or_else(|| CardId::parse(id), Ok).map_err(|error| error.to_string())?;
        if seen.contains(card) { Err(format!("{card} is listed twice")) } else { Ok(card) }
    }

    fn read_entries(&mut self, file: &DeckFile, source: &Source<'_>) -> Result<(), DeckError> {
        let mut described = Vec::new();
        let mut seen = CardSet::EMPTY;
        for (entry, written) in file.card.iter().enumerate() {
            let card = self.first_mention(&written.id, seen).map_err(|fault| {
                let may_be_new = written.name.is_some() && CardId::parse(&written.id).is_err();
                let advice = ". A card of your own needs `format = 2`, and name, level, phrase and definition";
                source.entry_error(entry, "id", if may_be_new { fault.replace('?', "") + advice } else { fault })
            })?;
            seen.insert(card);
            described.push(card);
            if !card.is_own() {
                self.reword(card, written).map_err(|(key, fault)| source.entry_error(entry, &key, fault))?;
            }
        }
        self.cards |= seen;
        self.check_names(&described).map_err(|(entry, fault)| source.entry_error(entry, "name", fault))
    }

    /// A built-in card may be written out in full, as `--definitions` does, but only its name and phrase may differ.
    fn reword(&mut self, card: CardId, entry: &Definition) -> Result<(), (String, String)> {
        let usual = Definition::of(card);
        let is_in_full = entry.defining_keys().next().is_some();
        if let Some((key, _)) = entry.defining_keys().find(|given| usual.defining_keys().all(|known| known != *given)) {
            let fault = format!("{card} is built in, so its {key} cannot be changed; give your card a new id");
            return Err((key, fault));
        }
        let words = [
            ("name", &entry.name, &usual.name, MAX_NAME_CHARS, &mut self.names),
            ("phrase", &entry.phrase, &usual.phrase, MAX_PHRASE_CHARS, &mut self.phrases),
        ];
        for (key, given, usual, most_chars, kept) in words {
            if let Some(text) = given.as_ref().filter(|_| !is_in_full || given != usual) {
                kept.insert(card, tidy(text, most_chars).map_err(|fault| (key.to_owned(), fault))?);
            }
        }
        Ok(())
    }

    /// A name that the file gives must mean one card. A built-in card may still take the usual name of another.
    fn check_names(&self, described: &[CardId]) -> Result<(), (usize, String)> {
        let key = |name: &str| Some(letters(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.to_owned());
        let is_named = |card: &CardId| card.is_own() || self.names.contains_key(card);
        let usual: BTreeMap<String, CardId> =
            self.cards.iter().filter(|card| !is_named(card)).map(|card| (key(&card.name()), card)).collect();
        let mut given = BTreeMap::new();
        for (entry, &card) in described.iter().enumerate().filter(|(_, card)| is_named(card)) {
            let name = self.name(card);
            let built_in = usual.get(&key(&name)).copied().filter(|_| card.is_own());
            if let Some(other) = given.insert(key(&name), card).or(built_in) {
                return Err((entry, format!("{other} is called \"{}\" too", excerpt(&name))));
            }
        }
        Ok(())
    }
}
