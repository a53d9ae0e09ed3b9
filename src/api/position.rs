//! A position with its past.

use std::str::FromStr;
use std::time::Duration;

use super::Error;
use crate::chess::{Color, History};
use crate::formats::positions::{self, PositionLine};
use crate::game::{self, DEFAULT_TIME_TROUBLE, SetupError};

/// One of the two players.
///
/// ```
/// # use cardsharp::{Position, Side};
/// assert_eq!(Position::default().turn(), Side::White);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that moves first.
    White,
    /// The other side.
    Black,
}

pub(super) fn side(color: Color) -> Side {
    if color == Color::White { Side::White } else { Side::Black }
}

/// A board, its captured pieces, and the moves and returns that led to it. The default is the starting position.
///
/// It is parsed from a FEN, which `captured LIST`, the defender's `clock TIME` and `moves …` may follow. The side that has
/// just moved is the *attacker*, who may play a card; the side to move is the *defender*, who gives a piece back.
///
/// ```
/// let mut position: cardsharp::Position = "4k3/8/8/8/8/8/r7/4K3 w - - captured N moves Kf1".parse()?;
/// assert_eq!(position.legal_returns(), ["N@b1", "N@g1"]);
/// position.play("N@g1 Ra1+")?;
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/r4KN1 w - - 1 2");
/// # Ok::<(), cardsharp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub(super) history: History,
    pub(super) defender_clock: Option<Duration>,
    warnings: Vec<String>,
}

impl Position {
    /// Plays moves in SAN or UCI form, with returns such as `N@b1` among them. After an error nothing has been played.
    ///
    /// The rules for an attack are not checked; see [`attack_blocked_by`](Self::attack_blocked_by). A move forgets the
    /// clock, which was the other side's.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        let before = self.history.steps().len();
        if let Err(error) = self.history.play_text(moves) {
            self.history.truncate(before);
            return Err(Error::new(error));
        }
        if self.history.steps()[before..].iter().any(|step| step.as_move().is_some()) {
            self.defender_clock = None;
        }
        Ok(())
    }

    /// The board as a FEN of six fields.
    pub fn fen(&self) -> String {
        self.history.position().to_string()
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        side(self.history.position().turn())
    }

    /// Whether the game has ended, by mate or by a rule that draws it.
    pub fn is_over(&self) -> bool {
        self.history.outcome().is_some()
    }

    /// The legal moves in UCI form.
    pub fn legal_moves(&self) -> Vec<String> {
        self.history.position().legal_moves().iter().map(ToString::to_string).collect()
    }

    /// The ways in which the defender can give a piece back, such as `N@b1`.
    pub fn legal_returns(&self) -> Vec<String> {
        self.history.legal_returns().iter().map(ToString::to_string).collect()
    }

    /// What forbids playing a card now: `game-over`, `defender-behind`, `defender-in-time-trouble` or
    /// `nothing-to-return`. Empty when an attack is allowed.
    pub fn attack_blocked_by(&self) -> Vec<&'static str> {
        game::blocked_by(&self.history, self.defender_clock, DEFAULT_TIME_TROUBLE).names()
    }

    /// What was dropped from the FEN, such as castling rights that cannot be true.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let PositionLine { history, clock, warnings, .. } = positions::parse_line(text).map_err(Error::new)?;
        if history.start().needs_chess960() {
            return Err(Error::new(SetupError::Chess960));
        }
        Ok(Self { history, defender_clock: clock, warnings })
    }
}
