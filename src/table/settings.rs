//! What the players choose before a game, and games that come from a record.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::access::Access;
use super::{Source, Table, TableError};
use crate::adviser::player::{MAX_ELO, MIN_ELO};
use crate::cards::{CardId, Level};
use crate::chess::{ByColor, Color, History, fen};
use crate::formats::time::TimeControl;
use crate::game::{CardRules, DEFAULT_DRAW, DEFAULT_TIME_TROUBLE, Deck, Game, Setup};
use crate::platform;

/// The longest that the engine thinks about one decision.
pub const MAX_THINK_MS: u64 = 10_000;
const MAX_NAME_CHARS: usize = 100;
const MAX_CLOCK_SECONDS: f64 = 24.0 * 3600.0;
const ELO: RangeInclusive<u32> = MIN_ELO..=MAX_ELO;
/// Longer than any game that has been played; it bounds the work of showing and saving one.
pub(super) const MAX_PLIES: usize = 2000;
const ENGINE_NAME: &str = "cardsharp";

/// Who plays one side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seat {
    pub name: String,
    pub engine: bool,
    /// The engine's strength; `None` is all of it.
    pub elo: Option<u32>,
    /// The engine's time for a move; by default it goes by the clock.
    pub think_ms: Option<u64>,
    /// Cards drawn per move.
    pub draws: u8,
}

impl Seat {
    /// The name that a record's tag gives, within the limits.
    pub(super) fn name_in(tag: Option<&str>) -> String {
        let name = tag.filter(|&name| name != "?").unwrap_or_default();
        name.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect()
    }
}

