//! How often each card is valid.

use rayon::prelude::*;

use crate::adviser::referee::{Referee, needs_proof};
use crate::cards::{CardId, CardSet};
use crate::game::Game;

/// The cards that need no proof are judged in so many times as many positions.
const MORE_WITHOUT_PROOF: usize = 50;
/// A card that was never valid counts as if it had been this often, since it is rare and not impossible.
const UNSEEN: f64 = 0.3;

/// In the order of the deck.
pub fn count(games: &[Game], judged: usize) -> impl Iterator<Item = (CardId, f64)> {
    let slow: CardSet = CardSet::ALL.iter().filter(|&card| needs_proof(card)).collect();
    let with_proof = valid_cards(games, slow, judged);
    let without = valid_cards(games, CardSet::ALL - slow, judged.saturating_mul(MORE_WITHOUT_PROOF));
    CardSet::ALL.iter().map(move |card| {
        let valid = if slow.contains(card) { &with_proof } else { &without };
        (card, (valid.iter().filter(|cards| cards.contains(card)).count() as f64).max(UNSEEN) / valid.len() as f64)
    })
}

fn valid_cards(games: &[Game], cards: CardSet, judged: usize) -> Vec<CardSet> {
    let moments: Vec<_> =
        games.iter().flat_map(|game| (1..=game.history().steps().len()).map(move |steps| (game, steps))).collect();
    let judge = |referee: &mut Referee, &(game, steps): &(&Game, usize)| {
        let mut history = game.history().clone();
        history.truncate(steps);
        cards.iter().filter(|&card| referee.is_valid(&history, card)).collect()
    };
    moments.par_iter().step_by(moments.len().div_ceil(judged)).map_init(Referee::new, judge).collect()
}
