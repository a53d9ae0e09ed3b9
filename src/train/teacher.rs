//! Stockfish as a program that scores several moves of many positions.

use std::fmt::Write as _;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::chess::{Move, Position, Setup, san};

/// So few that their commands fit in a pipe's buffer, and writing them never waits for reading.
pub const MOST_AT_ONCE: usize = 32;

/// One of the best lines of a position.
pub struct Line {
    pub first: Move,
    /// Where the line ends: a quiet position, whose own evaluation the score is.
    pub end: Position,
    /// In centipawns for the side that starts the line; none for a mate.
    pub score: Option<i32>,
}

pub struct Teacher {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Teacher {
    pub fn start(program: &Path, lines: usize) -> io::Result<Self> {
        let mut process = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (Some(mut input), Some(output)) = (process.stdin.take(), process.stdout.take()) else {
            return Err(io::Error::other("the program has no input or output"));
        };
        write!(input, "uci\nsetoption name Hash value 1\nsetoption name MultiPV value {lines}\n")?;
        Ok(Self { process, input, output: BufReader::new(output) })
    }

    /// The best lines of each position, best first. Stockfish finishes one search before it starts the next, so all
    /// are asked for at once, which saves most of the waiting.
    pub fn best_lines(&mut self, positions: &[Position]) -> io::Result<Vec<Vec<Line>>> {
        let mut commands = String::new();
        for position in positions {
            // Stockfish shrinks its scores as the fifty-move count grows, and misreads en passant after a return.
            let plain = Setup { halfmoves: 0, en_passant: None, ..position.setup() }.validate().unwrap_or(*position);
            let _ = write!(commands, "position fen {plain}\ngo depth 1\n");
        }
        self.input.write_all(commands.as_bytes())?;
        positions.iter().map(|position| self.read_lines(position)).collect()
    }

    fn read_lines(&mut self, position: &Position) -> io::Result<Vec<Line>> {
        let (mut lines, mut text) = (Vec::new(), String::new());
        while !text.starts_with("bestmove") {
            text.clear();
            if self.output.read_line(&mut text)? == 0 {
                return Err(io::Error::other("the program ended without an answer; is it Stockfish?"));
            }
            lines.extend(read_line(position, &text));
        }
        Ok(lines)
    }
}

fn read_line(position: &Position, info: &str) -> Option<Line> {
    let (_, scored) = info.split_once(" score ")?;
    let score = scored.strip_prefix("cp ").and_then(|rest| rest.split(' ').next()?.parse().ok());
    let mut moves = scored.split_once(" pv ")?.1.split_whitespace();
    let first = read_move(position, moves.next()?)?;
    let end = moves.try_fold(position.after(first), |now, text| Some(now.after(read_move(&now, text)?)))?;
    Some(Line { first, end, score })
}

/// Tries the ordinary move first, since that needs no list of all moves.
fn read_move(position: &Position, text: &str) -> Option<Move> {
    let square = |at: usize| text.get(at..at + 2)?.parse().ok();
    let ordinary = Move::new(square(0)?, square(2)?);
    if position.is_legal(ordinary) { Some(ordinary) } else { san::parse(position, text).ok() }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
