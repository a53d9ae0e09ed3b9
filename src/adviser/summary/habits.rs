//! The patterns that stand on the board in a game, and for how long.

use std::collections::BTreeMap;

use crate::adviser::referee::Referee;
use crate::adviser::review::Remark;
use crate::cards::{CardId, CardSet, Kind};
use crate::chess::{Color, History};
use crate::eval::patterns::usual_worth;

/// A strength or weakness that is gone in fewer plies was only passing through.
const LASTING_PLIES: usize = 8;
/// In centipawns.
const LEAST_WORTH: i32 = 8;
/// These come of how a game has gone, and not of how somebody likes to play.
const RESULTS: [&str; 4] = ["material", "signals", "passed-pawns", "endgames"];

/// What a pattern is to the side that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Worth {
    Strength,
    Weakness,
}

impl Worth {
    pub fn of(card: CardId) -> Option<Self> {
        let worth =
            usual_worth(card).filter(|worth| worth.abs() >= LEAST_WORTH && !RESULTS.contains(&card.family()))?;
        Some(if worth > 0 { Self::Strength } else { Self::Weakness })
    }
}

/// Of `cards`, the strengths and weaknesses and those that are `asked` for.
pub fn cards(cards: CardSet, asked: CardSet) -> CardSet {
    let counts = |&card: &CardId| Worth::of(card).is_some() || asked.contains(card) || card.is_own();
    cards.iter().filter(|card| card.kind() != Kind::Could && card.is_judged()).filter(counts).collect()
}

/// A pattern's longest stay with one side.
pub struct Stay {
    pub side: Color,
    /// Where it began.
    pub remark: Remark,
    pub plies: usize,
}

pub fn find(referee: &mut Referee, game: &History, cards: CardSet) -> Vec<Stay> {
    // By the steps before their first position, and their length.
    let mut running: BTreeMap<(CardId, Color), (usize, usize)> = BTreeMap::new();
    let mut longest = running.clone();
    let mut history = game.clone();
    history.truncate(0);
    for (steps, &step) in (1..).zip(game.steps()) {
        history.play(step).expect("a game's own steps replay");
        if step.as_move().is_none() {
            continue;
        }
        let earlier = std::mem::take(&mut running);
        for claim in referee.patterns(&history, cards).iter().flat_map(|judgement| &judgement.claims) {
            for side in
                [Color::White, Color::Black].into_iter().filter(|&side| claim.side.is_none_or(|its| its == side))
            {
                let key = (claim.card, side);
                let stay = earlier.get(&key).map_or((steps, 1), |&(start, plies)| (start, plies + 1));
                running.insert(key, stay);
                if longest.get(&key).is_none_or(|&(_, plies)| plies < stay.1) {
                    longest.insert(key, stay);
                }
            }
        }
    }
    longest.retain(|&(card, _), &mut (_, plies)| plies >= LASTING_PLIES || Worth::of(card).is_none());
    let stay = |((card, side), (steps, plies)): ((CardId, Color), (usize, usize))| {
        let mut history = game.clone();
        history.truncate(steps);
        let claims = referee.valid_claims(&history, card).claims;
        let claim = claims.iter().find(|claim| claim.side.is_none_or(|its| its == side))?;
        Some(Stay {
            side,
            remark: Remark::new(game, steps, card, claim.side, claim.reason()).showing(Some(claim)),
            plies,
        })
    };
    longest.into_iter().filter_map(stay).collect()
}
