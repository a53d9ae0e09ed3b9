//! The tags that describe a game's setup and ending.

use std::fmt::Display;

use super::{CARD_FORMAT, FORMAT_OF_OWN_CARDS, FORMAT_OF_PAPER_CARDS, RecordFault, VARIANT, card, definitions, join};
use crate::cards::{CardId, CardSet, OwnCards};
use crate::chess::{ByColor, Captured, Color, History, Position, fen};
use crate::formats::pgn::Tags;
use crate::formats::text::excerpt;
use crate::formats::time::{self, TimeControl};
use crate::game::{CardRules, Cause, DEFAULT_TIME_TROUBLE, Ending, Game, Setup, parse_draws};

/// The tags that the PGN standard puts first, with the value that means unknown.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The value of `CardHands` in a game on paper.
const UNKNOWN_HANDS: &str = "unknown";

/// What programs and servers call plain chess, with or without that word. Some give the speed as the variant.
const CHESS_NAMES: [&str; 12] = [
    "",
    "standard",
    "normal",
    "regular",
    "orthodox",
    "classical",
    "classic",
    "fromposition",
    "rapid",
    "blitz",
    "bullet",
    "lightning",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variant {
    Chess,
    Chess960,
    Cards,
}

fn variant(tags: &Tags) -> Result<Variant, RecordFault> {
    let name = tags.get("Variant").unwrap_or_default();
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match letters.as_str() {
        "chesswithcards" => Ok(Variant::Cards),
        // Some programs drop a Variant tag that they do not know.
        "" if tags.get("CardDeck").or(tags.get("CardHands")).is_some() => Ok(Variant::Cards),
        name if CHESS_NAMES.contains(&name.strip_suffix("chess").unwrap_or(name)) => Ok(Variant::Chess),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc" | "freestyle" => {
            Ok(Variant::Chess960)
        }
        _ => Err(RecordFault::OtherVariant(excerpt(name))),
    }
}

fn bad_tag<E: Display>(name: &'static str) -> impl Fn(E) -> RecordFault {
    move |cause| RecordFault::Tag { name, cause: cause.to_string() }
}

/// The cards that the tags define. It is asked first, so it checks the version.
pub(super) fn own_cards(tags: &Tags) -> Result<OwnCards, RecordFault> {
    check_format(tags)?;
    tags.get(definitions::TAG).map_or(Ok(OwnCards::default()), definitions::read).map_err(bad_tag(definitions::TAG))
}

/// The setup that the tags describe, and what had to be put right in it.
pub(super) fn read(tags: &Tags, own: &OwnCards) -> Result<(Setup, Vec<String>), RecordFault> {
    let variant = variant(tags)?;
    let (position, warnings) = match tags.get("FEN").filter(|text| !text.trim().is_empty()) {
        Some(text) => {
            let parsed = fen::parse(text, variant == Variant::Chess960).map_err(bad_tag("FEN"))?;
            (parsed.position, parsed.warnings)
        }
        None => (Position::start(), Vec::new()),
    };
    let start = match tags.get("CardCaptured") {
        Some(list) => History::with_captured(position, list.parse::<Captured>().map_err(bad_tag("CardCaptured"))?),
        None => History::new(position),
    };
    let cards = (variant == Variant::Cards).then(|| card_rules(tags, own)).transpose()?;
    // Controls of unlike periods stay as text; their clocks are still read from the moves.
    let time_control = tags.get("TimeControl").and_then(|text| text.parse().ok());
    Ok((Setup { start, cards, time_control }, warnings))
}

fn check_format(tags: &Tags) -> Result<(), RecordFault> {
    let Some(text) = tags.get("CardFormat").map(str::trim) else { return Ok(()) };
    match text.parse::<f64>() {
        Ok(format) if format > f64::from(CARD_FORMAT) => Err(RecordFault::NewerFormat(excerpt(text))),
        _ if text.parse::<u32>().is_ok_and(|format| format > 0) => Ok(()),
        _ => Err(bad_tag("CardFormat")(format!("\"{}\" is not a version", excerpt(text)))),
    }
}

