//! A deck's own cards through the public library, and what they cost in memory.

use cardsharp::cards::own::{LINGERING_DECKS, decks_in_memory};
use cardsharp::{Deck, Engine, Position, Referee, Verdict};

const DECK: &str = include_str!("../game/samples/deck-2.toml");

/// One test, since the count of decks is the process's.
#[test]
fn a_stream_of_decks_is_freed_but_a_card_outlives_its_deck() {
    let card = DECK.parse::<Deck>().unwrap().card("dim knights").unwrap();
    let held: Deck = DECK.replace("wince", "groan").parse().unwrap();
    for number in 0..20 * LINGERING_DECKS {
        DECK.replace("wince", &format!("wince {number} times")).parse::<Deck>().unwrap();
    }
    assert!(decks_in_memory() <= LINGERING_DECKS + 3, "{}", decks_in_memory());

    let position: Position = "4k3/8/8/8/8/N6N/8/4K3 b - - 0 1".parse().unwrap();
    assert_eq!(
        (card.name(), Referee::new().judge(&position, card).verdict),
        ("Two knights on the rim", Verdict::Valid)
    );
    assert_eq!(held.card("ugly move").unwrap().definition(), "Both players groan.");
    assert!(Engine::new().set_cards_of(&DECK.parse().unwrap(), &[card], &[]).is_ok());
    assert!(Engine::new().set_cards_of(&held, &[card], &[]).unwrap_err().to_string().contains("not in this deck"));
}
