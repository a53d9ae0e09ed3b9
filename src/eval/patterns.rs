//! What each pattern on the board is worth. It explains a position; the search plays by the network.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

use crate::cards::proof::NoProver;
use crate::cards::{self, CardId, Claim};
use crate::chess::{Color, History, Position, Square};
use crate::facts::Facts;

/// The points of both sides' pieces at the start, from which the middlegame weight fades to the endgame's.
const FULL_PHASE: i32 = 62;
const PERCENT: i32 = 100;

/// One instance of a pattern, with its worth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PatternWorth {
    pub card: CardId,
    pub side: Color,
    pub squares: Vec<Square>,
    /// Centipawns, from White's view.
    pub cp: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    advance: [i32; 8],
    weights: BTreeMap<String, Weight>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weight {
    middlegame: i32,
    endgame: i32,
    times: Option<Times>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Times {
    Advance,
    Once,
    Pawns,
    Pieces,
}

static TABLE: Lazy<Table> = Lazy::new(|| {
    toml::from_str(include_str!("../../tables/pattern-weights.toml")).expect("tables/pattern-weights.toml is sound")
});

/// Every pattern on the board that is worth something, the weightiest first.
pub fn on_board(position: &Position) -> Vec<PatternWorth> {
    let (history, facts) = (History::new(*position), Facts::new(position));
    let mut found: Vec<PatternWorth> = Vec::new();
    for (id, &weight) in &TABLE.weights {
        let card = CardId::from_id(id).unwrap_or_else(|| panic!("tables/pattern-weights.toml names no card with {id}"));
        for claim in cards::valid_claims(card, &history, &facts, &mut NoProver).claims {
            let Some(side) = claim.side else { continue };
            let counted = || found.iter().any(|other| other.card == card && other.side == side);
            let cp = side.pick(1, -1) * worth(weight, &claim, side, &facts);
            if cp != 0 && !(weight.times == Some(Times::Once) && counted()) {
                found.push(PatternWorth { card, side, squares: claim.squares, cp });
            }
        }
    }
    found.sort_by_key(|pattern| (Reverse(pattern.cp.abs()), pattern.card));
    found
}

/// A card's worth to the side that has it, in centipawns midway through a game. Many cards have none.
pub fn usual_worth(card: CardId) -> Option<i32> {
    TABLE.weights.get(&*card.id()).map(|weight| weight.middlegame.midpoint(weight.endgame))
}

/// Centipawns for the claim's own side.
fn worth(weight: Weight, claim: &Claim, side: Color, facts: &Facts) -> i32 {
    let phase = (facts.army(side).piece_points() + facts.army(!side).piece_points()).min(FULL_PHASE);
    let percent = match weight.times {
        None | Some(Times::Once) => PERCENT,
        Some(Times::Advance) => TABLE.advance[usize::from(claim.squares[0].relative_rank(side))],
        Some(Times::Pawns) => PERCENT * i32::from(facts.surplus(side).pawns),
        Some(Times::Pieces) => PERCENT * facts.surplus(side).piece_points(),
    };
    (weight.middlegame * phase + weight.endgame * (FULL_PHASE - phase)) * percent / (FULL_PHASE * PERCENT)
}
