//! The `go` command, and the limits that it sets.

use std::time::Duration;

use vampirc_uci::{UciMessage, UciSearchControl, UciTimeControl, parse_with_unknown};

use super::words::{clauses, first_word};
use crate::chess::{ByColor, Color};
use crate::search::{Clock, Limits};

/// The most that the parser reads as a depth or a number of moves.
const MOST_MOVES: i128 = u8::MAX as i128;
/// The most that it reads as a time or a number of nodes.
const MOST_COUNT: i128 = 999_999_999_999;
/// For a choice that comes with no limit of its own.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

const KEYWORDS: &[&str] = &[
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "attack",
    "return",
    "perft",
];

/// What the engine is to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Move,
    Attack,
    Return,
    Perft(u32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub goal: Goal,
    pub ponder: bool,
    pub infinite: bool,
    pub movetime: Option<Duration>,
    pub clocks: ByColor<Option<Duration>>,
    pub increments: ByColor<Duration>,
    pub moves_left: Option<u8>,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub mate: Option<u8>,
    pub search_moves: Vec<String>,
    /// The clauses that could not be read. Every `go` is answered all the same.
    pub faults: Vec<String>,
}

impl Go {
    pub(super) fn parse(arguments: &str) -> Self {
        let mut go = Self::default();
        for (keyword, text) in clauses(arguments, KEYWORDS).1 {
            let word = first_word(text).0;
            match (keyword, number(word)) {
                ("searchmoves", _) => go.search_moves.extend(text.split_whitespace().map(str::to_owned)),
                ("attack", _) => go.goal = Goal::Attack,
                ("return", _) => go.goal = Goal::Return,
                ("ponder" | "infinite", _) => go.read_clause(keyword),
                (_, None) => go.faults.push(format!("go {keyword} needs a number, not \"{word}\"")),
                ("perft", Some(depth)) => go.goal = Goal::Perft(depth.clamp(0, u32::MAX.into()) as u32),
                ("depth" | "mate" | "movestogo", Some(count)) => {
                    go.read_clause(&format!("{keyword} {}", count.clamp(0, MOST_MOVES)));
                }
                (_, Some(count)) => go.read_clause(&format!("{keyword} {}", count.clamp(0, MOST_COUNT))),
            }
        }
        go
    }

    /// The parser keeps only one kind of time control from a line, so it gets each clause alone.
    fn read_clause(&mut self, clause: &str) {
        match parse_with_unknown(&format!("go {clause}")).pop() {
            Some(UciMessage::Go { time_control: Some(control), .. }) => self.add_time(&control),
            Some(UciMessage::Go { search_control: Some(control), .. }) => self.add_search(&control),
            _ => self.faults.push(format!("cannot read go {clause}")),
        }
    }

    fn add_time(&mut self, control: &UciTimeControl) {
        let span = |time: vampirc_uci::Duration| time.to_std().unwrap_or_default();
        match *control {
            UciTimeControl::Ponder => self.ponder = true,
            UciTimeControl::Infinite => self.infinite = true,
            UciTimeControl::MoveTime(time) => self.movetime = Some(span(time)),
            UciTimeControl::TimeLeft { white_time, black_time, white_increment, black_increment, moves_to_go } => {
                let sides = [(Color::White, white_time, white_increment), (Color::Black, black_time, black_increment)];
                for (side, time, increment) in sides {
                    self.clocks[side] = time.map(span).or(self.clocks[side]);
                    self.increments[side] = increment.map_or(self.increments[side], span);
                }
                self.moves_left = moves_to_go.filter(|&moves| moves > 0).or(self.moves_left);
            }
        }
    }

    fn add_search(&mut self, control: &UciSearchControl) {
        self.depth = control.depth.map(|depth| depth.max(1)).or(self.depth);
        self.mate = control.mate.map(|moves| moves.max(1)).or(self.mate);
        self.nodes = control.nodes.map(|nodes| nodes.max(1)).or(self.nodes);
    }

    fn has_fixed_limit(&self) -> bool {
        self.movetime.is_some() || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }

    /// A bare `go` searches until it is stopped.
    pub(super) fn is_bare(&self) -> bool {
        self.goal == Goal::Move
            && self.faults.is_empty()
            && !self.has_fixed_limit()
            && self.clocks == ByColor::default()
    }

    /// The limits for the side that is to choose.
    pub(super) fn limits(&self, side: Color) -> Limits {
        let clock = self.clocks[side].filter(|_| !self.infinite).map(|remaining| Clock {
            remaining,
            increment: self.increments[side],
            moves_to_go: self.moves_left.map(Into::into),
        });
        let needs_default = !(self.infinite || self.is_bare() || self.has_fixed_limit() || clock.is_some());
        Limits {
            depth: self.depth.map(Into::into),
            nodes: self.nodes,
            mate: self.mate.map(Into::into),
            movetime: self.movetime.or(needs_default.then_some(DEFAULT_TIME)),
            clock,
            ..Limits::default()
        }
    }
}

/// A number of any size. Some front ends write times with a fraction.
fn number(word: &str) -> Option<i128> {
    word.parse().ok().or_else(|| word.parse::<f64>().ok().filter(|value| value.is_finite()).map(|value| value as i128))
}
