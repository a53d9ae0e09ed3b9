//! Quick card games to learn from. Proofs would take most of their time, so a card that needs one is valid by chance.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::super::TrainError;
use super::super::chunks::Chunks;
use crate::adviser::player::{Decision, Found, Player, Proofs};
use crate::arena::eval_command;
use crate::cards::{CardId, Level, Spoken};
use crate::chess::{ByColor, Color, History, Move, Position};
use crate::game::{CardRules, Cause, Deck, Ending, Game, Phase, Refusal, Setup};
use crate::search::cards::Learnt;
use crate::search::{Limits, Score, Signals};

const GAMES_PER_FILE: usize = 100;
/// The glyph `?`, which marks a move that was drawn at random. Such moves show what the search must judge and good
/// play never reaches.
pub(super) const RANDOM_MOVE: u8 = 2;
const CHANCE_OF_RANDOM_MOVE: f64 = 0.03;
const CHANCE_OF_RANDOM_PASS: f64 = 0.05;
const LEVELS: [(Level, u32); 3] = [(Level::Beginner, 25), (Level::Intermediate, 10), (Level::Expert, 65)];
/// A side that draws nothing stands for one whose opponent is in time trouble.
const DRAWS: [([u8; 2], u32); 7] =
    [([2, 2], 82), ([1, 1], 3), ([3, 3], 3), ([1, 3], 4), ([3, 1], 4), ([0, 2], 2), ([2, 0], 2)];
/// A chance that a card has found stays for about so many plies.
const PLIES_OF_LUCK: usize = 4;
const MOST_PLIES: usize = 240;
/// In centipawns.
const DECIDED_LEAD: i32 = 900;
const DECIDED_PLIES: u32 = 4;
/// A game that is broken off counts as won with this lead, from which a win is likelier than a draw.
const WINNING_LEAD: i32 = 180;

/// What to play, and where to keep it.
pub struct Job<'a> {
    pub starts: &'a [Position],
    pub folder: &'a Path,
    pub nodes: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl std::ops::Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

impl Job<'_> {
    fn chunks(&self) -> Chunks<'_> {
        Chunks { starts: self.starts, per_file: GAMES_PER_FILE, folder: self.folder, extension: "pgn", seed: self.seed }
    }

    /// The number of files that the whole job writes.
    pub fn files(&self) -> usize {
        self.chunks().files()
    }

    /// Writes one file unless it is there already, and says how its games went for the first player, who has White in
    /// every other one.
    pub fn write(&self, file: usize, players: [Player; 2]) -> Result<Results, TrainError> {
        let (mut players, mut results) = (ByColor(players), Results::default());
        self.chunks().write(file, |starts, mut random| {
            let mut text = String::new();
            for (&start, first) in starts.iter().zip(Color::ALL.into_iter().cycle()) {
                let setup = Setup { start: History::new(start), cards: Some(rules(&mut random)), time_control: None };
                let mut game = Game::new(setup).map_err(|fault| TrainError::content(self.folder, fault))?;
                play(&mut game, &mut players, self.nodes, random.next_u64(), Some(&mut random))
                    .map_err(|fault| TrainError::content(self.folder, fault))?;
                text += &game.to_pgn().to_string();
                text.push('\n');
                match game.ending().and_then(|ending| ending.winner) {
                    None => results.draws += 1,
                    Some(winner) if winner == first => results.wins += 1,
                    Some(_) => results.losses += 1,
                }
                players.0.reverse();
            }
            Ok(text.into_bytes())
        })?;
        Ok(results)
    }
}

fn rules(random: &mut ChaCha8Rng) -> CardRules {
    fn pick<T: Copy>(choices: &[(T, u32)], random: &mut ChaCha8Rng) -> T {
        choices.choose_weighted(random, |choice| choice.1).expect("the weights are positive").0
    }
    let deck = Deck::full().limited_to(pick(&LEVELS, random));
    CardRules { draws: ByColor(pick(&DRAWS, random)), ..CardRules::shuffled(&deck, random.next_u64()) }
}

/// Finds each card valid as often as its rate says.
struct Luck(u64);

impl Proofs for Luck {
    fn first_valid(&mut self, history: &History, cards: &[CardId], _: &dyn Fn() -> bool) -> Found {
        let is_lucky = |&card: &CardId| {
            let mut hasher = DefaultHasher::new();
            (self.0, card.index(), history.moves().count() / PLIES_OF_LUCK).hash(&mut hasher);
            (hasher.finish() as f32) < Learnt::built_in().rate(card) * u64::MAX as f32
        };
        Found { cards: cards.iter().copied().find(is_lucky).into_iter().collect(), left_out: 0 }
    }
}

/// Plays a game to its end, with the scores in its notes. With `whims`, a few decisions are random.
pub fn play(
    game: &mut Game,
    players: &mut ByColor<Player>,
    nodes: u64,
    luck: u64,
    mut whims: Option<&mut ChaCha8Rng>,
) -> Result<(), Refusal> {
    players.0.iter_mut().for_each(|player| player.engine().clear());
    let mut decided_plies = 0;
    while game.phase() != Phase::Over {
        let (actor, phase) = (game.actor(), game.phase());
        let limits = Limits::nodes(if phase == Phase::Move { nodes } else { nodes.div_ceil(2) });
        let mut whim =
            |chance| whims.as_deref_mut().and_then(|random| random.random_bool(chance).then(|| random.next_u32()));
        let (player, view, signals) = (&mut players[actor], game.view(actor), Signals::new());
        if phase == Phase::Move {
            let (report, moves) =
                (player.choose_move(&view, &limits, &signals, &mut |_| {}), game.position().legal_moves());
            let instead = whim(CHANCE_OF_RANDOM_MOVE).map(|number| moves[number as usize % moves.len()]);
            make_move(game, instead.or(report.best_move()).unwrap_or(moves[0]), instead.is_some(), report.score())?;
            let lead = report.score().cp();
            decided_plies = if lead.abs() >= DECIDED_LEAD { decided_plies + 1 } else { 0 };
            if game.phase() != Phase::Over && (decided_plies >= DECIDED_PLIES || game.turns().len() >= MOST_PLIES) {
                let winner = (lead.abs() >= WINNING_LEAD).then_some(if lead > 0 { actor } else { !actor });
                game.end(Ending { winner, cause: Cause::Adjudication })?;
            }
            continue;
        }
        match player.decide(phase, &view, &mut Luck(luck), &limits, &signals) {
            Some(Decision::Card(card)) if whim(CHANCE_OF_RANDOM_PASS).is_none() => {
                game.play_card(card, Spoken::default())?;
                game.decide(true, None)?;
            }
            Some(Decision::Return(placement)) => game.return_piece(placement)?,
            _ => game.pass()?,
        }
    }
    Ok(())
}

fn make_move(game: &mut Game, mv: Move, is_random: bool, score: Score) -> Result<(), Refusal> {
    let for_white = game.actor().pick(score, -score).cp();
    game.play_move(mv)?;
    game.last_notes().comments.push(eval_command(for_white));
    game.last_notes().nags.extend(is_random.then_some(RANDOM_MOVE));
    Ok(())
}
