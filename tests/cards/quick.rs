//! The generated code against the interpreter.

use cardsharp::cards::proof::NoProver;
use cardsharp::cards::{self, CardId, CardSet, Kind, pattern, quick};
use cardsharp::chess::{History, Position};
use cardsharp::cpu::{AnyTier, Portable};
use cardsharp::facts::Facts;

use crate::support::{assert_current, history, random_histories};

fn compiled() -> CardSet {
    CardId::all().filter(|card| card.kind() == Kind::Is && card.pattern().is_some()).collect()
}

/// Random positions, and every table's example and near miss for both colours.
fn positions() -> Vec<Position> {
    let texts = compiled().iter().map(CardId::text);
    let composed = texts.flat_map(|text| [&text.example, &text.near_miss].map(|line| *history(line).position()));
    let random = random_histories(4, 400).into_iter().map(|history| *history.position());
    composed.flat_map(|position| [position, position.mirrored()]).chain(random).collect()
}

#[test]
fn the_generated_code_is_current() {
    assert_current("src/cards/quick/generated.rs", &pattern::generated_rust());
}

#[test]
fn the_generated_code_agrees_with_the_interpreter() {
    let patterns: Vec<_> = compiled().iter().filter_map(|card| Some((card, card.pattern()?))).collect();
    let mut seen = CardSet::EMPTY;
    for position in positions() {
        let (history, facts) = (History::new(position), Facts::new(&position));
        let interpreted: CardSet = patterns.iter().filter(|(_, it)| it.holds(&facts)).map(|(card, _)| *card).collect();
        let one_by_one: CardSet =
            compiled().iter().filter(|&card| cards::is_valid(card, &history, &facts, &mut NoProver)).collect();
        assert_eq!(one_by_one, interpreted, "{position}");
        assert_eq!(
            quick::valid(AnyTier::Portable(Portable), &position, CardSet::ALL),
            interpreted & quick::COVERED,
            "{position}"
        );
        seen |= interpreted;
    }
    assert_eq!(compiled() - seen, CardSet::EMPTY, "never valid");
}

#[test]
fn asking_for_fewer_cards_or_on_another_tier_changes_no_answer() {
    let some: [CardSet; 3] = [0, 1, 2].map(|first| CardId::all().skip(first).step_by(3).collect());
    for position in positions().iter().step_by(7) {
        let all = quick::valid(AnyTier::Portable(Portable), position, CardSet::ALL);
        for (tier, wanted) in AnyTier::available().into_iter().flat_map(|tier| some.map(|wanted| (tier, wanted))) {
            assert_eq!(quick::valid(tier, position, wanted), all & wanted, "{position}");
        }
    }
}
