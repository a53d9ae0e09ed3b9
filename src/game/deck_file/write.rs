//! From a deck to the text of its file.

use std::fmt::Write;

use super::FORMAT_OF_OWN_CARDS;
use crate::cards::CardId;
use crate::cards::own::Definition;
use crate::formats::text::one_line;
use crate::game::Deck;

impl Deck {
    /// A deck file that reads back as this deck. The usual names and phrases are in it as comments, to be edited.
    pub fn to_toml(&self) -> String {
        let advice =
            "Delete the cards that you do not want. To give a card your own name or phrase, remove the # and edit it.";
        self.write(advice, if self.own.is_empty() { 1 } else { FORMAT_OF_OWN_CARDS }, CardId::is_own)
    }

    /// The same with every card in full.
    pub fn to_definitions(&self) -> String {
        let advice = "To make a card of your own from one of these, give it a new id and name, and edit the rest.";
        self.write(advice, FORMAT_OF_OWN_CARDS, |_| true)
    }

    fn write(&self, advice: &str, format: u32, in_full: fn(CardId) -> bool) -> String {
        let mut text = format!("# {advice}\nformat = {format}\n");
        push_key(&mut text, "name", self.title(), "My deck");
        for card in self.cards {
            text += "\n[[card]]\n";
            if in_full(card) {
                let mut definition = Definition { name: Some(self.name(card).into_owned()), ..Definition::of(card) };
                definition.phrase = self.phrase(card).map(str::to_owned).or(definition.phrase);
                text += &toml::to_string(&definition).expect("a definition is a table");
            } else {
                let _ = writeln!(text, "id = \"{card}\"");
                push_key(&mut text, "name", self.names.get(&card).map(String::as_str), &card.name());
                push_key(&mut text, "phrase", self.phrase(card), &card.text().phrase);
            }
        }
        text
    }
}

fn push_key(text: &mut String, key: &str, own: Option<&str>, usual: &str) {
    let mark = if own.is_some() { "" } else { "# " };
    let _ = writeln!(text, "{mark}{key} = {}", toml::Value::from(one_line(own.unwrap_or(usual)).as_ref()));
}
