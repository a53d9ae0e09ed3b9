//! One move, and the cards that follow it.

use std::time::Duration;

use crate::cards::{CardId, Spoken, Verdict};
use crate::chess::{Color, Move, Return};
use crate::formats::pgn::Notes;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub mover: Color,
    pub mv: Move,
    pub san: String,
    pub drawn: Vec<CardId>,
    pub cards: Vec<CardPlay>,
    /// The mover's clock at the end of the turn, increment included; in an open turn, as if it ended now.
    pub clock: Option<Duration>,
    /// What the mover spent on the move and on choosing cards, where that was noted.
    pub spent: Option<Duration>,
    /// The card that was on the table when the game ended. It brought nothing back.
    pub unsettled: Option<CardPlay>,
    /// The mover could have played a card, or another, and did not.
    pub passed: bool,
    /// Comments, glyphs and variations, with the commands that this version does not know.
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardPlay {
    pub card: CardId,
    pub spoken: Spoken,
    /// The program's verdict, if it was asked for. Between two people it need not match the result.
    pub verdict: Option<Verdict>,
    pub result: CardResult,
    /// Words of the record that this version does not know, as `key=value`.
    pub unknown: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardResult {
    /// Not yet decided.
    Pending,
    /// The attack has succeeded, and the return is not yet chosen.
    Won,
    Returned(Return),
    Lost,
}
