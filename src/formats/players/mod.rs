//! The players of a file of games, and which spellings of a name are one person's.

mod name;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use self::name::Name;
use super::pgn::PgnGame;
use super::text::excerpt;
use crate::chess::Color;

const MOST_OFFERED: usize = 8;
const MOST_NEAREST: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    #[error("no game names its players")]
    Nameless,
    #[error("nobody is named {name:?}; the nearest names are {}", quoted(nearest))]
    Unknown { name: String, nearest: Vec<String> },
    #[error("{name:?} fits several players: {}", quoted(players))]
    Ambiguous { name: String, players: Vec<String> },
}

/// The first few names, each in quotes since it may hold a comma.
pub fn quoted(names: &[String]) -> String {
    let mut shown: Vec<String> = names.iter().take(MOST_OFFERED).map(|name| format!("\"{}\"", excerpt(name))).collect();
    shown.extend((names.len() > MOST_OFFERED).then(|| format!("and {} more", names.len() - MOST_OFFERED)));
    shown.join(", ")
}

/// The name of one side's player, unless the tag is missing or a mere `?`.
pub fn name_in(game: &PgnGame, side: Color) -> Option<&str> {
    game.tags.get(side.pick("White", "Black")).map(str::trim).filter(|name| name.contains(char::is_alphanumeric))
}

/// One person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// As the file has them, the most frequent first.
    pub spellings: Vec<String>,
    /// Spellings that may as well be another player's.
    pub doubtful: Vec<String>,
}

/// Every spelling in a file.
#[derive(Default)]
pub struct Roster {
    games: BTreeMap<String, usize>,
    games_against_self: BTreeMap<String, usize>,
    /// Alike names that have played each other, and so are two people.
    namesakes: BTreeSet<[String; 2]>,
}

impl Roster {
    pub fn add(&mut self, game: &PgnGame) {
        let names = [Color::White, Color::Black].map(|side| name_in(game, side));
        for name in names.into_iter().flatten() {
            *self.games.entry(name.to_owned()).or_default() += usize::from(names[0] != names[1]);
        }
        if let Some(name) = names[0].filter(|_| names[0] == names[1]) {
            *self.games_against_self.entry(name.to_owned()).or_default() += 1;
        }
        if let [Some(white), Some(black)] = names
            && white != black
            && Name::new(white).may_be(&Name::new(black))
        {
            self.namesakes.insert([white.min(black), white.max(black)].map(str::to_owned));
        }
    }

    /// The games with this spelling on both sides, as in an engine's against itself.
    pub fn games_against_self(&self, spelling: &str) -> usize {
        self.games_against_self.get(spelling).copied().unwrap_or_default()
    }

    /// The games with this spelling on one side.
    pub fn games(&self, spelling: &str) -> usize {
        self.games.get(spelling).copied().unwrap_or_default()
    }

    /// The most frequent first.
    pub fn spellings(&self) -> Vec<String> {
        let mut spellings: Vec<String> = self.games.keys().cloned().collect();
        spellings.sort_by_cached_key(|spelling| Reverse(self.games(spelling)));
        spellings
    }

    /// The person whom a user means, with every spelling that can be nobody else's.
    pub fn find(&self, text: &str) -> Result<Player, PlayerError> {
        let spellings = self.spellings();
        let mut all: Vec<Name> =
            [text.trim()].into_iter().chain(spellings.iter().map(String::as_str)).map(Name::new).collect();
        Name::share_umlauts(&mut all);
        let names = &all[1..];
        let meant = self.meant(&all[0], names)?;
        let is_theirs = |name: &Name| self.may_be_one(meant, name);
        let is_doubtful = |name: &Name| {
            let has_rival = names.iter().any(|other| name.may_stand_for(other) && !is_theirs(other));
            let is_one_of_several =
                meant.is_short_for(name) && names.iter().any(|other| is_theirs(other) && !self.may_be_one(name, other));
            name.text != meant.text && (has_rival || is_one_of_several)
        };
        let (doubtful, sure): (Vec<&Name>, Vec<&Name>) =
            names.iter().filter(|name| is_theirs(name)).partition(|name| is_doubtful(name));
        Ok(Player { spellings: texts(sure), doubtful: texts(doubtful) })
    }

    /// One spelling of the person who is meant.
    fn meant<'a>(&self, asked: &Name, names: &'a [Name<'a>]) -> Result<&'a Name<'a>, PlayerError> {
        let fits: [fn(&Name, &Name) -> bool; 5] = [
            |asked, name| asked.text == name.text,
            |asked, name| asked.has_letters_of(name, 0),
            |asked, name| asked.is_same(name),
            |asked, name| asked.is_part_of(name),
            |asked, name| name.is_short_for(asked),
        ];
        let fitting =
            |fits: fn(&Name, &Name) -> bool| names.iter().filter(|name| fits(asked, name)).collect::<Vec<_>>();
        let name = excerpt(asked.text);
        let Some(found) = fits.into_iter().map(fitting).find(|found| !found.is_empty()) else {
            return Err(if names.is_empty() {
                PlayerError::Nameless
            } else {
                PlayerError::Unknown { name, nearest: nearest(asked, names) }
            });
        };
        if found.iter().any(|one| found.iter().any(|other| !self.may_be_one(one, other))) {
            return Err(PlayerError::Ambiguous { name, players: texts(found) });
        }
        let fullest = found.iter().find(|name| !found.iter().any(|other| name.is_short_for(other)));
        Ok(fullest.unwrap_or(&found[0]))
    }

    fn may_be_one(&self, one: &Name, other: &Name) -> bool {
        let pair = || [one.text.min(other.text), one.text.max(other.text)].map(str::to_owned);
        one.may_be(other) && !self.namesakes.contains(&pair())
    }
}

fn texts<'a>(names: impl IntoIterator<Item = &'a Name<'a>>) -> Vec<String> {
    names.into_iter().map(|name| name.text.to_owned()).collect()
}

fn nearest(asked: &Name, names: &[Name]) -> Vec<String> {
    let mut ranked: Vec<(f64, &Name)> = names.iter().map(|name| (asked.likeness(name), name)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    texts(ranked.into_iter().take(MOST_NEAREST).map(|(_, name)| name))
}
