//! What a game consists of, and what can be asked of it.

use std::time::Duration;

use super::{Blocked, DEFAULT_TIME_TROUBLE, Deck, Ending, Setup, SetupError, Turn, View, blocked_by};
use crate::cards::{CardId, CardSet, OwnCards};
use crate::chess::{ByColor, Color, History, Position};
use crate::formats::pgn::{Notes, Tags};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The side to move moves.
    Move,
    /// The side that has just moved plays a card or passes, on its own clock.
    Attack,
    /// The card is to be decided. The clocks stand still.
    Contest(CardId),
    /// The card has won, and the side to move returns a piece. The clocks stand still.
    Return(CardId),
    Over,
}

/// A game of Chess With Cards, or of plain chess. It never reads a clock and never judges a card: it is told.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) setup: Setup,
    pub(super) tags: Tags,
    pub(super) intro: Notes,
    pub(super) warnings: Vec<String>,
    pub(super) history: History,
    pub(super) turns: Vec<Turn>,
    pub(super) hands: ByColor<Vec<CardId>>,
    pub(super) spent: CardSet,
    pub(super) pool: CardSet,
    pub(super) own_cards: OwnCards,
    pub(super) dealt: usize,
    pub(super) clocks: ByColor<Option<Duration>>,
    pub(super) phase: Phase,
    pub(super) ending: Option<Ending>,
    pub(super) epilogue: Option<super::record::Epilogue>,
}

impl Game {
    pub fn new(mut setup: Setup) -> Result<Self, SetupError> {
        setup.start = History::with_captured(*setup.start.position(), setup.start.captured());
        if let Some(rules) = &setup.cards {
            let mut seen = CardSet::EMPTY;
            if let Some(&card) = rules.deck.iter().find(|&&card| !seen.insert(card)) {
                return Err(SetupError::CardTwice(card));
            }
            if setup.start.position().needs_chess960() {
                return Err(SetupError::Chess960);
            }
        }
        Ok(Self::begin(setup))
    }

    pub(super) fn begin(setup: Setup) -> Self {
        let ending = setup.start.outcome().map(Ending::on_board);
        let pool = setup.cards.iter().flat_map(|rules| rules.deck.iter().copied()).collect();
        Self {
            tags: Tags::default(),
            intro: Notes::default(),
            warnings: Vec::new(),
            history: setup.start.clone(),
            turns: Vec::new(),
            hands: ByColor::default(),
            spent: setup.cards.as_ref().and_then(|rules| rules.paper).unwrap_or_default().spent,
            pool,
            own_cards: OwnCards::behind(pool),
            dealt: 0,
            clocks: ByColor::from_fn(|_| setup.time_control.map(|control| control.base)),
            phase: if ending.is_some() { Phase::Over } else { Phase::Move },
            ending,
            epilogue: None,
            setup,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn has_cards(&self) -> bool {
        self.setup.cards.is_some()
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Who acts next: the attacker in `Attack`, otherwise the side to move.
    pub fn actor(&self) -> Color {
        if self.phase == Phase::Attack { self.attacker() } else { self.position().turn() }
    }

    /// The side that has just moved.
    pub fn attacker(&self) -> Color {
        !self.position().turn()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// In drawing order.
    pub fn hand(&self, color: Color) -> &[CardId] {
        &self.hands[color]
    }

    /// The cards that have been played, whether they won or lost.
    pub fn spent(&self) -> CardSet {
        self.spent
    }

    /// Every card in this game.
    pub fn pool(&self) -> CardSet {
        self.pool
    }

    /// `deck` as it serves for this game: the cards that the game defines replace the deck's own.
    pub fn deck_from(&self, deck: &Deck) -> Deck {
        if self.own_cards.is_empty() { deck.clone() } else { deck.clone().with_own(self.own_cards.clone()) }
    }

    /// The cards that this game's deck defines.
    pub fn own_cards(&self) -> &OwnCards {
        &self.own_cards
    }

    /// How many cards are still to be drawn.
    pub fn deck_cards(&self) -> usize {
        self.pool.len() - self.dealt
    }

    pub fn clock(&self, color: Color) -> Option<Duration> {
        self.clocks[color]
    }

    pub fn clocks(&self) -> Option<ByColor<Duration>> {
        Some(ByColor::new(self.clock(Color::White)?, self.clock(Color::Black)?))
    }

    /// Whose clock runs now, if anyone's.
    pub fn running_clock(&self) -> Option<Color> {
        let runs = matches!(self.phase, Phase::Move | Phase::Attack) && self.clock(self.actor()).is_some();
        runs.then(|| self.actor())
    }

    pub fn time_trouble(&self) -> Duration {
        self.setup.cards.as_ref().map_or(DEFAULT_TIME_TROUBLE, |rules| rules.time_trouble)
    }

    /// What keeps the side that has just moved from attacking.
    pub fn blocked(&self) -> Blocked {
        let mut blocked = blocked_by(&self.history, self.clock(self.position().turn()), self.time_trouble());
        blocked.set(Blocked::GAME_OVER, self.phase == Phase::Over);
        blocked
    }

    pub fn view(&self, me: Color) -> View {
        View {
            me,
            history: self.history.clone(),
            hand: self.hands[me].clone(),
            spent: self.spent,
            pool: self.pool,
            opponent_cards: self.hands[!me].len(),
            deck_cards: self.deck_cards(),
            draws: self.setup.cards.as_ref().map(|rules| rules.draws).unwrap_or_default(),
            time_trouble: self.time_trouble(),
            clocks: self.clocks(),
        }
    }

    /// The record's tags. Those that describe the setup and the ending are written from the game itself.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// What was put right when the record was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds words to the record after the last move. They stay words, whatever they look like.
    pub fn annotate(&mut self, text: &str) {
        self.last_notes().comments.push(text.replace("[%", "[ %"));
    }

    /// The notes after the last move, or before the first.
    pub fn last_notes(&mut self) -> &mut Notes {
        self.turns.last_mut().map_or(&mut self.intro, |turn| &mut turn.notes)
    }

    /// What the side that has just moved gains at the end of its turn.
    pub(super) fn increment(&self) -> Duration {
        let Some(control) = self.setup.time_control else { return Duration::ZERO };
        let ends_period = control.moves.is_some() && self.moves_to_go(self.attacker()) == control.moves;
        control.increment + if ends_period { control.base } else { Duration::ZERO }
    }

    /// The moves that a side has yet to make in the time control's present period.
    pub fn moves_to_go(&self, side: Color) -> Option<u32> {
        let period = self.setup.time_control?.moves?;
        let plies = self.turns.len();
        let made = if side == self.history.start().turn() { plies.div_ceil(2) } else { plies / 2 };
        Some(period - made as u32 % period)
    }

    /// Whether the side that has just moved has not yet finished its turn.
    pub(super) fn turn_is_open(&self) -> bool {
        matches!(self.phase, Phase::Attack | Phase::Contest(_) | Phase::Return(_))
    }
}
