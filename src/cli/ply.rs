//! The value of `--ply`: a count of moves, or a move's number as `review` prints it.

use std::str::FromStr;

use crate::chess::{Color, san};
use crate::game::Game;

#[derive(Clone, Debug)]
pub(super) enum Ply {
    Count(usize),
    /// `26.`, `26...` or, with the move, `26... Nf6`.
    Move {
        number: u32,
        side: Color,
        written: String,
    },
}

impl FromStr for Ply {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USAGE: &str = "write a count of moves, as 52, or a move's number, as 26. for White and 26... for Black";
        let text = text.trim().replace('…', "...");
        let Some((number, rest)) = text.split_once('.') else { return text.parse().map(Self::Count).or(Err(USAGE)) };
        let side = if rest.trim_start().starts_with('.') { Color::Black } else { Color::White };
        let written = rest.trim_start_matches(['.', ' ']).to_owned();
        Ok(Self::Move { number: number.parse().or(Err(USAGE))?, side, written })
    }
}

impl Ply {
    /// The game as it stood then. A fault reads on from the game's name.
    pub fn of(&self, game: &Game) -> Result<Game, String> {
        let plies = match self {
            Self::Count(plies) => *plies,
            Self::Move { number, side, written } => {
                let mut moves = game.history().moves().enumerate();
                let found = moves.find(|(_, (before, _))| (before.fullmoves(), before.turn()) == (*number, *side));
                let (index, (before, mv)) = found.ok_or_else(|| format!("has no move {number} by {side}"))?;
                if !written.is_empty() && san::parse(before, written) != Ok(mv) {
                    return Err(format!("has {} there, not {written:?}", san::line(before, &[mv])));
                }
                index + 1
            }
        };
        game.at_ply(plies).ok_or_else(|| format!("ends at ply {}, before --ply {plies}", game.turns().len()))
    }
}
