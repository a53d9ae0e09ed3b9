//! Ending a game of plain chess early, when both engines' scores agree on its result.

use std::fmt;
use std::str::FromStr;

use crate::chess::{Color, Position};
use crate::formats::text::excerpt;
use crate::game::{Cause, Ending};

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
}

/// Both engines see the same side ahead by at least `centipawns`, for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    moves: u16,
    centipawns: u16,
}

/// From move `first_move` on, both engines' scores stay within `centipawns` of zero for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    first_move: u16,
    moves: u16,
    centipawns: u16,
}

/// Follows one game's scores.
#[derive(Default)]
pub(super) struct Adjudicator {
    rules: Adjudication,
    leader: Option<Color>,
    leading_plies: u32,
    level_plies: u32,
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Takes the position after a move, and the mover's own score for it.
    pub fn after_move(&mut self, position: &Position, score: Option<i32>) -> Option<Ending> {
        let mover = !position.turn();
        if let Some(rule) = self.rules.resign {
            let decisive = score.filter(|score| score.abs() >= rule.centipawns.into());
            let leader = decisive.map(|score| if score > 0 { mover } else { !mover });
            self.leading_plies = if leader == self.leader { self.leading_plies + 1 } else { 1 };
            self.leader = leader;
            if leader.is_some() && self.leading_plies >= 2 * u32::from(rule.moves) {
                return Some(Ending { winner: leader, cause: Cause::Adjudication });
            }
        }
        let rule = self.rules.draw?;
        // After a capture or a pawn move the game is still developing.
        let is_level = score.is_some_and(|score| score.abs() <= rule.centipawns.into()) && position.halfmoves() > 0;
        self.level_plies = if is_level { self.level_plies + 1 } else { 0 };
        let is_drawn = position.fullmoves() >= rule.first_move.into() && self.level_plies >= 2 * u32::from(rule.moves);
        is_drawn.then_some(Ending { winner: None, cause: Cause::Adjudication })
    }
}

fn numbers(text: &str) -> Vec<u16> {
    text.split(',').map(|number| number.trim().parse::<u16>()).collect::<Result<_, _>>().unwrap_or_default()
}

impl FromStr for ResignRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match numbers(text)[..] {
            [moves @ 1..=u16::MAX, centipawns @ 1..=u16::MAX] => Ok(Self { moves, centipawns }),
            _ => Err(format!("\"{}\" is not moves and centipawns, such as 3,600", excerpt(text))),
        }
    }
}

impl FromStr for DrawRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match numbers(text)[..] {
            [first_move, moves @ 1..=u16::MAX, centipawns] => Ok(Self { first_move, moves, centipawns }),
            _ => Err(format!("\"{}\" is not a move number, moves and centipawns, such as 40,8,10", excerpt(text))),
        }
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.moves, self.centipawns)
    }
}

impl fmt::Display for DrawRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{}", self.first_move, self.moves, self.centipawns)
    }
}
