//! Measures the piles on a file of game records: `cargo bench --bench piles -- GAMES.pgn [--cards] [--promises]`.
//!
//! After each move every unspent card is judged and sorted. The run fails if a card in Not Anymore is valid later, or
//! if Maybe Now is too small or too little better than Maybe Later, among all unspent cards or among those held.
//! `--cards` adds a row for each card. `--promises` checks Not Anymore alone, which is far quicker.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::process::ExitCode;

use cardsharp::adviser::piles::{Pile, Sorter, Standing};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, CardSet};
use cardsharp::chess::Color;
use cardsharp::formats::pgn::Reader;
use cardsharp::game::{Game, Moment};
use rayon::prelude::*;

/// Five moves of each side.
const HORIZON_PLIES: usize = 10;
const LEAST_SHARE_NOW: f64 = 0.1;
const LEAST_RATIO: f64 = 3.0;

/// The cards after one move.
struct Ply {
    /// Each unspent card that was not valid after the move, with its pile.
    sorted: Vec<(CardId, Pile)>,
    held: CardSet,
    /// Valid after the move, or after one of the returns that followed it.
    valid: CardSet,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    sorted: [u64; 4],
    came_true: [u64; 4],
}

impl Tally {
    fn add(&mut self, pile: Pile, came_true: bool) {
        self.sorted[pile as usize] += 1;
        self.came_true[pile as usize] += u64::from(came_true);
    }

    fn share(&self, pile: Pile) -> f64 {
        self.sorted[pile as usize] as f64 / self.sorted.iter().sum::<u64>().max(1) as f64
    }

    fn rate(&self, pile: Pile) -> f64 {
        self.came_true[pile as usize] as f64 / self.sorted[pile as usize].max(1) as f64
    }

    fn meets_targets(&self) -> bool {
        self.share(Pile::Now) >= LEAST_SHARE_NOW && self.rate(Pile::Now) >= LEAST_RATIO * self.rate(Pile::Later)
    }

    fn row(&self, name: &str) -> String {
        let cell = |pile| format!("{:5.1} {:5.1}", 100.0 * self.share(pile), 100.0 * self.rate(pile));
        format!("{name:26}{}", Pile::ALL.map(cell).join("   "))
    }
}

#[derive(Clone, Copy)]
struct Options {
    by_card: bool,
    promises_only: bool,
}

fn plies(game: &Game, options: Options) -> Vec<Ply> {
    let mut given_up = CardSet::EMPTY;
    let mut referee = Referee::new();
    let mut plies: Vec<Ply> = Vec::new();
    let mut steps_judged = 0;
    game.walk(|game, moment| {
        let (history, unspent) = (game.history(), game.pool() - game.spent());
        if std::mem::replace(&mut steps_judged, history.steps().len()) == history.steps().len() {
            return;
        }
        let judged = if options.promises_only { unspent.intersection(given_up) } else { unspent };
        let valid: CardSet = judged.iter().filter(|&card| referee.is_valid(history, card)).collect();
        if let (Moment::Card(_) | Moment::TurnOver(_), Some(ply)) = (moment, plies.last_mut()) {
            ply.valid = ply.valid.union(valid);
        } else {
            let sorter = Sorter::new(history);
            let pile_of = |card| (card, sorter.sort(card, Standing::NotValid).pile);
            let held = Color::ALL.iter().flat_map(|&side| game.hand(side)).copied().collect();
            let sorted: Vec<_> = (unspent - valid).iter().map(pile_of).collect();
            let gone = sorted.iter().filter(|(_, pile)| *pile == Pile::NotAnymore).map(|&(card, _)| card);
            given_up = given_up.union(gone.collect());
            plies.push(Ply { sorted, held, valid });
        }
    });
    plies
}

fn valid_in(plies: &[Ply]) -> CardSet {
    plies.iter().fold(CardSet::EMPTY, |valid, ply| valid.union(ply.valid))
}

fn measure(path: &str, options: Options) -> Result<bool, Box<dyn Error>> {
    let mut games = Vec::new();
    for record in Reader::new(File::open(path)?) {
        games.push(Game::from_pgn(&record?)?);
    }
    // An engine that plays itself by nodes plays both games of a pair alike.
    games.dedup_by(|a, b| a.history().steps() == b.history().steps());
    let mut out = io::stdout();
    let (mut all, mut held, mut cards) = (Tally::default(), Tally::default(), BTreeMap::<CardId, Tally>::new());
    let mut broken_promises = 0;
    for (number, plies) in (1..).zip(games.par_iter().map(|game| plies(game, options)).collect::<Vec<_>>()) {
        let mut broken = CardSet::EMPTY;
        for (index, ply) in plies.iter().enumerate() {
            let later = &plies[index..];
            let (soon, ever) = (valid_in(&later[..later.len().min(HORIZON_PLIES + 1)]), valid_in(later));
            for &(card, pile) in &ply.sorted {
                all.add(pile, soon.contains(card));
                cards.entry(card).or_default().add(pile, soon.contains(card));
                if ply.held.contains(card) {
                    held.add(pile, soon.contains(card));
                }
                if pile == Pile::NotAnymore && ever.contains(card) && broken.insert(card) {
                    writeln!(out, "game {number}: {card} is in Not Anymore after ply {}, and valid later", index + 1)?;
                }
            }
        }
        broken_promises += broken.len();
    }
    writeln!(out, "{} different games; {broken_promises} cards in Not Anymore were valid later", games.len())?;
    if options.promises_only {
        return Ok(broken_promises == 0);
    }
    writeln!(out, "Per cent of the cards not valid in each pile, and of those, valid within five moves.")?;
    writeln!(out, "{:26}{}", "", Pile::ALL.map(|pile| format!("{:>11}", pile.id())).join("   "))?;
    for card in CardId::all().filter(|_| options.by_card) {
        writeln!(out, "{}", cards.entry(card).or_default().row(&card.id()))?;
    }
    writeln!(out, "{}\n{}", all.row("unspent cards"), held.row("held cards"))?;

    Ok(broken_promises == 0 && all.meets_targets() && held.meets_targets())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some(path) = arguments.iter().find(|argument| argument.to_lowercase().contains(".pgn")) else {
        writeln!(io::stderr(), "piles: nothing measured; name a .pgn file of game records")?;
        return Ok(ExitCode::SUCCESS);
    };
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let is_met = measure(path, Options { by_card: has("--cards"), promises_only: has("--promises") })?;
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
