//! Stockfish as a program that scores several moves of many positions.

use std::fmt::Write as _;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::playout::Question;
use crate::chess::{Move, Position, Setup, san};
use crate::uci::client::{Client, Info, InfoScore, Launch};

/// Only a program that has hung takes so long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(600);
/// So few that their commands fit in a pipe's buffer, and writing them never waits for reading.
pub const MOST_AT_ONCE: usize = 24;

/// The best play after one move.
pub struct Line {
    /// Where the line ends. If that is a quiet position, the score is its own evaluation.
    pub end: Position,
    /// In centipawns for the side that starts the line; none for a mate.
    pub score: Option<i32>,
}

pub struct Teacher(Client);

impl Teacher {
    pub fn start(program: &Path, lines: usize) -> io::Result<Self> {
        let (program, lines) = (Launch { path: program.to_owned(), ..Launch::default() }, lines.to_string());
        let options = [("Hash", Some("1")), ("MultiPV", Some(lines.as_str()))];
        Client::start(&program, options, PATIENCE, Arc::default()).map(Self).map_err(io::Error::other)
    }

    /// The lines of each question's moves. Stockfish finishes one search before it starts the next, so all are asked
    /// for at once, which saves most of the waiting.
    pub fn answer(&mut self, questions: &[Question]) -> io::Result<Vec<Vec<Line>>> {
        let mut commands = String::new();
        for Question { position, moves } in questions {
            // Stockfish shrinks its scores as the fifty-move count grows, and misreads en passant after a return.
            let plain = Setup { halfmoves: 0, en_passant: None, ..position.setup() }.validate().unwrap_or(*position);
            let _ = write!(commands, "\nposition fen {plain}\ngo depth 1 searchmoves");
            for mv in moves {
                let _ = write!(commands, " {mv}");
            }
        }
        self.0.send(commands.trim_start());
        questions.iter().map(|question| self.read_lines(&question.position)).collect()
    }

    fn read_lines(&mut self, position: &Position) -> io::Result<Vec<Line>> {
        let mut lines = Vec::new();
        let reply = self.0.reply(PATIENCE, |info| lines.extend(read_line(position, info)));
        reply.map(|_| lines).map_err(|silence| io::Error::other(format!("it {silence}")))
    }
}

fn read_line(position: &Position, info: &Info) -> Option<Line> {
    let score = match info.score? {
        InfoScore::Centipawns(centipawns) => centipawns.try_into().ok(),
        InfoScore::Mate(_) => None,
    };
    let mut moves = info.moves.split_whitespace();
    let end = moves.try_fold(*position, |now, text| Some(now.after(read_move(&now, text)?)))?;
    Some(Line { end, score })
}

/// Tries the ordinary move first, since that needs no list of all moves.
fn read_move(position: &Position, text: &str) -> Option<Move> {
    let square = |at: usize| text.get(at..at + 2)?.parse().ok();
    let ordinary = Move::new(square(0)?, square(2)?);
    if position.is_legal(ordinary) { Some(ordinary) } else { san::parse(position, text).ok() }
}
