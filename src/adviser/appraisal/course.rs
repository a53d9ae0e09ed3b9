//! What the best line comes to, where its first move is no tactic with a name.

use super::tactics::{DECISIVE, with_caveat};
use crate::adviser::player::shown_gain;
use crate::adviser::referee::Referee;
use crate::cards::CardId;
use crate::cards::proof::{PAWN, Value};
use crate::cards::tactical::{balance, gain_along, line_text, spoils, until_quiet};
use crate::chess::{Color, History};
use crate::search::{Line, Score};

/// A score that material must explain, or else the line.
const WINNING: Value = 5 * PAWN / 2;
/// A side that does not stand better is told only of so large a gain.
const PIECE: Value = 3 * PAWN;
/// A side that is far ahead already is told only of a gain that comes so soon.
const SHORT_LINE: usize = 7;
const PERPETUAL_CHECK: CardId = CardId::of("perpetual-check");

/// `best` must be a line of plain chess.
pub(super) fn told(history: &History, best: &Line, referee: &mut Referee) -> Option<String> {
    let (position, score) = (history.position(), best.score.cp());
    let (mover, leader) = (position.turn(), if score > 0 { position.turn() } else { !position.turn() });
    let won = |side: Color, gain: Value, longest: usize| {
        let shown = shown_gain(position, &best.moves, side, gain).filter(|shown| shown.len() <= longest)?;
        let (moves, spoils) = (line_text(position, &shown), spoils(position, &shown, side));
        (gain >= DECISIVE).then(|| format!("After {moves} {side} has won {spoils}."))
    };
    let taken = gain_along(position, &best.moves, mover);
    if let Some(text) = won(mover, taken, SHORT_LINE).filter(|_| score < PAWN && taken >= PIECE) {
        return Some(with_caveat(text, mover, best.score));
    }
    if score.abs() < PAWN {
        return (best.score == Score::DRAW).then(|| saving_draw(history, best, referee))?;
    }
    let soon = gain_along(position, &best.moves, leader);
    if score.abs() < WINNING || balance(position, leader) > PAWN || best.moves.is_empty() {
        return won(leader, soon, SHORT_LINE);
    }
    [soon, DECISIVE].into_iter().find_map(|gain| won(leader, gain, usize::MAX)).or_else(|| {
        let shown = until_quiet(position, &best.moves, SHORT_LINE);
        let gains = gain_along(position, &shown, leader) >= DECISIVE;
        let prize = if gains { format!(" That wins {}.", spoils(position, &shown, leader)) } else { String::new() };
        Some(format!(
            "{leader}'s advantage is in the play to come, which may go {}.{prize}",
            line_text(position, &shown)
        ))
    })
}

/// Why a side that is clearly behind in material does not lose.
fn saving_draw(history: &History, best: &Line, referee: &mut Referee) -> Option<String> {
    let position = history.position();
    let lead = balance(position, position.turn());
    if lead.abs() < DECISIVE {
        return None;
    }
    let mut end = history.clone();
    for &mv in &best.moves {
        end.push_move(mv);
    }
    let mut checks = referee.valid_claims(history, PERPETUAL_CHECK).claims.into_iter();
    let perpetual = checks.find(|claim| lead < 0 && claim.side == Some(position.turn()));
    perpetual.map(|claim| claim.reason()).or_else(|| {
        let outcome = end.outcome().filter(|outcome| outcome.winner().is_none())?;
        Some(format!("After {} the game is drawn by {outcome}.", line_text(position, &best.moves)))
    })
}
