//! Lichess's puzzle file: `PuzzleId,FEN,Moves,…`, with or without its header, also as a spreadsheet saves it.

use super::positions;
use crate::chess::fen::{self, FenError};
use crate::chess::{History, StepError};

const DIVIDERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("the row has no FEN")]
    NoFen,
    #[error("the row has no moves")]
    NoMoves,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Step(#[from] StepError),
}

/// Where a file's rows have what is needed.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    divider: char,
    fen: usize,
    moves: usize,
}

impl Columns {
    /// From a file's first line; none if it is no puzzle file.
    pub fn of(first_line: &str) -> Option<Self> {
        DIVIDERS.into_iter().find_map(|divider| {
            let fields = fields(first_line, divider);
            let named = |name: &str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
            let in_row = || {
                let fen = fields.iter().position(|field| positions::board_at(field) == Some(0))?;
                (fen > 0 && fen + 1 < fields.len() && !first_line.starts_with('[')).then_some((fen, fen + 1))
            };
            let (fen, moves) = named("FEN").zip(named("Moves")).or_else(in_row)?;
            Some(Self { divider, fen, moves })
        })
    }

    /// A file that was joined from parts has it more than once.
    pub fn is_header(self, line: &str) -> bool {
        fields(line, self.divider).get(self.fen).is_some_and(|field| field.eq_ignore_ascii_case("FEN"))
    }

    /// The position that the solver sees: a puzzle's first move is the opponent's.
    pub fn read(self, row: &str) -> Result<History, PuzzleError> {
        let fields = fields(row, self.divider);
        let written = fields.get(self.fen).filter(|field| !field.is_empty()).ok_or(PuzzleError::NoFen)?;
        let mut history = History::new(fen::parse(written, false)?.position);
        let first = fields.get(self.moves).and_then(|moves| moves.split_whitespace().next());
        history.play_word(first.ok_or(PuzzleError::NoMoves)?)?;
        Ok(history)
    }
}

fn fields(line: &str, divider: char) -> Vec<&str> {
    let mut is_quoted = false;
    let divides = |letter: char| {
        is_quoted ^= letter == '"';
        letter == divider && !is_quoted
    };
    line.split(divides).map(|field| field.trim().trim_matches('"').trim()).collect()
}
