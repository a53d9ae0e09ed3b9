//! Who stands better, and the one thing that a learner must see to believe it.

mod course;
mod draws;
mod tactics;

pub(super) use self::tactics::shows_gain;
use super::player::Player;
use super::referee::Referee;
use crate::chess::{History, Move};
use crate::eval::patterns::{self, PatternWorth};
use crate::game::{Deck, View};
use crate::search::{Limits, Line, Score, Signals};

/// A line of fewer plies is lengthened, by at most so many searches, each with this part of the limits on top.
const ENOUGH_PLIES: usize = 9;
const MOST_SEQUELS: usize = 3;
const SEQUEL_SHARE: f64 = 0.06;

pub struct Appraisal {
    /// White's.
    pub score: Score,
    pub line: Vec<Move>,
    /// The game is drawn, or neither side can win it against any sensible defence.
    pub is_dead_draw: bool,
    /// The mate, tactic, hanging piece, line or kind of draw that decides the position, if one does.
    pub reason: Option<String>,
    /// The one that decides first, then the others by their weight.
    pub patterns: Vec<PatternWorth>,
}

impl Appraisal {
    pub fn new(view: &View, deck: &Deck, limits: &Limits, player: &mut Player, referee: &mut Referee) -> Self {
        let (history, position) = (&view.history, view.history.position());
        let best = player.assess(view, limits, &Signals::new()).lines.swap_remove(0);
        let may_return = !view.pool.is_empty() && (history.captured().any(view.me) || history.captured().any(!view.me));
        let draw = match history.outcome() {
            Some(outcome) => outcome.winner().is_none().then(|| format!("The game is drawn by {outcome}.")),
            None if may_return || best.score.mate().is_some() => None,
            None => draws::dead_draw(position),
        };
        if draw.is_some() {
            let line = if history.outcome().is_some() { Vec::new() } else { best.moves };
            return Self { score: Score::DRAW, line, is_dead_draw: true, reason: draw, patterns: Vec::new() };
        }
        let score = position.turn().pick(best.score, -best.score);
        if history.outcome().is_some() {
            return Self { score, line: Vec::new(), is_dead_draw: false, reason: None, patterns: Vec::new() };
        }
        let longer = played_on(history, &best, limits, player);
        let (named, decisive) = tactics::decisive(history, &longer, deck, referee).unzip();
        let mut patterns: Vec<PatternWorth> =
            decisive.flatten().into_iter().chain(patterns::on_board(position)).collect();
        patterns.retain(|worth| deck.cards().contains(worth.card));
        // In the card game the score rests on returns, which no line of plain chess shows.
        let (reason, line) = if view.pool.is_empty() {
            (named.or_else(|| course::told(history, &longer, referee)), longer.moves)
        } else {
            (named, best.moves)
        };
        Self { score, line, is_dead_draw: false, reason, patterns }
    }
}

/// A search that ends just as it finds a move has no line behind it, and so does not show what the move wins.
fn played_on(history: &History, best: &Line, limits: &Limits, player: &mut Player) -> Line {
    let mut line = best.clone();
    for _ in 0..MOST_SEQUELS {
        let mut end = history.clone();
        for &mv in &line.moves {
            end.push_move(mv);
        }
        if line.moves.len() >= ENOUGH_PLIES || end.outcome().is_some() {
            break;
        }
        let mut sequel = player.assess(&View::plain(end), &limits.share(SEQUEL_SHARE), &Signals::new());
        line.moves.append(&mut sequel.lines[0].moves);
    }
    line
}
