//! The search for a move or a return.

use std::fmt;
use std::time::Duration;

use super::{Card, Deck, Error, Position};
use crate::adviser::known::Known;
use crate::adviser::player::{Player, Style};
use crate::cards::CardSet;
use crate::chess::{ByColor, Move};
use crate::formats::time::MAX_TIME;
use crate::game::View;
use crate::search::{self, Limits, Signals};

/// How long a search runs.
///
/// ```
/// # use cardsharp::{Engine, Limit, Position};
/// let limit = Limit::Time(std::time::Duration::from_millis(20));
/// assert!(Engine::new().search(&Position::default(), limit).is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// To this depth in plies.
    Depth(u32),
    /// For about this many positions.
    Nodes(u64),
    /// For this time.
    Time(Duration),
}

/// What a position is worth to the side to move.
///
/// ```
/// # use cardsharp::{Engine, Limit, Position, Score};
/// let position: Position = "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1".parse()?;
/// let best = Engine::new().search(&position, Limit::Depth(4));
/// assert_eq!(best.map(|choice| choice.score), Some(Score::Mate(1)));
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// In hundredths of a pawn.
    Centipawns(i32),
    /// The moves to mate: negative when being mated, and 0 for a mate on the board.
    Mate(i32),
}

/// A move or a return, as the search sees it.
///
/// ```
/// # use cardsharp::{Engine, Limit, Position};
/// let mut position: Position = "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1".parse()?;
/// let best = Engine::new().search(&position, Limit::Depth(4)).expect("there is a legal move");
/// position.play(&best.step)?;
/// assert!(position.is_over());
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move in UCI form, or the return as in `N@b1`. [`Position::play`] reads both.
    pub step: String,
    /// For the side that chooses.
    pub score: Score,
    /// The moves expected after it.
    pub line: Vec<String>,
}

/// Chooses for the side to move, on one thread. It plays plain chess until it is given cards.
///
/// ```
/// # use cardsharp::{Engine, Limit, Position};
/// let (position, mut engine) = (Position::default(), Engine::new());
/// engine.set_cards(&["fianchetto".parse()?, "fork".parse()?], &[])?;
/// let best = engine.search(&position, Limit::Nodes(5_000)).expect("there is a legal move");
/// assert!(position.legal_moves().contains(&best.step));
/// # Ok::<(), cardsharp::Error>(())
/// ```
pub struct Engine {
    player: Player,
    cards: Option<Known>,
}

impl Engine {
    /// An engine at full strength.
    pub fn new() -> Self {
        Self { player: Player::new(Style::Aware), cards: None }
    }

    /// Plays for the cards from now on, with the whole deck and two cards a move. `hand` is that of the side to move.
    ///
    /// A card that is held twice, or both held and spent, is an error.
    pub fn set_cards(&mut self, hand: &[Card], spent: &[Card]) -> Result<(), Error> {
        self.set_cards_of(&Deck::default(), hand, spent)
    }

    /// The same in a game with another deck. A card that is not of that deck is an error.
    pub fn set_cards_of(&mut self, deck: &Deck, hand: &[Card], spent: &[Card]) -> Result<(), Error> {
        let pool = deck.cards().map(|card| card.0).collect::<CardSet>();
        if let Some(stranger) = hand.iter().chain(spent).find(|card| !pool.contains(card.0)) {
            return Err(Error::new(format_args!("the card {stranger} is not in this deck")));
        }
        if let Some((_, twice)) = hand.iter().enumerate().find(|&(index, card)| hand[..index].contains(card)) {
            return Err(Error::new(format_args!("the card {twice} is held twice")));
        }
        let known = Known {
            hand: hand.iter().map(|card| card.0).collect(),
            spent: spent.iter().map(|card| card.0).collect(),
            pool,
            ..Known::default()
        };
        known.check().map_err(Error::new)?;
        self.cards = Some(known);
        Ok(())
    }

    /// The best move; none if there is no legal one.
    pub fn search(&mut self, position: &Position, limit: Limit) -> Option<Choice> {
        let report = self.player.choose_move(&self.view(position), &limits(limit), &Signals::new(), &mut |_| {});
        let (best, rest) = report.lines.first()?.moves.split_first()?;
        Some(choice(best, report.score(), rest))
    }

    /// The defender's legal returns, best first. They share a limit of nodes or time.
    pub fn rank_returns(&mut self, position: &Position, limit: Limit) -> Vec<Choice> {
        let ranked = self.player.rank_returns(&self.view(position), &limits(limit), &Signals::new());
        ranked.iter().map(|option| choice(&option.placement, option.score, &option.line)).collect()
    }

    fn view(&self, position: &Position) -> View {
        let (history, me) = (position.history.clone(), position.history.position().turn());
        let Some(known) = &self.cards else { return View::plain(history) };
        let clocks =
            position.defender_clock.map(|own| ByColor::from_fn(|side| if side == me { own } else { MAX_TIME }));
        View { clocks, ..known.view(me, history) }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

fn limits(limit: Limit) -> Limits {
    match limit {
        Limit::Depth(plies) => Limits::depth(plies),
        Limit::Nodes(nodes) => Limits::nodes(nodes),
        Limit::Time(time) => Limits::movetime(time),
    }
}

fn choice(step: &dyn fmt::Display, score: search::Score, line: &[Move]) -> Choice {
    Choice {
        step: step.to_string(),
        score: score.mate().map_or(Score::Centipawns(score.cp()), Score::Mate),
        line: line.iter().map(ToString::to_string).collect(),
    }
}
