//! Which patterns are new at each move, and which of them deserve attention.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Remark, Reviewer, Scope, Stop};
use crate::cards::{CardId, Claim, Kind, Level};
use crate::chess::{Color, History, Move};

/// A pattern that was on the board this many plies ago, or fewer, is the same one still. Many hide for a check or
/// an exchange.
const MEMORY_PLIES: usize = 4;

/// The families whose moves decide games, the weightiest last.
const DECISIVE_FAMILIES: [&[&str]; 3] = [&["line-tactics", "tactics"], &["sacrifices"], &["checkmates"]];
/// Cards of those families that ask only for a safe move.
const MERELY_SAFE: [&str; 4] = ["pin", "counterattack", "discovered-check", "cross-check"];

/// How much attention a pattern deserves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Weight {
    Ordinary,
    /// A position that an expert would name, or that the deck was made for.
    Rare,
    /// A blow that could really be struck, by its family's place among the decisive ones.
    Decisive(usize),
}

/// A threat and a real chance are told apart, since the second is news even after the first.
type Identity = (CardId, Option<Color>, Weight);

pub(super) fn arising(reviewer: &Reviewer, game: &History, scope: &Scope) -> Vec<Remark> {
    let after_moves = (1..).zip(game.steps()).filter(|(_, step)| step.as_move().is_some()).map(|(steps, _)| steps);
    let set_up = (!game.is_whole_game()).then_some(0);
    let stops: Vec<Stop> = set_up.into_iter().chain(after_moves).map(|steps| (steps, scope.cards)).collect();
    let mut last_seen: HashMap<Identity, usize> = HashMap::new();
    let mut found = Vec::new();
    for (index, (&(steps, _), valid)) in stops.iter().zip(reviewer.survey(game, &stops, scope)).enumerate() {
        let next_move = game.steps().get(steps).and_then(|step| step.as_move());
        for judgement in &valid {
            let claims = || judgement.claims.iter().filter(|claim| claim.verdict.is_valid());
            for claim in claims() {
                let weight = weight(claim);
                let seen = last_seen.insert((claim.card, claim.side, weight), index);
                if seen.is_none_or(|seen| index - seen > MEMORY_PLIES) {
                    let chosen = claims().find(|other| other.side == claim.side && is_played(other, next_move));
                    let shown = chosen.unwrap_or(claim);
                    let mut remark =
                        Remark::new(game, steps, claim.card, claim.side, shown.reason()).showing(Some(shown));
                    remark.notable = weight > Weight::Ordinary;
                    remark.played = next_move.filter(|_| is_to_play(shown)).map(|_| chosen.is_some());
                    found.push((weight, remark));
                }
            }
        }
    }
    found.sort_by_key(|&(weight, _)| Reverse(weight));
    found.into_iter().map(|(_, remark)| remark).collect()
}

/// Whether the claim's line starts with a move of its own side, whose turn it really is.
fn is_to_play(claim: &Claim) -> bool {
    !claim.line.is_empty() && !claim.standing && claim.side == Some(claim.position().turn())
}

fn is_played(claim: &Claim, next_move: Option<Move>) -> bool {
    is_to_play(claim) && claim.line.first().copied() == next_move
}

fn weight(claim: &Claim) -> Weight {
    let card = claim.card;
    let family = DECISIVE_FAMILIES.iter().position(|families| families.contains(&card.family()));
    match family {
        Some(place) if (is_to_play(claim) || claim.standing) && !MERELY_SAFE.contains(&&*card.id()) => {
            Weight::Decisive(place)
        }
        _ if card.is_own() => Weight::Rare,
        _ if card.level() == Level::Expert && card.kind() != Kind::Could => Weight::Rare,
        _ => Weight::Ordinary,
    }
}
