//! The words of UCI that the arena sends and reads. Engines stray from the standard, so only keywords are relied on.

use crate::arena::contestant::{Allowance, Budget, MATE_SCORE};
use crate::chess::Color;
use crate::formats::text::excerpt;

/// Above any evaluation, and below any mate.
const MAX_CENTIPAWNS: i64 = 30_000;
const MAX_MATE_MOVES: i64 = 1000;

pub fn go(allowance: Allowance) -> String {
    match allowance {
        Allowance::Fixed(Budget::Nodes(nodes)) => format!("go nodes {nodes}"),
        // Some engines take a time of 0 for no limit at all.
        Allowance::Fixed(Budget::Time(time)) => format!("go movetime {}", time.as_millis().max(1)),
        Allowance::Clocks { remaining, increment } => {
            let [white, black] = Color::ALL.map(|color| remaining[color].as_millis().max(1));
            format!("go wtime {white} btime {black} winc {0} binc {0}", increment.as_millis())
        }
    }
}

/// What an engine has said during one search.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub best_move: String,
    /// The last score of the best line, in centipawns.
    pub score: Option<i32>,
    pub nodes: Option<u64>,
}

impl Answer {
    /// Takes in a line. True when it ends the search.
    pub fn read(&mut self, line: &str) -> bool {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("bestmove") => {
                words.next().unwrap_or_default().clone_into(&mut self.best_move);
                return true;
            }
            Some("info") => self.read_info(words.take_while(|&word| word != "string")),
            _ => {}
        }
        false
    }

    fn read_info<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let (mut key, mut score, mut is_best_line) = ("", None, true);
        for word in words {
            match (key, word.parse::<i64>()) {
                ("cp", Ok(centipawns)) => score = Some(centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS) as i32),
                ("mate", Ok(moves)) => {
                    let moves = moves.clamp(-MAX_MATE_MOVES, MAX_MATE_MOVES) as i32;
                    score = Some(if moves > 0 { MATE_SCORE - moves } else { -MATE_SCORE - moves });
                }
                ("nodes", Ok(nodes)) => self.nodes = u64::try_from(nodes).ok(),
                ("multipv", Ok(rank)) => is_best_line = rank <= 1,
                _ => {}
            }
            key = word;
        }
        if is_best_line {
            self.score = score.or(self.score);
        }
    }
}

/// An option that an engine offers.
pub struct Offered {
    pub name: String,
    kind: String,
    range: Option<(i64, i64)>,
}

impl Offered {
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = &words[..] else { return None };
        let (name, details) = rest.split_at(rest.iter().position(|&word| word == "type")?);
        let after = |key: &str| details.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let number = |key: &str| after(key)?.parse().ok();
        Some(Self { name: name.join(" "), kind: after("type")?.to_owned(), range: number("min").zip(number("max")) })
    }

    /// The command that sets it. Engines pass over a bad value in silence, so that is caught here.
    pub fn command(&self, value: Option<&str>) -> Result<String, String> {
        let name = &self.name;
        let bad = |expected: String| Err(format!("its option {} takes {expected}", excerpt(name)));
        match (self.kind.as_str(), value, self.range) {
            ("button", ..) => Ok(format!("setoption name {name}")),
            (_, None, _) => bad("a value".to_owned()),
            ("check", Some(value), _) if !matches!(value.to_lowercase().as_str(), "true" | "false") => {
                bad("true or false".to_owned())
            }
            ("check", Some(value), _) => Ok(format!("setoption name {name} value {}", value.to_lowercase())),
            ("spin", Some(value), Some((min, max)))
                if !value.parse().is_ok_and(|number| (min..=max).contains(&number)) =>
            {
                bad(format!("a whole number from {min} to {max}"))
            }
            (_, Some(value), _) => Ok(format!("setoption name {name} value {value}")),
        }
    }
}