impl Default for Seat {
    fn default() -> Self {
        Self { name: String::new(), engine: false, elo: None, think_ms: None, draws: DEFAULT_DRAW }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClockSettings {
    pub seconds: f64,
    #[serde(default)]
    pub increment: f64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub white: Seat,
    pub black: Seat,
    pub level: Option<Level>,
    /// The text of a deck file.
    pub deck: Option<String>,
    pub clock: Option<ClockSettings>,
    /// In seconds.
    pub time_trouble: Option<f64>,
    pub fen: Option<String>,
    /// Fixes the shuffle, and the mistakes of a weakened engine.
    pub seed: Option<u64>,
    /// The game is between two devices, and whoever starts it plays this side.
    pub host: Option<Color>,
    /// Whether the players may ask for hints. By default they may, but not between two devices.
    pub hints: Option<bool>,
    /// The game is played at a real board, and is followed from this position.
    pub follow: Option<Source>,
}

impl Table {
    /// A new game. `usual_deck` serves unless the settings bring their own.
    pub fn new(settings: Settings, usual_deck: &Deck) -> Result<Self, TableError> {
        let seats = ByColor::new(settings.white, settings.black);
        let own_deck = settings.deck.as_deref().map(Deck::parse).transpose().map_err(TableError::bad_input)?;
        let (deck, level) = (own_deck.unwrap_or_else(|| usual_deck.clone()), settings.level.unwrap_or(Level::Expert));
        let (too_hard, deck) = (deck.level_notice(level), deck.limited_to(level));
        if deck.cards().is_empty() {
            return Err(TableError::bad_input("the deck has no card of that level"));
        }
        if let Some(source) = &settings.follow {
            if settings.host.is_some() || settings.clock.is_some() || settings.fen.is_some() {
                return Err(TableError::bad_input(
                    "a game that is followed at a real board takes no host, clock or fen",
                ));
            }
            return Self::on_paper(source, seats, &deck);
        }
        let seats = checked_seats(seats)?;
        let has_engine = Color::ALL.into_iter().any(|side| seats[side].engine);
        if has_engine && settings.host.is_some() {
            return Err(TableError::bad_input("a game between two devices takes two people"));
        }
        let (deck, left_out) = if has_engine { deck.for_an_engine() } else { (deck, None) };
        if deck.cards().is_empty() {
            return Err(TableError::bad_input(
                "no card of the deck has a pattern, so it takes two people to play with it",
            ));
        }
        let start = settings.fen.map(|text| fen::parse(&text, false)).transpose().map_err(TableError::bad_input)?;
        let seed = settings.seed.unwrap_or_else(platform::random);
        let rules = CardRules {
            deck: deck.shuffled(seed),
            draws: ByColor::from_fn(|side| seats[side].draws),
            time_trouble: settings
                .time_trouble
                .map_or(Ok(DEFAULT_TIME_TROUBLE), |time| duration("time trouble", time))?,
            paper: None,
        };
        let setup = Setup {
            start: start.as_ref().map(|start| History::new(start.position)).unwrap_or_default(),
            cards: Some(rules),
            time_control: settings.clock.map(time_control).transpose()?,
        };
        let mut table = Self::seated(Game::new(setup).map_err(TableError::bad_input)?, seats, &deck);
        table.notice = warning_notice(
            &start.into_iter().flat_map(|start| start.warnings).chain(too_hard).chain(left_out).collect::<Vec<_>>(),
        );
        table.access = settings.host.map(Access::two_devices);
        table.hints = settings.hints;
        table.seed = seed;
        table.write_tags();
        Ok(table)
    }

    /// The first game of a record. The engine takes its seat again if it played one side.
    pub fn from_record(text: &str, deck: &Deck) -> Result<Self, TableError> {
        let game = Game::from_text(text).map_err(TableError::bad_input)?;
        if game.history().start().needs_chess960() {
            return Err(TableError::bad_input("the record is of Chess960, which the table does not play"));
        }
        if game.turns().len() > MAX_PLIES {
            return Err(TableError::BadInput(format!("the record is longer than the limit of {MAX_PLIES} plies")));
        }
        let tag = |side: Color, suffix: &str| game.tags().get(&format!("{}{suffix}", tag_name(side))).unwrap_or("");
        let is_engine = |side| tag(side, "") == ENGINE_NAME && tag(side, "Type") != "human";
        let seats = ByColor::from_fn(|side| {
            let engine = is_engine(side) && !is_engine(!side) && !game.is_on_paper();
            Seat {
                name: Seat::name_in(Some(tag(side, ""))),
                engine,
                elo: tag(side, "Elo").parse().ok().filter(|elo| engine && ELO.contains(elo)),
                think_ms: None,
                draws: game.view(side).draws[side],
            }
        });
        let has_engine = Color::ALL.into_iter().any(|side| seats[side].engine);
        let unjudged = (has_engine && !game.pool().iter().all(CardId::is_judged))
            .then(|| "the engine grants no card that has no pattern, and plays none".to_owned());
        let notice = warning_notice(&game.warnings().iter().cloned().chain(unjudged).collect::<Vec<_>>());
        Ok(Self { notice, ..Self::seated(game, checked_seats(seats)?, deck) })
    }

    pub(super) fn write_tags(&mut self) {
        if self.game.tags().get("Date").is_none() {
            let now = jiff::Timestamp::try_from(platform::now()).unwrap_or_default();
            self.game.tags_mut().set("Date", now.strftime("%Y.%m.%d").to_string());
        }
        for side in Color::ALL {
            let (seat, tags, name) = (&self.seats[side], self.game.tags_mut(), tag_name(side));
            tags.set(name, &seat.name);
            tags.set(&format!("{name}Type"), if seat.engine { "program" } else { "human" });
            if let Some(elo) = seat.elo {
                tags.set(&format!("{name}Elo"), elo.to_string());
            }
        }
    }
}

pub(super) fn tag_name(side: Color) -> &'static str {
    side.pick("White", "Black")
}

fn warning_notice(warnings: &[String]) -> Option<String> {
    (!warnings.is_empty()).then(|| format!("Note: {}.", warnings.join("; ")))
}

/// Checks the limits, and gives a name to whoever has none.
pub(super) fn checked_seats(mut seats: ByColor<Seat>) -> Result<ByColor<Seat>, TableError> {
    for side in Color::ALL {
        let against_engine = seats[!side].engine;
        let seat = &mut seats[side];
        let fault = if seat.engine && against_engine {
            "the table needs a person; `selfplay` plays engine against engine".to_owned()
        } else if seat.name.chars().count() > MAX_NAME_CHARS {
            format!("{side}'s name is longer than the limit of {MAX_NAME_CHARS} characters")
        } else if seat.name.contains(char::is_control) {
            format!("{side}'s name holds a control character")
        } else if !seat.engine && (seat.elo.is_some() || seat.think_ms.is_some()) {
            format!("{side} has a strength or a thinking time, but is not the engine")
        } else if seat.elo.is_some_and(|elo| !ELO.contains(&elo)) {
            format!("the engine's Elo must be from {} to {}", ELO.start(), ELO.end())
        } else if seat.think_ms.is_some_and(|time| !(1..=MAX_THINK_MS).contains(&time)) {
            format!("the engine's thinking time must be from 1 to {MAX_THINK_MS} ms")
        } else {
            seat.name = match seat.name.trim() {
                "" if seat.engine => ENGINE_NAME,
                "" if against_engine => "Player",
                "" => tag_name(side),
                name => name,
            }
            .to_owned();
            continue;
        };
        return Err(TableError::BadInput(fault));
    }
    Ok(seats)
}

fn duration(what: &str, seconds: f64) -> Result<Duration, TableError> {
    if (0.0..=MAX_CLOCK_SECONDS).contains(&seconds) {
        Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
    } else {
        Err(TableError::BadInput(format!("{what} must be from 0 to {MAX_CLOCK_SECONDS} seconds, not {seconds}")))
    }
}

fn time_control(clock: ClockSettings) -> Result<TimeControl, TableError> {
    let base = duration("the clock", clock.seconds)?;
    if base.is_zero() {
        return Err(TableError::bad_input("the clock must start with some time on it"));
    }
    Ok(TimeControl { base, increment: duration("the increment", clock.increment)?, moves: None })
}
