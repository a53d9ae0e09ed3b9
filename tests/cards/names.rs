//! Card names as people write them.

use cardsharp::cards::{CardId, NameError};
use cardsharp::game::Deck;

#[test]
fn every_id_name_and_alias_finds_its_own_card() {
    for card in CardId::all() {
        let text = card.text();
        for name in [&text.id, &text.name].into_iter().chain(&text.aliases) {
            assert_eq!(CardId::parse(name), Ok(card), "{name}");
            assert_eq!(CardId::parse(&name.to_uppercase().replace([' ', '-'], "_")), Ok(card), "{name}");
        }
    }
}

#[test]
fn a_list_keeps_its_order_and_refuses_a_card_twice() {
    let (chain, tension) = (CardId::of("pawn-chain"), CardId::of("pawn-tension"));
    assert_eq!(Deck::full().find_all("Pawn Tension , pawn_chain,"), Ok(vec![tension, chain]));
    assert_eq!(Deck::full().find_all("-"), Ok(vec![]));
    assert_eq!(Deck::full().find_all("pawn-chain,Pawn chain"), Err(NameError::Twice(chain)));
}

#[test]
fn an_unknown_name_gets_the_nearest_one() {
    let message = CardId::parse("bakward pawn").unwrap_err().to_string();
    assert!(message.starts_with("there is no card named \"bakward pawn\"; did you mean backward-pawn"), "{message}");
    assert!(CardId::parse(&"\u{1b}x".repeat(100_000)).unwrap_err().to_string().len() < 500);
    assert_eq!(CardId::parse(" "), Err(NameError::Empty));
}

#[test]
fn other_spellings_find_the_card_meant() {
    let meant = [
        ("Backward Pawn", "backward-pawn"),
        ("backward_pawns", "backward-pawn"),
        ("Alekhine\u{2019}s gun", "alekhines-gun"),
        ("opposite-colored bishops", "opposite-coloured-bishops"),
        ("center-control", "centre-control"),
        ("Centralized\u{a0}Knight", "centralised-knight"),
        ("Indian Defense", "indian-defence"),
        ("IQP", "isolated-queen-pawn"),
        ("rook on the 7th", "rook-on-seventh"),
    ];
    for (written, id) in meant {
        assert_eq!(CardId::parse(written), Ok(CardId::of(id)), "{written}");
    }
}

#[test]
fn other_forms_of_the_words_find_the_card_meant() {
    let meant = [
        ("forks", "fork"),
        ("7th rank", "rook-on-seventh"),
        ("xray", "x-ray"),
        ("removal of the guard", "capture-the-defender"),
        ("Removing defenders", "capture-the-defender"),
        ("a passed pawn", "passed-pawn"),
        ("skewering", "skewer"),
        ("pinned", "pin"),
    ];
    for (written, id) in meant {
        assert_eq!(CardId::parse(written), Ok(CardId::of(id)), "{written}");
    }
}

#[test]
fn a_word_of_several_names_gives_them_all_and_picks_none() {
    for (written, ids) in
        [("center", ["centre-control", "open-centre"]), ("backrank", ["back-rank-mate", "weak-back-rank"])]
    {
        let Err(error @ NameError::Ambiguous { .. }) = CardId::parse(written) else { panic!("{written}") };
        assert!(ids.iter().all(|id| error.to_string().contains(id)), "{error}");
    }
}

#[test]
fn no_suggestion_is_far_fetched() {
    for name in ["fortress", "prophylaxis", "banana", "compensation", "time trouble", "?"] {
        assert_eq!(CardId::parse(name), Err(NameError::Unknown { name: name.to_owned(), suggestions: vec![] }));
    }
    for (name, id) in
        [("skewr", "skewer"), ("frok", "fork"), ("zugswang", "zugzwang"), ("devastating skewer", "skewer")]
    {
        assert!(CardId::parse(name).unwrap_err().to_string().contains(&format!("did you mean {id}")), "{name}");
    }
}
