//! Why to play a card, or to keep it.

use super::returns::drawback;
use crate::adviser::hints;
use crate::cards::CardId;
use crate::chess::{History, Return};
use crate::game::{Blocked, View};

/// When a card is to be played.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Now,
    /// After this move, in SAN.
    AfterMove(&'a str),
    AfterCard,
}

pub fn for_card(history: &History, card: &str, expected: Return, occasion: Occasion) -> String {
    let has_choice = history.legal_returns().iter().any(|other| other.role != expected.role);
    let piece = if has_choice {
        format!("a piece back, probably your {}", expected.role)
    } else {
        format!("your {} back", expected.role)
    };
    let opening = match occasion {
        Occasion::Now => "You are not ahead in material".to_owned(),
        Occasion::AfterMove(mv) => format!("Right after {mv} you are not ahead in material"),
        Occasion::AfterCard => "You are still not ahead after that".to_owned(),
    };
    format!("{opening}, so play {card}: it brings {piece}.")
}

pub fn for_waiting(history: &History, card: &str, expected: Return) -> String {
    let drawback = drawback(history.position(), expected).unwrap_or_else(|| {
        let after = history.position().after_return(expected);
        let opens_attack = history.position().material_lead(after.turn()) > 0 && after.material_lead(after.turn()) <= 0;
        if opens_attack && history.captured().any(after.turn()) {
            "that would let your opponent attack in turn".to_owned()
        } else {
            "the card is worth more to you later".to_owned()
        }
    });
    format!("Hold {card} for now: your {} would be put on {}, and {drawback}.", expected.role, expected.square)
}

pub fn for_no_card(hand: &[CardId], after_move: Option<&str>) -> String {
    let place = after_move.map_or_else(|| "here".to_owned(), |mv| format!("right after {mv}"));
    format!("None of your cards is valid {place}{}.", hints::unless_unjudged(hand))
}

pub fn for_blocked(view: &View, after_move: Option<&str>) -> String {
    let blocked = view.blocked();
    if blocked.contains(Blocked::GAME_OVER) {
        return "The game is over, so no card is played.".to_owned();
    }
    let when = after_move.map(|mv| format!("right after {mv} ")).unwrap_or_default();
    format!("Keep your cards: {when}{}.", hints::obstacle(blocked))
}
