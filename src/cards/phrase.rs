//! Adapts a card's phrase to the board: owner, squares, pieces and whose turn it is.
//!
//! | word | becomes |
//! |---|---|
//! | `{I}` `{me}` `{my}` `{mine}` `{am}` | the claim's side, in the first or second person |
//! | `{you}` `{your}` `{yours}` `{are}` | its enemy; `{you}` is the subject, `{you_object}` the object |
//! | `{could}` | "if it were my turn, I could", "you could" and so on |
//! | `{move}` `{line}` | the first move of the claim's line, and all of it |
//! | `{0}` `{piece0}` `{man0}` | a square of the claim, what stands there, and both: "rook on c8" |
//! | `{squares}` `{rest}` | all squares, and all but the first |
//! | `{men}` `{targets}` | the same with what stands there |
//! | `{file}` `{wing}` | of the first square: "d-file", "queenside" |

use super::{Claim, words};
use crate::chess::{Color, Square};

/// The words that lead into a gap and go with it when it stays empty, the longest first.
const LEADS: [&str; 8] = [", starting with ", " with ", " by ", " on the ", " on ", " from ", " to ", ": "];

/// A near miss may lack the squares or the move that its card's template names. Such a gap is left out with the word
/// that leads into it, or else filled with a general word. Braces around an unknown word are the writer's own text.
pub(super) fn adapt(template: &str, claim: &Claim, speaker: Color) -> String {
    let mut phrase = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{')
        && let Some((word, after)) = after.split_once('}')
    {
        phrase += before;
        if let Some(filled) = person(word, claim, speaker).map(str::to_owned).or_else(|| evidence(word, claim)) {
            phrase += &filled;
        } else if let Some(general) = general(word) {
            let ends_clause = !after.starts_with(" and ");
            match LEADS.iter().find_map(|lead| phrase.strip_suffix(lead)).filter(|_| ends_clause) {
                Some(shorter) => phrase.truncate(shorter.len()),
                None => phrase += general,
            }
        } else {
            phrase.extend(["{", word, "}"]);
        }
        rest = after;
    }
    phrase += rest;
    words::sentence(&phrase)
}

impl Claim {
    /// The first gap in its card's template that this claim cannot fill.
    pub fn unfilled_gap(&self) -> Option<String> {
        let text = self.card.text();
        let mut gaps = text.say.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_unfilled = |word: &&str| person(word, self, Color::White).is_none() && evidence(word, self).is_none();
        gaps.find(is_unfilled).map(|word| format!("{{{word}}}"))
    }
}

/// The template as the side would say it of any man, square and move.
pub(super) fn sample(template: &str) -> String {
    let filled = template.split('{').enumerate().map(|(index, part)| {
        let Some((word, after)) = part.split_once('}').filter(|_| index > 0) else { return part.to_owned() };
        let any = match word.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "" | "squares" | "rest" | "move" | "line" => "a1",
            "man" | "piece" | "men" | "targets" => "piece",
            "file" => "a-file",
            "wing" => "queenside",
            _ => persons(word, true).map_or(word, |(own, _)| own),
        };
        format!("{any}{after}")
    });
    filled.collect()
}

/// What is said for a gap that the claim cannot fill.
fn general(word: &str) -> Option<&'static str> {
    match word.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        "" if !word.is_empty() => Some("another square"),
        "man" | "piece" => Some("piece"),
        "move" => Some("a move"),
        "line" => Some("a few moves"),
        "squares" | "rest" => Some("some squares"),
        "men" | "targets" => Some("men"),
        "file" => Some("file"),
        "wing" => Some("wing"),
        _ => None,
    }
}

fn person(word: &str, claim: &Claim, speaker: Color) -> Option<&'static str> {
    let side = claim.side.unwrap_or(speaker);
    let (own, other) = persons(word, side == claim.position.turn())?;
    Some(if side == speaker { own } else { other })
}

/// A gap's words in the mouth of the side, and in that of its enemy.
fn persons(word: &str, is_to_move: bool) -> Option<(&'static str, &'static str)> {
    Some(match word {
        "I" => ("I", "you"),
        "me" => ("me", "you"),
        "my" => ("my", "your"),
        "mine" => ("mine", "yours"),
        "am" => ("am", "are"),
        "you" => ("you", "I"),
        "you_object" => ("you", "me"),
        "your" => ("your", "my"),
        "yours" => ("yours", "mine"),
        "are" => ("are", "am"),
        "could" if is_to_move => ("I could", "you could"),
        "could" => ("if it were my turn, I could", "if it were your turn, you could"),
        _ => return None,
    })
}

fn evidence(word: &str, claim: &Claim) -> Option<String> {
    let squares = claim.squares.as_slice();
    let numbered = |prefix: &str| squares.get(word.strip_prefix(prefix)?.parse::<usize>().ok()?).copied();
    let man = |square: Square| words::man(&claim.position, square);
    let listed = |items: Vec<String>| (!items.is_empty()).then(|| words::join(&items, "and"));
    match word {
        "move" => claim.line_san().into_iter().next(),
        "line" => (!claim.line.is_empty()).then(|| claim.line_san().join(" ")),
        "squares" => listed(squares.iter().map(Square::to_string).collect()),
        "rest" => listed(squares.iter().skip(1).map(Square::to_string).collect()),
        "men" => listed(squares.iter().copied().map(man).collect()),
        "targets" => listed(squares.iter().copied().skip(1).map(man).collect()),
        "file" => squares.first().map(|square| words::file(square.file()).to_string()),
        "wing" => squares.first().map(|&square| words::wing(square).to_owned()),
        _ => numbered("")
            .map(|square| square.to_string())
            .or_else(|| numbered("man").map(man))
            .or_else(|| numbered("piece").map(|square| words::piece(&claim.position, square).to_owned())),
    }
}
