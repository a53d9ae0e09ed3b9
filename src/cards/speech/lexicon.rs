//! The everyday words of a spoken claim. Those of the cards themselves are in their entries.

use super::tokens::{Sense, Whose};
use crate::cards::names::stem;
use crate::chess::{Color, Role};

pub(super) const ARTICLES: [&str; 3] = ["a", "an", "the"];
/// Words that may be put in or left out.
pub(super) const FILLERS: [&str; 22] = [
    "a", "an", "the", "of", "on", "in", "to", "at", "by", "from", "with", "and", "or", "it", "this", "that", "these",
    "there", "we", "our", "safely", "still",
];
/// The helping verbs, each for all its forms.
pub(super) const VERBS: [&str; 3] = ["be", "have", "could"];
pub(super) const CONJUNCTIONS: [&str; 6] = ["and", "or", "but", "also", "plus", "while"];
pub(super) const NEGATIONS: [&str; 9] =
    ["not", "no", "never", "neither", "nor", "none", "nothing", "nobody", "without"];
/// They make a sentence one about a move.
pub(super) const MODALS: [&str; 5] = ["could", "going", "threaten", "threatens", "threatening"];
pub(super) const OPINIONS: [&str; 8] = ["think", "see", "say", "believe", "claim", "bet", "notice", "spy"];
/// They begin a reason or a consequence, which is no part of the claim.
pub(super) const REASONS: [&str; 5] = ["because", "since", "so", "then", "followed"];
/// So do these, after "and", "to", "for" or a comma.
pub(super) const OUTCOMES: [&str; 8] = ["win", "winning", "wins", "gain", "get", "take", "mate", "check"];
/// "If it were my opponent's turn".
pub(super) const LONGEST_TURN_CLAUSE: usize = 7;
pub(super) const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub(super) const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// A word, and the forms that are heard as it.
const FORMS: [(&str, &[&str]); 14] = [
    ("be", &["is", "are", "am", "was", "were", "been", "being"]),
    ("have", &["has", "had", "got"]),
    ("could", &["can", "would", "will", "might", "may", "able"]),
    ("you", &["u"]),
    ("your", &["ur"]),
    ("piece", &["man"]),
    ("pieces", &["men"]),
    ("knight", &["horse", "horsey", "horsie", "night"]),
    ("knights", &["horses"]),
    ("endgame", &["ending"]),
    ("against", &["vs", "versus"]),
    ("half", &["semi"]),
    ("two", &["both"]),
    ("sacrifice", &["sac", "sack"]),
];

/// A word, and those that mean the same in all their forms.
const SYNONYMS: [(&str, &[&str]); 17] = [
    ("defend", &["defender", "protect", "protector", "guard", "support"]),
    ("undefended", &["unprotected", "unguarded"]),
    ("take", &["capture", "taken"]),
    ("centre", &["middle"]),
    ("rank", &["row"]),
    ("file", &["column"]),
    ("rim", &["edge"]),
    ("near", &["beside", "next"]),
    ("trade", &["swap"]),
    ("shield", &["shelter"]),
    ("promote", &["promotion"]),
    ("underpromote", &["underpromotion"]),
    ("deflect", &["deflection"]),
    ("attract", &["attraction"]),
    ("interfere", &["interference"]),
    ("simplify", &["simplification"]),
    ("demolish", &["demolition"]),
];

/// The form in which a word is compared.
pub(super) fn usual(word: &str) -> &str {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    let names: &[&str] = if digits.is_some() { &ORDINALS } else { &NUMBERS };
    let number = digits.unwrap_or(word).parse::<usize>().ok().and_then(|number| names.get(number.checked_sub(1)?));
    number.or_else(|| FORMS.iter().find(|(_, forms)| forms.contains(&word)).map(|(usual, _)| usual)).unwrap_or(&word)
}

pub(super) fn root(word: &str) -> String {
    // The opening is not a form of "open".
    let own = if word == "opening" { word.to_owned() } else { stem(word) };
    let is_form = |other: &&str| other.as_bytes().first() == own.as_bytes().first() && stem(other) == own;
    SYNONYMS.iter().find(|(_, others)| others.iter().any(is_form)).map_or_else(|| own.clone(), |(usual, _)| stem(usual))
}

pub(super) fn role(word: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|role| role.name() == word.strip_suffix('s').unwrap_or(word))
}

pub(super) fn person(word: &str) -> Option<Sense> {
    Some(match word {
        "i" | "me" => Sense::Person(Whose::Speaker),
        "my" | "mine" => Sense::Owner(Whose::Speaker),
        "you" | "he" | "opponent" => Sense::Person(Whose::Listener),
        "your" | "yours" | "his" | "their" | "opponents" => Sense::Owner(Whose::Listener),
        "white" => Sense::Person(Whose::Colour(Color::White)),
        "black" => Sense::Person(Whose::Colour(Color::Black)),
        "whites" => Sense::Owner(Whose::Colour(Color::White)),
        "blacks" => Sense::Owner(Whose::Colour(Color::Black)),
        _ => return None,
    })
}

/// The word, and the one that is joined to it. What "'s" means depends on its neighbours.
pub(super) fn contraction(word: &str) -> (&str, Option<&'static str>) {
    let negated = word.strip_suffix("n't").or_else(|| {
        word.strip_suffix("nt")
            .filter(|verb| ["ca", "wo", "do", "does", "did", "is", "are", "has", "have", "could"].contains(verb))
    });
    match (word, negated, word.split_once('\'')) {
        ("cannot", ..) | (_, Some("ca" | "wo"), _) => ("can", Some("not")),
        (_, Some(verb), _) => (verb, Some("not")),
        ("im", ..) => ("i", Some("be")),
        ("ive", ..) => ("i", Some("have")),
        ("youre", ..) => ("you", Some("be")),
        (.., Some((word, "m" | "re"))) => (word, Some("be")),
        (.., Some((word, "ve"))) => (word, Some("have")),
        (.., Some((word, "ll" | "d"))) => (word, Some("could")),
        (.., Some((word, "s"))) => (word, Some("s")),
        _ => (word, None),
    }
}
