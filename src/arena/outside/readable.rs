//! A game in terms that an engine for plain chess can read.

use std::fmt::Write;

use crate::chess::{History, Move, Position, Square, Step, san};

const MOST_CHECKERS: u32 = 2;

/// A `position` command: the FEN after the last return, and the moves since.
pub struct Readable {
    pub command: String,
    /// An en passant right was left out of the position to move in, because engines go wrong on it.
    pub lacks_en_passant: bool,
    /// The position to move in is one that only a return can cause, so an engine is not to blame for failing on it.
    pub is_beyond_chess: bool,
}

impl Readable {
    pub fn new(history: &History, chess960: bool) -> Self {
        let (steps, positions) = (history.steps(), history.positions());
        let mut root = steps.iter().rposition(|step| matches!(step, Step::Return(_))).map_or(0, |index| index + 1);
        let meets_en_passant = if root == 0 { !could_arise(&positions[0]) } else { follows_double_step(history, root) };
        let is_unusual = meets_en_passant || positions[root].checkers().count() > MOST_CHECKERS;
        let is_beyond_chess = is_unusual && root == steps.len();
        let lacks_en_passant = is_beyond_chess && meets_en_passant;
        if is_unusual && !is_beyond_chess {
            // One move on, all is ordinary again, even if that move was the en passant capture.
            root += 1;
        }
        let start = if lacks_en_passant { without_en_passant(&positions[root]) } else { positions[root] };
        let mut command = super::commands::position(&start);
        if root < steps.len() {
            command.push_str(" moves");
        }
        for (before, mv) in positions[root..].iter().zip(steps[root..].iter().filter_map(|step| step.as_move())) {
            let _ = write!(command, " {}", san::uci(before, mv, chess960));
        }
        Self { command, lacks_en_passant, is_beyond_chess }
    }
}

/// Whether an en passant right stood at any time between the last move and this step.
fn follows_double_step(history: &History, step: usize) -> bool {
    let returns = history.steps()[..step].iter().rev().take_while(|step| step.as_move().is_none()).count();
    history.positions()[step - returns..=step].iter().any(|position| position.en_passant().is_some())
}

fn without_en_passant(position: &Position) -> Position {
    let mut setup = position.setup();
    setup.en_passant = None;
    setup.validate().unwrap_or(*position)
}

/// Whether plain chess can lead to the position's en passant right: the double step can be taken back.
fn could_arise(position: &Position) -> bool {
    let Some(passed) = position.en_passant() else { return true };
    let mover = !position.turn();
    let on_rank = |rank| Square::at(passed.file(), rank).relative(mover).index();
    let (origin, target) = (on_rank(1), on_rank(3));
    let mut before = position.setup();
    let origin_is_empty = before.board[origin].is_none();
    before.board.swap(origin, target);
    (before.turn, before.en_passant) = (mover, None);
    origin_is_empty && before.validate().is_ok()
}

/// An en passant capture, if there is no move of another kind.
pub fn only_en_passant(position: &Position) -> Option<Move> {
    position.en_passant()?;
    let moves = position.legal_moves();
    moves.first().copied().filter(|_| moves.iter().all(|mv| mv.is_en_passant()))
}

/// The legal move that does best in the exchange on its square.
pub fn safest_move(position: &Position) -> Move {
    position.legal_moves().into_iter().max_by_key(|&mv| position.see(mv)).unwrap_or(Move::NULL)
}
