//! Names what the best line turns on: a mate, a hanging piece or a tactic.

use crate::adviser::player::shown_gain;
use crate::adviser::referee::Referee;
use crate::cards::proof::{PAWN, Value};
use crate::cards::tactical::{gain_along, line_text, spoils, with_recaptures};
use crate::cards::{CardId, Claim, words};
use crate::chess::{Color, History, Move, Square, san};
use crate::eval::patterns::PatternWorth;
use crate::game::Deck;
use crate::search::Line;

/// A smaller gain decides nothing.
const DECISIVE: Value = 2 * PAWN;
pub(super) const LONGEST_LINE: usize = 7;
const HANGING_PIECE: CardId = CardId::of("hanging-piece");
/// Where several describe one move, the first is named.
const TACTICS: [&str; 16] = [
    "fork",
    "skewer",
    "double-check",
    "discovered-attack",
    "winning-pin",
    "pile-on-the-pin",
    "trapped-piece",
    "capture-the-defender",
    "double-attack",
    "promotion",
    "deflection",
    "attraction",
    "intermezzo",
    "x-ray",
    "interference",
    "clearance",
];

/// A sentence, and the pattern if it is a card's.
type Named = (String, Option<PatternWorth>);

pub(super) fn decisive(history: &History, best: &Line, deck: &Deck, referee: &mut Referee) -> Option<Named> {
    let (position, mover, first) = (history.position(), history.position().turn(), *best.moves.first()?);
    let written = san::write(position, first);
    match best.score.mate() {
        Some(1) => return Some((format!("{written} is checkmate."), None)),
        Some(2..) => return Some((format!("{written} forces mate."), None)),
        Some(_) => return Some((format!("Whatever {mover} plays, mate follows."), None)),
        None => {}
    }
    let gain = gain_along(position, &best.moves, mover);
    let (winner, gain) = if gain > 0 { (mover, gain) } else { (!mover, -gain) };
    // A side that gives up material and stands well has made a sacrifice, and has lost nothing.
    let hangs = winner == mover && gain > 0 && position.is_capture(first) && position.see(first) >= DECISIVE;
    if (gain < DECISIVE && !hangs) || (winner != mover && best.score.cp() > -PAWN) {
        return None;
    }
    let worth = |card, squares: Vec<Square>| PatternWorth { card, side: winner, squares, cp: winner.pick(gain, -gain) };
    // A capture that wins far more than it takes may be a tactic.
    let is_plain = hangs && gain <= position.see(first) + DECISIVE;
    if let Some(claim) = if is_plain { None } else { tactic(history, first, winner, referee) } {
        return Some((
            format!("{}: {}", deck.name(claim.card), claim.reason()),
            Some(worth(claim.card, claim.squares)),
        ));
    }
    if hangs {
        let cp = mover.pick(1, -1) * position.see(first);
        let pattern = PatternWorth { side: !mover, cp, ..worth(HANGING_PIECE, vec![first.to()]) };
        return Some((hanging(history, first), Some(pattern)));
    }
    let shown = shown_gain(position, &best.moves, winner, gain).filter(|shown| shown.len() <= LONGEST_LINE)?;
    Some((
        format!("After {} {winner} has won {}.", line_text(position, &shown), spoils(position, &shown, winner)),
        None,
    ))
}

fn hanging(history: &History, capture: Move) -> String {
    let (position, mover) = (history.position(), history.position().turn());
    let (prey, written) = (words::man(position, capture.capture_square()), san::write(position, capture));
    let last = history.moves().next_back();
    if last.is_some_and(|(before, last)| before.is_capture(last) && last.to() == capture.to()) {
        return format!("{}'s {prey} is hanging: {mover} takes back with {written}.", !mover);
    }
    let won = spoils(position, &with_recaptures(position, &[capture]), mover);
    format!("{}'s {prey} is hanging: {written} wins {won}.", !mover)
}

/// The winner's tactic that starts with the best move or, if the loser is to move, stands on the board.
fn tactic(history: &History, best: Move, winner: Color, referee: &mut Referee) -> Option<Claim> {
    let is_to_move = history.position().turn() == winner;
    let fits = |claim: &Claim| {
        claim.side == Some(winner) && if is_to_move { claim.line.first() == Some(&best) } else { claim.standing }
    };
    TACTICS.into_iter().find_map(|id| referee.valid_claims(history, CardId::of(id)).claims.into_iter().find(fits))
}
