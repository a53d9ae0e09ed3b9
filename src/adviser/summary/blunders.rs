//! The moves with which a player threw something away, where no named tactic tells of it.

use serde::Serialize;

use super::tactics::{Fate, LEAST_GAIN, LEAST_LOSS, Tactic, after, share};
use crate::adviser::referee::Referee;
use crate::cards::proof::{MATING, Proof, Thought};
use crate::cards::tactical::{end_of, first_gain, gain_along, line_text, spoils};
use crate::chess::{Color, History, Move, Position, san};

/// A loss that takes more plies to show is no blunder at a club.
const LONGEST_LINE: usize = 8;

#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    pub game: usize,
    /// The player's colour.
    pub colour: Color,
    /// The number of moves before it, as `--ply` counts them.
    pub ply: usize,
    /// The position before it.
    pub fen: String,
    /// The move, as `13. c5`.
    pub next: String,
    /// The move, and what it allows.
    pub line: Vec<Move>,
    pub better: Move,
    pub text: String,
    /// The share of the game's points that it costs.
    #[serde(skip)]
    pub(super) cost: f64,
}

/// Whether the opponent punished them or not. A piece that stays where it can be won is blundered once.
pub fn find(referee: &mut Referee, history: &History, game: usize, colour: Color, named: &[Tactic]) -> Vec<Blunder> {
    let mut found: Vec<Blunder> = Vec::new();
    for (ply, (position, mv)) in history.moves().enumerate().filter(|(_, (position, _))| position.turn() == colour) {
        let tells_of_it = |tactic: &Tactic| match tactic.fate {
            Fate::Made | Fate::Missed => tactic.remark.ply == ply,
            Fate::Suffered => tactic.remark.ply == ply + 1,
        };
        if named.iter().any(tells_of_it) {
            continue;
        }
        let Some((best, actual)) = comparison(referee, position, mv) else { continue };
        let Some((line, harm)) = harm(position, &actual) else { continue };
        if found.iter().all(|earlier| earlier.line.get(1) != line.get(1)) {
            let (next, better) = (san::line(position, &[mv]), best.line[0]);
            let text = format!("{next} {harm}. {} was better.", san::write(position, better));
            let (fen, cost) = (position.to_string(), share(&best) - share(&actual));
            found.push(Blunder { game, colour, ply, fen, next, line, better, text, cost });
        }
    }
    found
}

/// What the best move and `mv` lead to, if ever longer searches agree that `mv` is a blunder.
fn comparison(referee: &mut Referee, position: &Position, mv: Move) -> Option<(Proof, Proof)> {
    let gain = |proof: &Proof| gain_along(position, &proof.line, position.turn());
    let mut outcomes = None;
    for thought in [Thought::Brief, Thought::Normal] {
        let best = referee.forecast(position, thought);
        best.line.first().filter(|&&first| first != mv)?;
        let actual = after(referee, position, mv, thought);
        let is_over = actual.value <= -MATING || position.after(mv).is_stalemate();
        let loses = gain(&best).min(0) - gain(&actual) >= LEAST_GAIN;
        if share(&best) - share(&actual) < LEAST_LOSS || !(is_over || loses) {
            return None;
        }
        outcomes = Some((best, actual));
    }
    outcomes
}

/// What the line's first move does to its own side, and as much of the line as shows it.
fn harm(position: &Position, actual: &Proof) -> Option<(Vec<Move>, String)> {
    let (enemy, next) = (!position.turn(), position.after(actual.line[0]));
    if next.is_stalemate() {
        return Some((actual.line.clone(), "is stalemate".to_owned()));
    }
    let (line, harm) = if end_of(position, &actual.line).is_checkmate() {
        (actual.line.clone(), "allows mate".to_owned())
    } else {
        let loss = Some(gain_along(position, &actual.line, enemy)).filter(|&loss| loss >= LEAST_GAIN)?;
        // The pawn that falls after the queen is not the point.
        let line = first_gain(position, &actual.line, enemy, 2, LEAST_GAIN.max(loss * 2 / 3))?;
        let harm = format!("loses {}", spoils(position, &line, enemy));
        (line, harm)
    };
    let text = format!("{harm}: {}", line_text(&next, &line[1..]));
    (line.len() <= LONGEST_LINE).then_some((line, text))
}
