//! Names what the best line turns on: a mate, a hanging piece or a tactic.

use crate::adviser::referee::Referee;
use crate::cards::proof::{PAWN, Value};
use crate::cards::tactical::{balance, end_of, gain_along, line_text, spoils, until_quiet, with_recaptures};
use crate::cards::{CardId, Claim, words};
use crate::chess::{Color, History, Move, san};
use crate::eval::patterns::PatternWorth;
use crate::game::Deck;
use crate::search::{Line, Score};

/// A smaller gain decides nothing.
pub(super) const DECISIVE: Value = 2 * PAWN;
const HANGING_PIECE: CardId = CardId::of("hanging-piece");
/// Where several describe one move, the first is named. These few are worth naming even if the move takes a loose piece.
const BLOWS: [&str; 4] = ["fork", "skewer", "double-check", "discovered-attack"];
const TACTICS: [&str; 6] =
    ["winning-pin", "pile-on-the-pin", "trapped-piece", "capture-the-defender", "double-attack", "promotion"];
/// These lie in the enemy's reply, so they are named only if that reply is the best.
const COMBINATIONS: [&str; 6] = ["deflection", "attraction", "intermezzo", "x-ray", "interference", "clearance"];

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
    // A capture that wins far more than it takes may be a tactic.
    let ids = match (hangs, gain <= position.see(first) + DECISIVE) {
        (true, true) => Vec::new(),
        (true, false) => BLOWS.to_vec(),
        (false, _) => [&BLOWS[..], &TACTICS, &COMBINATIONS].concat(),
    };
    let (text, pattern) = match ids.into_iter().find_map(|id| tactic(history, id, &best.moves, winner, referee)) {
        Some(claim) => {
            let text = format!("{}: {}", deck.name(claim.card), claim.reason());
            let cp = winner.pick(gain, -gain);
            (text, Some(PatternWorth { card: claim.card, side: winner, squares: claim.squares, cp }))
        }
        None if hangs => capture(history, &best.moves, referee)?,
        None => return None,
    };
    Some((if winner == mover { with_caveat(text, mover, best.score) } else { text }, pattern))
}

/// Adds to the tale of the mover's gain that it is not enough, if the mover's score says so.
pub(super) fn with_caveat(text: String, mover: Color, score: Score) -> String {
    if score.cp() <= -PAWN { format!("{text} Even so, {} stands better.", !mover) } else { text }
}

/// The line's first move takes a man at a profit. It is called hanging only where that card is valid.
fn capture(history: &History, line: &[Move], referee: &mut Referee) -> Option<Named> {
    let (position, mover, mv) = (history.position(), history.position().turn(), line[0]);
    let (prey, written) = (words::man(position, mv.capture_square()), san::write(position, mv));
    let claims = referee.valid_claims(history, HANGING_PIECE).claims;
    let is_hanging = claims.iter().any(|claim| claim.squares.first() == Some(&mv.to()));
    let state = format!("{}'s {prey} {}", !mover, if is_hanging { "is hanging" } else { "can be taken" });
    let last = history.moves().next_back();
    let is_recapture = last.is_some_and(|(before, last)| before.is_capture(last) && last.to() == mv.to());
    let trades = until_quiet(position, line, 1);
    let kept = gain_along(position, &trades, mover);
    let (text, gain) = if is_recapture {
        (format!("{state}: {mover} takes back with {written}."), position.see(mv))
    } else if kept > position.see(mv) - DECISIVE {
        let won = spoils(position, &with_recaptures(position, &[mv]), mover);
        (format!("{state}: {written} wins {won}."), position.see(mv))
    } else if kept > 0 {
        let (moves, won) = (line_text(position, &trades), spoils(position, &trades, mover));
        (format!("{state}, but after {moves} {mover} has won only {won}."), kept)
    } else {
        return None;
    };
    let (squares, cp) = (vec![mv.to()], mover.pick(gain, -gain));
    Some((text, is_hanging.then_some(PatternWorth { card: HANGING_PIECE, side: !mover, squares, cp })))
}

/// The winner's claim that starts with the best move or, if the loser is to move, stands on the board.
fn tactic(history: &History, id: &str, best: &[Move], winner: Color, referee: &mut Referee) -> Option<Claim> {
    let is_to_move = history.position().turn() == winner;
    let plies = if COMBINATIONS.contains(&id) { 2 } else { 1 };
    let fits = |claim: &Claim| {
        let is_the_line = if is_to_move { claim.line.get(..plies) == best.get(..plies) } else { claim.standing };
        claim.side == Some(winner) && is_the_line && shows_gain(claim)
    };
    referee.valid_claims(history, CardId::of(id)).claims.into_iter().find(fits)
}

/// Whether the claim's own line mates or wins enough. A fork that picks up a pawn is not why a game is won.
pub fn shows_gain(claim: &Claim) -> bool {
    let start = claim.line_start();
    let (end, side) = (end_of(&start, &claim.line), claim.side.unwrap_or(start.turn()));
    end.is_checkmate() || balance(&end, side) - balance(&start, side) >= DECISIVE
}
