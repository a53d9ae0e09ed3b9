//! The tags that tie a game to its match, so that `--resume` and `merge` never mix two.

use super::contestant::MATE_SCORE;
use super::{EngineSpec, EngineText, MatchLimit, MatchSettings, Round};
use crate::cards::CardId;
use crate::cards::own::Definition;
use crate::formats::pgn::Tags;
use crate::formats::text::{excerpt, one_line};
use crate::formats::time;

pub const EVENT: &str = "cardsharp match";
pub const SETTINGS_TAG: &str = "MatchSettings";
/// The colour that lost the game by a fault of its engine, a colon, and the fault.
pub const FORFEIT_TAG: &str = "Forfeit";
/// How many moves of White and of Black took far longer than `--movetime`.
pub const OVERRUNS_TAG: &str = "Overruns";
/// In a shard's games only: the shard, and the games of the whole match, as in `2/4 of 400`.
pub const SHARD_TAG: &str = "Shard";
/// Lists the held cards that were found valid for the first time, and were not played at once.
pub const VALID_COMMAND: &str = "valid";

const SEPARATOR: &str = "; ";

/// Two engines that give one name get the end of their paths, or whatever else tells them apart.
pub fn player_names(names: [&str; 2], engines: &[EngineSpec; 2]) -> [String; 2] {
    if names[0] != names[1] || engines.iter().all(|engine| matches!(engine, EngineSpec::Own(_))) {
        return names.map(str::to_owned);
    }
    let marks = distinction(engines).unwrap_or_else(|| ["1", "2"].map(str::to_owned));
    marks.map(|mark| format!("{} ({mark})", names[0]))
}

/// Whole paths would differ between the machines that share a match.
fn distinction(engines: &[EngineSpec; 2]) -> Option<[String; 2]> {
    let parts = engines.each_ref().map(|engine| match engine {
        EngineSpec::Own(_) => vec!["self".to_owned()],
        EngineSpec::Outside { path, plays_cards } => {
            let parts = path.iter().filter(|part| *part != ".").map(|part| part.to_string_lossy().into_owned());
            plays_cards.then(|| "cards:".to_owned()).into_iter().chain(parts).collect()
        }
    });
    let shared = parts[0].iter().rev().zip(parts[1].iter().rev()).take_while(|(one, other)| one == other).count();
    (parts[0] != parts[1]).then(|| parts.map(|parts| parts[parts.len().saturating_sub(shared + 1)..].join("/")))
}

/// `[%eval 0.31]` or `[%eval #-3]`, for White's score in centipawns.
pub fn eval_command(score: i32) -> String {
    const LONGEST_MATE: i32 = 1000;
    match MATE_SCORE - score.abs() {
        moves @ ..=LONGEST_MATE => format!("[%eval #{}]", score.signum() * moves.max(1)),
        _ => format!("[%eval {:.2}]", f64::from(score) / 100.0),
    }
}

/// Every setting that decides how the games go. Their number, the shard and the concurrency do not.
pub fn describe(settings: &MatchSettings, names: &[String; 2]) -> String {
    // One program on both sides is the same match either way round.
    let is_twice = distinction(&settings.engines).is_none();
    let [first, second] = [(&names[0], " (1)"), (&names[1], " (2)")]
        .map(|(name, number)| name.strip_suffix(number).filter(|_| is_twice).unwrap_or(name));
    let mut parts = vec![format!("first {first}"), format!("second {second}"), format!("seed {}", settings.seed)];
    let is_rival = |&engine: &usize| matches!(settings.engines[engine], EngineSpec::Outside { plays_cards: true, .. });
    parts.extend((0..2).filter(is_rival).map(|engine| format!("rival {}", engine + 1)));
    for engine in 0..2 {
        let arguments = EngineText::of(&settings.arguments, engine).collect::<Vec<_>>();
        parts.extend((!arguments.is_empty()).then(|| format!("arguments {}:{}", engine + 1, arguments.join(" "))));
    }
    parts.extend(settings.folders.iter().map(|folder| format!("folder {}:{}", folder.engine + 1, folder.text)));
    parts.push(match settings.limit {
        MatchLimit::Nodes(nodes) => format!("nodes {nodes}"),
        MatchLimit::MoveTime(time) => format!("movetime {}", time.as_millis()),
        MatchLimit::Clock(control) => format!("tc {control}"),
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
