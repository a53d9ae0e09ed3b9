//! What holds for every detector in any position.

use cardsharp::cards::{CardId, Judgement, Kind, Spoken, Verdict};
use cardsharp::chess::{Bitboard, Color, History};

use crate::support::{Judge, flaw_in_words, mirrors, random_histories};

/// The valid and unclear claims, in an order and form that mirroring does not disturb.
fn essence(judgement: &Judgement, mirror: bool) -> Vec<(Verdict, Option<Color>, bool, u64)> {
    let claims = judgement.claims.iter().filter(|claim| claim.verdict != Verdict::Invalid);
    let mut found: Vec<_> = claims
        .map(|claim| {
            let squares: Bitboard = claim.squares.iter().copied().collect();
            let side = claim.side.map(|side| if mirror { !side } else { side });
            (claim.verdict, side, claim.standing, if mirror { squares.mirrored().0 } else { squares.0 })
        })
        .collect();
    found.sort_unstable();
    found
}

fn check_detectors(histories: &[History], wanted: impl Fn(CardId) -> bool) {
    let mut judge = Judge::default();
    for history in histories {
        let (fen, mirrored) = (history.position(), history.mirrored());
        let judgements: Vec<_> = CardId::all()
            .filter(|&card| wanted(card))
            .map(|card| judge.judge(history, card, &Spoken::default()))
            .collect();
        for judgement in &judgements {
            let card = judgement.card;
            assert_eq!(flaw_in_words(judgement), None, "{card} in {fen}");
            assert_eq!(judge.is_valid(history, card), judgement.is_valid(), "{card} in {fen}");
            assert!(judgement.claims.iter().all(|claim| !claim.squares.is_empty()), "{card} shows nothing in {fen}");
        }
        for judgement in judgements.iter().filter(|judgement| mirrors(judgement.card)) {
            let card = judgement.card;
            let other = judge.judge(&mirrored, card, &Spoken::default());
            assert_eq!(other.verdict, judgement.verdict, "{card} in {fen}");
            assert_eq!(essence(&other, true), essence(judgement, false), "{card} in {fen}");
        }
    }
}

#[test]
fn cards_without_search_are_worded_and_mirror_on_random_boards() {
    check_detectors(&random_histories(1, 60), |card| card.kind() != Kind::Could);
}

#[test]
fn cards_with_search_are_worded_and_mirror_on_random_boards() {
    let histories: Vec<_> = random_histories(2, 4).into_iter().step_by(5).collect();
    check_detectors(&histories, |card| card.kind() == Kind::Could);
}

#[test]
fn naming_a_square_never_makes_a_card_valid() {
    let mut judge = Judge::default();
    for history in random_histories(3, 3) {
        for card in CardId::all().filter(|card| card.kind() == Kind::Is) {
            let whole = judge.judge(&history, card, &Spoken::default());
            for square in history.position().occupied() {
                let named = judge.judge(&history, card, &Spoken { side: None, on: vec![square], said: None });
                let shown =
                    whole.claims.iter().any(|claim| claim.verdict.is_valid() && claim.squares.contains(&square));
                assert_eq!(named.is_valid(), shown, "{card} on {square} in {}", history.position());
                assert_eq!(flaw_in_words(&named), None, "{card} on {square} in {}", history.position());
            }
        }
    }
}
