//! The first moves of a game without a book.

use rand::RngCore;

use crate::chess::{History, Move};
use crate::search::{Engine, Limits, Signals};

const PLIES: usize = 4;
/// The most moves to choose among.
const CANDIDATES: usize = 10;
/// How much worse than the best a sound move may look, in centipawns.
const MARGIN: i32 = 70;
/// Enough to see a mate in one or a lost piece.
const DEPTH: u32 = 3;
const HASH_MEGABYTES: usize = 1;

/// Picks sound moves at random, by a search of its own that no engine option touches.
pub struct Opener(Engine);

impl Opener {
    pub fn new() -> Self {
        let mut engine = Engine::new();
        engine.set_hash(HASH_MEGABYTES).expect("a megabyte is to be had");
        engine.set_multi_pv(CANDIDATES);
        Self(engine)
    }

    pub fn pick(&mut self, random: &mut impl RngCore) -> Vec<Move> {
        self.0.clear();
        let mut history = History::default();
        let limits = Limits::depth(DEPTH);
        for _ in 0..PLIES {
            let lines = self.0.search(&history, &limits, &Signals::default(), &mut |_| {}).lines;
            let best = lines.iter().map(|line| line.score.cp()).max().unwrap_or_default();
            let sound = lines.iter().filter(|line| line.score.cp() >= best - MARGIN);
            let moves: Vec<Move> = sound.filter_map(|line| line.moves.first().copied()).collect();
            let Some(index) = (random.next_u32() as usize).checked_rem(moves.len()) else { break };
            history.push_move(moves[index]);
        }
        history.moves().map(|(_, mv)| mv).collect()
    }
}
