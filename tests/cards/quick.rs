//! The search's bitboard forms against the detectors.

use cardsharp::cards::proof::NoProver;
use cardsharp::cards::{self, CardId, CardSet, Kind, quick};
use cardsharp::chess::{History, Position};
use cardsharp::cpu::{AnyTier, Portable};
use cardsharp::facts::Facts;
use cardsharp::with_tier;

use crate::support::{history, random_histories};

/// Random positions, and every table's example and near miss for both colours.
fn positions() -> Vec<Position> {
    let texts = quick::COVERED.iter().map(CardId::text);
    let composed =
        texts.flat_map(|text| [text.example.clone(), text.near_miss.clone()]).map(|line| *history(&line).position());
    let random = random_histories(4, 400).into_iter().map(|history| *history.position());
    composed.flat_map(|position| [position, position.mirrored()]).chain(random).collect()
}

#[test]
fn a_quick_form_is_true_only_where_its_detector_is_valid_and_exact_ones_wherever() {
    let mut seen = CardSet::EMPTY;
    for position in positions() {
        let (history, facts) = (History::new(position), Facts::new(&position));
        let judged: CardSet =
            quick::COVERED.iter().filter(|&card| cards::is_valid(card, &history, &facts, &mut NoProver)).collect();
        let found = quick::valid(Portable, &position, CardSet::ALL);
        assert_eq!(found - judged, CardSet::EMPTY, "wrongly valid in {position}");
        assert_eq!((judged & quick::EXACT) - found, CardSet::EMPTY, "missed in {position}");
        seen |= found;
    }
    assert_eq!(quick::COVERED - seen, CardSet::EMPTY, "never valid");
}

#[test]
fn asking_for_fewer_cards_or_on_another_tier_changes_no_answer() {
    let some: [CardSet; 3] = [0, 1, 2].map(|first| CardId::all().skip(first).step_by(3).collect());
    for position in positions().iter().step_by(7) {
        let all = quick::valid(Portable, position, CardSet::ALL);
        for (tier, wanted) in AnyTier::available().into_iter().flat_map(|tier| some.map(|wanted| (tier, wanted))) {
            assert_eq!(with_tier!(tier, |tier| quick::valid(tier, position, wanted)), all & wanted, "{position}");
        }
    }
}

#[test]
fn the_groups_share_no_card_and_hold_only_is_cards() {
    assert_eq!(quick::PAWNS.len() + quick::MATERIAL.len() + quick::PLACEMENT.len(), quick::COVERED.len());
    assert!(quick::COVERED.iter().all(|card| card.kind() == Kind::Is));
}
