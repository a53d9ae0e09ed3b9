//! How a game ends.

use std::fmt;

use crate::chess::{Color, Outcome, Position};
use crate::formats::pgn::GameResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Board(Outcome),
    Resignation,
    Agreement,
    TimeForfeit,
    RulesInfraction,
    Abandoned,
    Adjudication,
    /// A record gives a result and does not say how it came about.
    Unstated,
}

const TERMINATIONS: [(Cause, &str); 6] = [
    (Cause::Resignation, "resignation"),
    (Cause::Agreement, "agreement"),
    (Cause::TimeForfeit, "time forfeit"),
    (Cause::RulesInfraction, "rules infraction"),
    (Cause::Abandoned, "abandoned"),
    (Cause::Adjudication, "adjudication"),
];

impl Cause {
    /// The `Termination` tag, for an ending that the board does not show.
    pub fn termination(self) -> Option<&'static str> {
        TERMINATIONS.iter().find(|(cause, _)| *cause == self).map(|&(_, text)| text)
    }

    pub(super) fn from_termination(text: &str) -> Self {
        let known = TERMINATIONS.iter().find(|(_, known)| known.eq_ignore_ascii_case(text.trim()));
        known.map_or(Self::Unstated, |&(cause, _)| cause)
    }
}

/// A few words, such as "checkmate" or "time forfeit".
impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(outcome) => outcome.fmt(formatter),
            other => formatter.write_str(other.termination().unwrap_or("an unstated cause")),
        }
    }
}

impl Ending {
    pub(super) fn on_board(outcome: Outcome) -> Self {
        Self { winner: outcome.winner(), cause: Cause::Board(outcome) }
    }

    pub(super) fn by_flag(position: &Position, flagged: Color) -> Self {
        Self { winner: position.has_mating_material(!flagged).then_some(!flagged), cause: Cause::TimeForfeit }
    }

    pub fn result(self) -> GameResult {
        match self.winner {
            Some(Color::White) => GameResult::WhiteWins,
            Some(Color::Black) => GameResult::BlackWins,
            None => GameResult::Draw,
        }
    }
}

/// A sentence without its full stop, such as "White wins by checkmate".
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.winner {
            Some(Color::White) => "White wins",
            Some(Color::Black) => "Black wins",
            None => "Draw",
        })?;
        match (self.cause, self.winner) {
            (Cause::Unstated, _) => Ok(()),
            (Cause::TimeForfeit, Some(_)) => formatter.write_str(" on time"),
            (Cause::TimeForfeit, None) => formatter.write_str(": a flag fell, and the other side cannot mate"),
            (Cause::Abandoned, _) => formatter.write_str(": the game was abandoned"),
            (cause, _) => write!(formatter, " by {cause}"),
        }
    }
}
