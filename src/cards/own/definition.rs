//! A card as a user writes it, in a deck file or a record.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::cards::catalogue::StatedNeeds;
use crate::cards::{CardId, CardText, Kind, Level, Pattern};
use crate::formats::positions;
use crate::formats::text::{excerpt, is_command, with_plain_spaces};

pub const MAX_ID_CHARS: usize = 80;
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_PHRASE_CHARS: usize = 500;
/// For a definition, and the other texts that explain a card.
pub const MAX_PROSE_CHARS: usize = 2000;
pub const MAX_ALIASES: usize = 20;

/// One `[[card]]`. [`CardText`] explains the keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub neutral: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrase: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub say: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near_miss: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

/// What is wrong with one key of one definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("card {}, {key}: {message}", excerpt(id))]
pub struct DefinitionError {
    pub id: String,
    pub key: &'static str,
    /// Within the key's text, from 1.
    pub line: usize,
    pub message: String,
}

impl Definition {
    /// Any card in full.
    pub fn of(card: CardId) -> Self {
        let text = CardText::clone(&card.text());
        let given = |words: String| Some(words).filter(|words| !words.is_empty());
        Self {
            id: text.id,
            name: Some(text.name),
            level: Some(text.level),
            kind: Some(text.kind).filter(|&kind| kind != Kind::Is && text.pattern.is_none()),
            neutral: text.neutral.then_some(true),
            aliases: Some(text.aliases).filter(|aliases| !aliases.is_empty()),
            phrase: Some(text.phrase),
            say: given(text.say),
            plain: Some(text.plain).filter(|plain| *plain != text.definition),
            definition: Some(text.definition),
            why: given(text.why),
            example: given(text.example),
            near_miss: given(text.near_miss),
            pattern: text.pattern,
        }
    }

    /// The keys that it gives besides `id`, `name` and `phrase`, which are all that a built-in card can take.
    pub fn defining_keys(&self) -> impl Iterator<Item = (String, toml::Value)> + use<> {
        let keys = toml::Table::try_from(self).expect("a definition is a table");
        keys.into_iter().filter(|(key, _)| !["id", "name", "phrase"].contains(&key.as_str()))
    }

    pub(super) fn fault(&self, key: &'static str, message: impl Display) -> DefinitionError {
        DefinitionError { id: self.id.clone(), key, line: 1, message: message.to_string() }
    }

    /// The card's text, with every limit checked, and its pattern.
    pub(super) fn read(&self) -> Result<(CardText, Option<Pattern>), DefinitionError> {
        let missing =
            |key| self.fault(key, "it is missing; a card of your own needs name, level, phrase and definition");
        let words = |key, text: &str, most| tidy(text, most).map_err(|fault| self.fault(key, fault));
        let required = |key, text: &Option<String>, most| words(key, text.as_ref().ok_or_else(|| missing(key))?, most);
        let optional = |key, text: &Option<String>, most| {
            text.as_ref().filter(|text| !text.is_empty()).map_or(Ok(String::new()), |text| words(key, text, most))
        };
        let position = |key, text: &Option<String>| {
            let line = optional(key, text, MAX_PROSE_CHARS)?;
            match positions::parse_line(&line) {
                Err(error) if !line.is_empty() => Err(self.fault(key, error)),
                _ => Ok(line),
            }
        };
        let aliases = self.aliases.as_deref().unwrap_or_default();
        if aliases.len() > MAX_ALIASES {
            return Err(self.fault("aliases", format_args!("there are more than the limit of {MAX_ALIASES}")));
        }
        self.check_id()?;
        let pattern = self.read_pattern()?;
        let definition = required("definition", &self.definition, MAX_PROSE_CHARS)?;
        let plain = optional("plain", &self.plain, MAX_PROSE_CHARS)?;
        let text = CardText {
            id: self.id.clone(),
            name: required("name", &self.name, MAX_NAME_CHARS)?,
            level: self.level.ok_or_else(|| missing("level"))?,
            kind: pattern.as_ref().map(Pattern::kind).or(self.kind).unwrap_or(Kind::Is),
            neutral: self.neutral.unwrap_or_default(),
            aliases: aliases.iter().map(|alias| words("aliases", alias, MAX_NAME_CHARS)).collect::<Result<_, _>>()?,
            cues: Vec::new(),
            phrase: required("phrase", &self.phrase, MAX_PHRASE_CHARS)?,
            say: optional("say", &self.say, MAX_PHRASE_CHARS)?,
            say_standing: None,
            plain: if plain.is_empty() { definition.clone() } else { plain },
            definition,
            why: optional("why", &self.why, MAX_PROSE_CHARS)?,
            example: position("example", &self.example)?,
            near_miss: position("near_miss", &self.near_miss)?,
            pattern: pattern.as_ref().map(|pattern| pattern.text().to_owned()),
            needs: StatedNeeds::default(),
        };
        Ok((text, pattern))
    }

    /// An id stands unquoted in lists, in PGN comments and on UCI lines.
    fn check_id(&self) -> Result<(), DefinitionError> {
        let fits = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        if self.id.chars().count() > MAX_ID_CHARS {
            Err(self.fault("id", format_args!("it is longer than the limit of {MAX_ID_CHARS} characters")))
        } else if self.id.starts_with(char::is_alphanumeric) && self.id.chars().all(fits) {
            Ok(())
        } else {
            Err(self.fault("id", "write it with letters, digits and hyphens, as in \"rim-knights\""))
        }
    }

    fn read_pattern(&self) -> Result<Option<Pattern>, DefinitionError> {
        let Some(text) = self.pattern.clone().map(with_plain_spaces) else { return Ok(None) };
        let on_line = |line, message: &dyn Display| DefinitionError { line, ..self.fault("pattern", message) };
        if let Some(index) = text.lines().position(|line| line.contains(|letter| is_command(letter) && letter != '\t'))
        {
            return Err(on_line(index + 1, &CONTROL_CHARACTER));
        }
        let pattern = Pattern::parse(&text).map_err(|error| on_line(error.line, &error))?;
        match self.kind {
            Some(kind) if kind != pattern.kind() => {
                Err(self.fault("kind", format_args!("the pattern makes it \"{}\"; leave the key out", pattern.kind())))
            }
            _ => Ok(Some(pattern)),
        }
    }
}

const CONTROL_CHARACTER: &str = "the text holds a control character";

/// A user's words on one line, or what is wrong with them.
pub fn tidy(text: &str, most_chars: usize) -> Result<String, String> {
    // Marks of direction come along unseen when text is pasted, and would turn what is printed after them.
    let text = with_plain_spaces(text.to_owned())
        .replace(|letter: char| is_command(letter) && !letter.is_control() && !letter.is_whitespace(), "");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.is_empty() {
        Err("the text is empty".to_owned())
    } else if words.chars().count() > most_chars {
        Err(format!("the text is longer than the limit of {most_chars} characters"))
    } else if words.contains(char::is_control) {
        Err(CONTROL_CHARACTER.to_owned())
    } else {
        Ok(words)
    }
}
