//! The tags that tie a game to its match, so that `--resume` and `merge` never mix two.

use super::{Limit, Round, Settings};
use crate::cards::CardId;
use crate::cards::own::Definition;
use crate::formats::pgn::Tags;
use crate::formats::text::{excerpt, one_line};
use crate::formats::time;

pub const EVENT: &str = "cardsharp match";
pub const SETTINGS_TAG: &str = "MatchSettings";
/// The colour that lost the game by a fault of its engine, a colon, and the fault.
pub const FORFEIT_TAG: &str = "Forfeit";
/// Lists the held cards that were found valid for the first time, and were not played at once.
pub const VALID_COMMAND: &str = "valid";

const SEPARATOR: &str = "; ";

/// Every setting that decides how the games go. Their number, the shard and the concurrency do not.
pub fn describe(settings: &Settings, names: &[String; 2]) -> String {
    let mut parts =
        vec![format!("first {}", names[0]), format!("second {}", names[1]), format!("seed {}", settings.seed)];
    parts.push(match settings.limit {
        Limit::Nodes(nodes) => format!("nodes {nodes}"),
        Limit::MoveTime(time) => format!("movetime {}", time.as_millis()),
        Limit::Clock(control) => format!("tc {control}"),
    });
    match &settings.cards {
        Some(rules) => parts.extend([
            format!("draw {},{}", rules.draws[0], rules.draws[1]),
            format!("time-trouble {}", time::seconds(rules.time_trouble)),
            format!("deck {}", checksum(rules.deck.cards().iter().map(identity))),
        ]),
        None => parts.push("chess".to_owned()),
    }
    parts.extend(settings.book.as_ref().map(|book| format!("openings {}", checksum(book.lines()))));
    parts.extend(settings.options.iter().map(|option| format!("option {option}")));
    parts.extend(settings.adjudication.resign.map(|rule| format!("adjudicate-resign {rule}")));
    parts.extend(settings.adjudication.draw.map(|rule| format!("adjudicate-draw {rule}")));
    // As it will read back from a file.
    one_line(&parts.join(SEPARATOR)).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An own card is the same only while its definition is.
fn identity(card: CardId) -> String {
    if card.is_own() { serde_json::json!(Definition::of(card)).to_string() } else { card.to_string() }
}

/// The count of the items, and their FNV-1a hash.
fn checksum(items: impl ExactSizeIterator<Item = impl AsRef<str>>) -> String {
    const OFFSET: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let count = items.len();
    let bytes = items.flat_map(|item| format!("{}\n", item.as_ref()).into_bytes());
    format!("{count}/{:08x}", bytes.fold(OFFSET, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME)))
}

/// A recorded game's number, and the settings of its match.
pub fn read(tags: &Tags) -> Option<(Round, &str)> {
    let number = tags.get("Round")?.parse().ok().filter(|&number| number > 0)?;
    Some((Round(number), tags.get(SETTINGS_TAG)?))
}

/// Says how a recorded game's settings differ from those expected, if they do.
pub fn difference(recorded: &str, expected: &str) -> Option<String> {
    let only_in = |one: &str, other: &str| {
        let parts = one.split(SEPARATOR).filter(|part| !other.split(SEPARATOR).any(|known| known == *part));
        let parts: Vec<_> = parts.map(|part| format!("\"{}\"", excerpt(part))).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    };
    match (only_in(recorded, expected), only_in(expected, recorded)) {
        (None, None) => None,
        (Some(had), None) => Some(format!("it was played with {had}")),
        (None, Some(lacked)) => Some(format!("it was played without {lacked}")),
        (Some(had), Some(lacked)) => Some(format!("it was played with {had}, not {lacked}")),
    }
}
