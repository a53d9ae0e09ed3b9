//! One thing that a review says.

use serde::Serialize;

use crate::cards::{CardId, Claim};
use crate::chess::{Color, History, Move, Position, Square, Step, san};

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    /// The number of moves played, as `--ply` counts them.
    pub ply: usize,
    /// The last of those moves, as `12... Bxc6`, or `start`.
    pub after: String,
    pub fen: String,
    pub card: CardId,
    /// Whose pattern it is, or who played, held or answered the card.
    pub side: Option<Color>,
    pub text: String,
    pub squares: Vec<Square>,
    pub line: Vec<Move>,
    pub notable: bool,
    /// Where the pattern's side was to move: whether the game went on with a move that shows the pattern.
    pub played: Option<bool>,
    /// `line` with its numbers, in SAN.
    #[serde(skip)]
    pub line_text: String,
}

impl Remark {
    /// A remark on the position after so many steps of the game.
    pub(in crate::adviser) fn new(
        game: &History,
        steps: usize,
        card: CardId,
        side: Option<Color>,
        text: String,
    ) -> Self {
        let moves = || game.positions().iter().zip(&game.steps()[..steps]).filter_map(as_move);
        Self {
            ply: moves().count(),
            after: moves().next_back().map_or_else(|| "start".to_owned(), |(before, mv)| san::line(before, &[mv])),
            fen: game.positions()[steps].to_string(),
            card,
            side,
            text,
            squares: Vec::new(),
            line: Vec::new(),
            notable: true,
            played: None,
            line_text: String::new(),
        }
    }

    /// Adds a claim's squares and line.
    pub(in crate::adviser) fn showing(mut self, claim: Option<&Claim>) -> Self {
        if let Some(claim) = claim {
            self.line_text = san::line(&claim.line_start(), &claim.line);
            (self.squares, self.line) = (claim.squares.clone(), claim.line.clone());
        }
        self
    }
}

fn as_move<'a>((before, step): (&'a Position, &Step)) -> Option<(&'a Position, Move)> {
    Some((before, step.as_move()?))
}
