//! What the arena asks of an engine, its own or another.

use std::time::Duration;

use super::ArenaError;
use crate::adviser::player::Proofs;
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::chess::{ByColor, Move, Return};
use crate::game::{Cause, Game};

/// The score of a mate on the board, in centipawns.
pub const MATE_SCORE: i32 = 32_000;

/// What one decision may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Nodes(u64),
    Time(Duration),
}

impl Budget {
    /// One of so many equal parts, and never nothing.
    pub fn part(self, parts: u32) -> Self {
        match self {
            Self::Nodes(nodes) => Self::Nodes((nodes / u64::from(parts)).max(1)),
            Self::Time(time) => Self::Time(time / parts),
        }
    }

    /// What is left when a part is taken out.
    pub fn without(self, part: Self) -> Self {
        match (self, part) {
            (Self::Nodes(nodes), Self::Nodes(part)) => Self::Nodes(nodes.saturating_sub(part).max(1)),
            (Self::Time(time), Self::Time(part)) => Self::Time(time.saturating_sub(part)),
            _ => self,
        }
    }
}

/// What a move may cost: a fixed budget, or what the engine takes from its clock.
#[derive(Clone, Copy, Debug)]
pub enum Allowance {
    Fixed(Budget),
    Clocks { remaining: ByColor<Duration>, increment: Duration, moves_to_go: Option<u32> },
}

impl Allowance {
    /// For the side that is to act, if the game has clocks.
    pub fn on_clocks(game: &Game) -> Option<Self> {
        let (remaining, increment) = (game.clocks()?, game.setup().time_control?.increment);
        Some(Self::Clocks { remaining, increment, moves_to_go: game.moves_to_go(game.actor()) })
    }
}

/// How much of the card game a contestant plays for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSense {
    /// The arena plays its first valid card for it.
    Blind,
    /// It finds its cards with the arena's referee, and chooses among them.
    Chooses,
    /// It chooses from its whole hand, and loses a card that is not valid.
    Judges,
}

pub struct ChosenMove {
    pub mv: Move,
    /// The mover's own score in centipawns.
    pub score: Option<i32>,
    /// Words for the record, if the move is not simply the engine's.
    pub note: Option<String>,
}

/// Why a game does not go on as chess.
#[derive(Debug)]
pub enum Mishap {
    /// The engine loses this game. The reason reads on from its name: "crashed".
    Forfeit { cause: Cause, reason: String },
    /// The match cannot go on.
    Fatal(ArenaError),
}

pub trait Contestant: Send {
    fn name(&self) -> &str;

    /// Forgets the last game, so that no game depends on those before it.
    fn new_game(&mut self, seed: u64) -> Result<(), Mishap>;

    fn choose_move(&mut self, game: &Game, allowance: Allowance) -> Result<ChosenMove, Mishap>;

    /// Called only when there is more than one legal return.
    fn choose_return(&mut self, game: &Game, budget: Budget) -> Result<Return, Mishap>;

    fn card_sense(&self) -> CardSense;

    /// The cards that it takes to be valid. The arena pays for the verdicts. One who judges for itself is not asked.
    fn find_cards(&mut self, game: &Game, referee: &mut Referee) -> Vec<CardId> {
        referee.first_valid(game.history(), game.hand(game.attacker()), &|| true).cards
    }

    /// One of the cards, which come in drawing order, or none to pass. A blind player is not asked.
    fn choose_card(&mut self, game: &Game, offered: &[CardId], budget: Budget) -> Result<Option<CardId>, Mishap>;
}
