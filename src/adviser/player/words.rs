//! The player's reasons, in sentences that can be checked on the board.

use super::RankedReturn;
use crate::adviser::hints;
use crate::cards::CardId;
use crate::chess::{Bitboard, History, Move, Position, Return, Role, attacks, san};
use crate::game::{Blocked, View};
use crate::search::Score;

/// Returns closer than this, in centipawns, are as good as each other.
const NO_DIFFERENCE: i32 = 20;
/// A piece with no more moves than this is shut in.
const SHUT_IN: u32 = 1;

pub(super) fn for_move(position: &Position, mv: Move, score: Score) -> String {
    let written = san::write(position, mv);
    let deed =
        if position.is_capture(mv) { format!("Take on {} ({written})", mv.to()) } else { format!("Play {written}") };
    match score.mate() {
        Some(1) if position.after(mv).is_checkmate() => format!("{deed}: it is checkmate."),
        Some(moves) if moves > 0 => format!("{deed}: it leads to mate."),
        _ if position.see(mv) <= -2 * Role::Pawn.value() => format!("{deed}, although it gives up material."),
        _ => format!("{deed}."),
    }
}

pub(super) fn for_card(history: &History, card: CardId, expected: Return, is_first: bool, after_move: bool) -> String {
    let has_choice = history.legal_returns().iter().any(|other| other.role != expected.role);
    let piece = if has_choice {
        format!("a piece back, probably your {}", expected.role)
    } else {
        format!("your {} back", expected.role)
    };
    let opening = match (is_first, after_move) {
        (true, true) => "You are then not ahead",
        (true, false) => "You are not ahead",
        (false, _) => "You are still not ahead after that",
    };
    format!("{opening}, and {} brings {piece}.", card.id())
}

pub(super) fn for_waiting(history: &History, card: CardId, answer: &RankedReturn) -> String {
    let Return { role, square } = answer.placement;
    let drawback = effect(history.position(), answer.placement).unwrap_or_else(|| {
        let after = history.position().after_return(answer.placement);
        let opens_attack = history.position().material_lead(after.turn()) > 0 && after.material_lead(after.turn()) <= 0;
        if opens_attack && history.captured().any(after.turn()) {
            "that would let your opponent attack in turn".to_owned()
        } else {
            "the card is worth more to you later".to_owned()
        }
    });
    format!("Hold {} for now: your {role} would be put on {square}, and {drawback}.", card.id())
}

pub(super) fn for_no_card(hand: &[CardId], after_move: bool) -> String {
    let place = if after_move { "after that" } else { "here" };
    format!("None of your cards is valid {place}{}.", hints::unless_unjudged(hand))
}

pub(super) fn for_blocked(view: &View, after_move: bool) -> String {
    let blocked = view.blocked();
    if blocked.contains(Blocked::GAME_OVER) {
        return "The game is over, so no card is played.".to_owned();
    }
    format!("Keep your cards{}: {}.", if after_move { " after that" } else { "" }, blocked.reason())
}

/// What is good for the defender about a square, if that can be seen on the board.
fn effect(position: &Position, placement: Return) -> Option<String> {
    let (after, defender, square) = (position.after_return(placement), position.turn(), placement.square);
    let owner = !defender;
    let moves = |position: &Position, from| (position.attacks_from(from) - position.by_color(owner)).count();
    let can_take = after.legal_moves().iter().any(|&mv| mv.to() == square && after.see(mv) > 0);
    let neighbours = attacks::queen(square, position.occupied()) & position.pieces(owner);
    let hemmed: Bitboard =
        neighbours.iter().filter(|&from| moves(&after, from) <= SHUT_IN && moves(position, from) > SHUT_IN).collect();
    if after.is_stalemate() {
        Some("that is stalemate".to_owned())
    } else if position.is_check() && !after.is_check() {
        Some("there it blocks the check".to_owned())
    } else if can_take {
        Some("there it can be taken".to_owned())
    } else if let Some(from) = hemmed.first() {
        Some(format!("there it shuts in the {} on {from}", position.role_at(from)?))
    } else {
        (moves(&after, square) <= SHUT_IN).then(|| "there it is shut in".to_owned())
    }
}

/// Why the first of the ranked returns is the best.
pub fn why_return(history: &History, ranked: &[RankedReturn]) -> String {
    let (position, owner) = (history.position(), !history.position().turn());
    let Some(best) = ranked.first() else { return format!("{owner} has no captured piece to be given back.") };
    let Return { role, square } = best.placement;
    let Some(second) = ranked.get(1) else { return format!("The {role} on {square} is the only legal return.") };
    let mut reasons = Vec::new();
    let points = |option: &RankedReturn| option.placement.role.points();
    let lead_after = |option: &RankedReturn| position.material_lead(owner) + points(option);
    if ranked.iter().all(|other| points(other) >= role.points())
        && ranked.iter().any(|other| points(other) > role.points())
    {
        reasons.push("it is the cheapest piece to give".to_owned());
    } else if lead_after(best) > 0 && ranked.iter().any(|other| lead_after(other) <= 0) {
        reasons.push(format!("it puts {owner} ahead, which ends the attack"));
    }
    reasons.extend(effect(position, best.placement));
    let margin = best.score.cp() - second.score.cp();
    let comparison = match second.score.mate() {
        Some(..=0) if best.score.mate().is_none_or(|moves| moves > 0) => {
            format!("After {} you would be mated.", second.placement)
        }
        _ if best.score.mate().is_some_and(|moves| moves > 0) => "You then have a mate.".to_owned(),
        _ if best.score.mate().is_some() => "You are mated whatever you choose; this holds out longest.".to_owned(),
        _ if margin < NO_DIFFERENCE || second.score.mate().is_some() => {
            format!("{} is about as good.", second.placement)
        }
        _ => format!("That is {:.1} pawns better for you than {}.", f64::from(margin) / 100.0, second.placement),
    };
    let because = if reasons.is_empty() { String::new() } else { format!(": {}", reasons.join(", and ")) };
    format!("Put the {role} on {square}{because}. {comparison}")
}
