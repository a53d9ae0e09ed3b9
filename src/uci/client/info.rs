//! An engine's `info` lines. Engines stray from the standard, so only keywords are relied on.

use crate::uci::words::first_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfoScore {
    Centipawns(i64),
    /// In moves; zero or less when the engine is the one that is mated.
    Mate(i64),
}

#[derive(Debug, Default)]
pub struct Info<'a> {
    pub score: Option<InfoScore>,
    pub nodes: Option<u64>,
    /// It is about another line than the best.
    pub is_side_line: bool,
    /// The moves after `pv`.
    pub moves: &'a str,
    /// The text after `string`.
    pub remark: &'a str,
}

impl<'a> Info<'a> {
    /// Reads what follows the word `info`.
    pub(super) fn read(text: &'a str) -> Self {
        let (mut info, mut key) = (Self::default(), "");
        let mut rest = text;
        while let (word, after) = first_word(rest)
            && !word.is_empty()
        {
            match (key, word, word.parse::<i64>()) {
                (_, "string", _) => return Self { remark: after, ..info },
                (_, "pv", _) => info.moves = after,
                ("cp", _, Ok(centipawns)) => info.score = Some(InfoScore::Centipawns(centipawns)),
                ("mate", _, Ok(moves)) => info.score = Some(InfoScore::Mate(moves)),
                ("nodes", _, Ok(nodes)) => info.nodes = u64::try_from(nodes).ok(),
                ("multipv", _, Ok(rank)) => info.is_side_line = rank > 1,
                _ => {}
            }
            (key, rest) = (word, after);
        }
        info
    }
}
