//! How soon a card tends to come true when its needs are met, told from how often it is valid in self-play.

use crate::cards::need::Need;
use crate::cards::{CardId, Kind};
use crate::search::cards::Learnt;

/// A chance for a move passes at once, while what stands on the board stays for many moves.
const OFTEN_FOR_A_MOVE: f32 = 0.04;
const OFTEN_ON_THE_BOARD: f32 = 0.38;
const SELDOM: f32 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frequency {
    Often,
    Sometimes,
    Seldom,
}

impl Frequency {
    pub fn of(card: CardId) -> Self {
        let rate = Learnt::built_in().rate(card);
        // Such a card is rare because few games meet its needs, not because it is hard to reach from there.
        let is_special =
            |need: &Need| matches!(need, Need::Only(_) | Need::Endgame | Need::PawnsOn(..) | Need::UndecidedUntil(_));
        if rate >= if card.kind() == Kind::Is { OFTEN_ON_THE_BOARD } else { OFTEN_FOR_A_MOVE } {
            Self::Often
        } else if rate < SELDOM && !card.needs().iter().any(is_special) {
            Self::Seldom
        } else {
            Self::Sometimes
        }
    }
}