fn card_rules(tags: &Tags, own: &OwnCards) -> Result<CardRules, RecordFault> {
    let time_trouble = tags.get("CardTimeTrouble").map_or(Ok(DEFAULT_TIME_TROUBLE), time::parse);
    let time_trouble = time_trouble.map_err(bad_tag("CardTimeTrouble"))?;
    let listed = |name| tags.get(name).map(|text| card_list(text, own).map_err(bad_tag(name))).transpose();
    match tags.get("CardHands") {
        None => {
            let draws = tags.get("CardDraw").ok_or(RecordFault::MissingTag("CardDraw"))?;
            let [white, black] = parse_draws(draws).map_err(bad_tag("CardDraw"))?;
            let deck = listed("CardDeck")?.ok_or(RecordFault::MissingTag("CardDeck"))?;
            Ok(CardRules { deck, draws: ByColor::new(white, black), time_trouble, paper: None })
        }
        Some(UNKNOWN_HANDS) => {
            let cards = listed("CardDeck")?.map_or(CardSet::ALL | own.cards(), CardSet::from_iter);
            Ok(CardRules::on_paper(cards, listed("CardSpent")?.into_iter().flatten().collect(), time_trouble))
        }
        Some(other) => Err(bad_tag("CardHands")(format!("\"{}\" is not \"{UNKNOWN_HANDS}\"", excerpt(other)))),
    }
}

/// Ids between commas or spaces.
pub(super) fn card_list(text: &str, own: &OwnCards) -> Result<Vec<CardId>, String> {
    let ids = text.split([',', ' ']).filter(|id| !id.is_empty());
    ids.map(|id| card::by_id(id, own)).collect()
}

pub(super) fn write(game: &Game) -> Tags {
    let mut tags = Tags::default();
    for (name, unknown) in ROSTER {
        tags.set(name, unknown);
    }
    for (name, value) in game.tags.iter() {
        tags.set(name, value);
    }
    tags.set("Result", game.written_result().as_str());
    if let Some(rules) = &game.setup.cards {
        write_card_rules(rules, game.pool, &mut tags);
    }
    write_start(game, &mut tags);
    if let Some(control) = game.setup.time_control
        && tags.get("TimeControl").and_then(|text| text.parse::<TimeControl>().ok()) != Some(control)
    {
        tags.set("TimeControl", control.to_string());
    }
    if let Some(Ending { cause, .. }) = game.ending
        && let Some(termination) = cause.termination()
        && tags.get("Termination").map(Cause::from_termination) != Some(cause)
    {
        tags.set("Termination", termination);
    }
    tags
}

fn write_card_rules(rules: &CardRules, pool: CardSet, tags: &mut Tags) {
    let (own, is_dealt) = (pool.own(), rules.paper.is_none());
    let format = match rules.paper {
        Some(_) => FORMAT_OF_PAPER_CARDS,
        None if own.is_empty() => 1,
        None => FORMAT_OF_OWN_CARDS,
    };
    let spent: Vec<_> = rules.paper.unwrap_or_default().spent.iter().collect();
    let values = [
        ("Variant", Some(VARIANT.to_owned())),
        ("CardFormat", Some(format.to_string())),
        ("CardHands", (!is_dealt).then(|| UNKNOWN_HANDS.to_owned())),
        ("CardDraw", is_dealt.then(|| join(&[rules.draws[Color::White], rules.draws[Color::Black]]))),
        ("CardDeck", (is_dealt || pool != CardSet::ALL | own).then(|| join(&rules.deck))),
        ("CardSpent", (!spent.is_empty()).then(|| join(&spent))),
        ("CardTimeTrouble", Some(time::seconds(rules.time_trouble))),
        (definitions::TAG, (!own.is_empty()).then(|| definitions::write(own))),
    ];
    for (name, value) in values {
        match value {
            Some(value) => tags.set(name, value),
            None => drop(tags.remove(name)),
        }
    }
}

fn write_start(game: &Game, tags: &mut Tags) {
    let start = &game.setup.start;
    let position = start.position();
    if position.needs_chess960() && !matches!(variant(tags), Ok(Variant::Chess960)) {
        tags.set("Variant", "Chess960");
    }
    if *position != Position::start() || tags.get("FEN").is_some() {
        tags.set("SetUp", "1");
        tags.set("FEN", position.to_string());
    }
    if start.captured() != Captured::missing_from(position) {
        tags.set("CardCaptured", start.captured().to_string());
    }
}
