//! One player's patterns over many games: the tactics made, suffered and missed, the other blunders, the habits, and what to drill.

mod blunders;
mod habits;
mod tactics;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub use self::blunders::Blunder;
use self::habits::Stay;
pub use self::habits::Worth;
use self::tactics::{Fate, Names, Tactic};
use super::referee::Referee;
use super::review::Remark;
use crate::cards::proof::Value;
use crate::cards::{CardId, CardSet};
use crate::chess::{Color, History};

const MOST_DRILLED_TACTICS: usize = 3;
/// By so many standard deviations a player must differ from the opponents. Among dozens of patterns, chance gives 2.
const MARKED_DIFFERENCE: f64 = 2.5;

/// What is looked for.
pub struct Search {
    names: Names,
    standing: CardSet,
    seeks_blunders: bool,
}

/// What one game has shown.
pub struct Findings {
    game: usize,
    player: Color,
    tactics: Vec<Tactic>,
    blunders: Vec<Blunder>,
    stays: Vec<Stay>,
}

impl Search {
    /// Among `cards`, those that a coach would look for, and in any case those that are `asked` for.
    pub fn new(cards: CardSet, asked: CardSet) -> Self {
        let names = Names::new(cards, asked);
        Self {
            standing: habits::cards(cards.difference(names.cards()), asked),
            names,
            seeks_blunders: asked.is_empty(),
        }
    }

    /// `game` is the game's number in its file.
    pub fn in_game(&self, referee: &mut Referee, history: &History, game: usize, player: Color) -> Findings {
        let tactics = tactics::find(referee, history, player, &self.names);
        let blunders =
            if self.seeks_blunders { blunders::find(referee, history, game, player, &tactics) } else { Vec::new() };
        Findings { game, player, tactics, blunders, stays: habits::find(referee, history, self.standing) }
    }
}

/// A position of one of the games.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    pub game: usize,
    /// The player's colour.
    pub colour: Color,
    #[serde(flatten)]
    pub remark: Remark,
    /// At a tactic, the move that the game went on with, as `13. Nf3`.
    pub next: Option<String>,
}

/// How often one tactic had one fate.
#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub card: CardId,
    pub times: usize,
    pub games: usize,
    /// The clearest first.
    pub positions: Vec<Moment>,
}

/// A pattern that stands on the board, in the player's position and in the opponents'.
#[derive(Clone, Debug, Serialize)]
pub struct Habit {
    pub card: CardId,
    pub worth: Option<Worth>,
    pub games: usize,
    pub opponents_games: usize,
    /// Whether the player has it so much more often that it is hardly chance.
    pub marked: bool,
    /// Where its longest stay began.
    pub position: Moment,
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub games: usize,
    /// The most frequent first.
    pub makes: Vec<Count>,
    pub suffers: Vec<Count>,
    pub misses: Vec<Count>,
    /// Those of which no list above tells, the costliest first.
    pub blunders: Vec<Blunder>,
    /// The most marked first.
    pub habits: Vec<Habit>,
    /// The tactics that cost most often, then the most marked weakness.
    pub drill: Vec<CardId>,
}

impl Summary {
    pub fn of(games: &[Findings]) -> Self {
        let habits = habits_in(games);
        let weakness = habits.iter().find(|habit| habit.marked && habit.worth == Some(Worth::Weakness));
        let mut blunders: Vec<Blunder> = games.iter().flat_map(|game| game.blunders.clone()).collect();
        blunders.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        Self {
            games: games.len(),
            makes: counts(games, Fate::Made),
            suffers: counts(games, Fate::Suffered),
            misses: counts(games, Fate::Missed),
            blunders,
            drill: costliest(games).into_iter().chain(weakness.map(|habit| habit.card)).collect(),
            habits,
        }
    }
}

impl Findings {
    fn moment(&self, remark: &Remark, next: Option<&str>) -> Moment {
        Moment { game: self.game, colour: self.player, remark: remark.clone(), next: next.map(str::to_owned) }
    }
}

fn counts(games: &[Findings], fate: Fate) -> Vec<Count> {
    let mut by_card: BTreeMap<CardId, Vec<(&Findings, &Tactic)>> = BTreeMap::new();
    for game in games {
        for tactic in game.tactics.iter().filter(|tactic| tactic.fate == fate) {
            by_card.entry(tactic.remark.card).or_default().push((game, tactic));
        }
    }
    let count = |(card, mut found): (CardId, Vec<(&Findings, &Tactic)>)| {
        found.sort_by_key(|(_, tactic)| (tactic.remark.line.len(), Reverse(tactic.stake)));
        Count {
            card,
            times: found.len(),
            games: found.iter().map(|(game, _)| game.game).collect::<BTreeSet<_>>().len(),
            positions: found.iter().map(|(game, tactic)| game.moment(&tactic.remark, Some(&tactic.played))).collect(),
        }
    };
    let mut counts: Vec<Count> = by_card.into_iter().map(count).collect();
    counts.sort_by_key(|count| (Reverse(count.times), count.card.level()));
    counts
}

/// The tactics that were suffered or missed most often, and among equals those with the most at stake.
fn costliest(games: &[Findings]) -> Vec<CardId> {
    let mut costs: BTreeMap<CardId, (usize, Value)> = BTreeMap::new();
    for tactic in games.iter().flat_map(|game| &game.tactics).filter(|tactic| tactic.fate != Fate::Made) {
        let (times, stakes) = costs.entry(tactic.remark.card).or_default();
        (*times, *stakes) = (*times + 1, *stakes + tactic.stake);
    }
    let mut cards: Vec<CardId> = costs.keys().copied().collect();
    cards.sort_by_key(|card| Reverse(costs[card]));
    cards.truncate(MOST_DRILLED_TACTICS);
    cards
}

fn habits_in(games: &[Findings]) -> Vec<Habit> {
    let cards: BTreeSet<CardId> = games.iter().flat_map(|game| &game.stays).map(|stay| stay.remark.card).collect();
    let mut habits: Vec<(f64, Habit)> = cards.into_iter().filter_map(|card| habit(games, card)).collect();
    habits.sort_by(|one, other| other.0.total_cmp(&one.0));
    habits.into_iter().map(|(_, habit)| habit).collect()
}

/// With it comes the player's lead over the opponents, by a sign test on the games in which only one side had it.
fn habit(games: &[Findings], card: CardId) -> Option<(f64, Habit)> {
    let stay = |game: &'_ Findings, side: Color| {
        game.stays.iter().position(|stay| stay.remark.card == card && stay.side == side)
    };
    let own: Vec<(&Findings, &Stay)> =
        games.iter().filter_map(|game| Some((game, &game.stays[stay(game, game.player)?]))).collect();
    let opponents_games = games.iter().filter(|game| stay(game, !game.player).is_some()).count();
    let shared = own.iter().filter(|(game, _)| stay(game, !game.player).is_some()).count();
    let unshared = (own.len() + opponents_games - 2 * shared).max(1);
    let lead = (own.len() as f64 - opponents_games as f64) / (unshared as f64).sqrt();
    let (game, longest) = own.iter().min_by_key(|(_, stay)| Reverse(stay.plies))?;
    let position = game.moment(&longest.remark, None);
    let marked = lead >= MARKED_DIFFERENCE;
    Some((lead, Habit { card, worth: Worth::of(card), games: own.len(), opponents_games, marked, position }))
}
