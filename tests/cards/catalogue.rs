//! The tables, sets of cards, and how claims are worded.

use cardsharp::cards::{CardId, CardSet, Spoken};
use cardsharp::chess::{Color, Square};

use crate::support::{Judge, history};

const BACKWARD_C6: &str = "r4rk1/5ppp/2p5/3p4/3P4/4P3/5PPP/2R2RK1 b - - 0 25";

#[test]
fn every_card_has_whole_sentences_for_its_texts() {
    for card in CardId::all() {
        let text = card.text();
        for sentence in [&text.phrase, &text.plain, &text.definition, &text.why] {
            assert!(sentence.ends_with(['.', '!']) && !sentence.contains('{'), "{card}: {sentence}");
        }
        assert_eq!(CardId::from_id(&card.id()), Some(card));
    }
}

#[test]
fn a_plain_sentence_is_one_short_sentence_without_notation() {
    for card in CardId::all() {
        let plain = &card.text().plain;
        assert!(plain.split(' ').count() <= 24 && !plain.contains(". "), "{card}: {plain}");
        assert!(!plain.contains(|letter: char| letter.is_ascii_digit()), "{card}: {plain}");
    }
}

#[test]
fn a_set_holds_what_was_put_in_and_lists_it_in_deck_order() {
    let every_third: Vec<_> = CardId::all().step_by(3).collect();
    let set: CardSet = every_third.iter().rev().copied().collect();
    assert_eq!(set.iter().collect::<Vec<_>>(), every_third);
    assert_eq!((CardSet::ALL - set).len(), CardId::COUNT - every_third.len());
    assert!(CardId::all().all(|card| set.contains(card) == every_third.contains(&card)));
}

#[test]
fn a_phrase_says_my_or_your_and_the_real_square() {
    let judgement = Judge::default().judge(&history(BACKWARD_C6), CardId::of("backward-pawn"), &Spoken::default());
    assert_eq!(judgement.claims[0].phrase(), "Your pawn on c6 is backward.");
    assert_eq!(judgement.claims[0].phrase_by(Color::Black), "My pawn on c6 is backward.");
    assert_eq!(judgement.reason(), "The pawn on c6 is behind its neighbours, and on c5 the pawn on d4 would take it.");
}

#[test]
fn a_claim_on_the_wrong_square_is_told_what_is_wrong_with_that_square() {
    let on = |square| {
        let spoken = Spoken { side: Some(Color::Black), on: vec![square], said: None };
        Judge::default().judge(&history(BACKWARD_C6), CardId::of("backward-pawn"), &spoken).reason()
    };
    assert_eq!(on(Square::D5), "The pawn on d5 is not left behind: the pawn on c6 is no further advanced.");
    assert!(on(Square::A1).starts_with("The pattern is not on a1."));
}

#[test]
fn what_both_sides_lack_is_said_once() {
    let judgement = Judge::default().judge(&history(BACKWARD_C6), CardId::of("doubled-pawns"), &Spoken::default());
    assert_eq!(judgement.reason(), "No file has two of White's pawns. The same goes for Black.");
}
