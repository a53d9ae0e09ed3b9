use cardsharp::cards::{CardId, CardSet, Level};
use cardsharp::game::{Deck, MAX_DECK_BYTES};

const SAMPLE: &str = include_str!("samples/deck-1.toml");

#[test]
fn the_sample_of_format_1_is_read() {
    let (deck, card) = (Deck::parse(SAMPLE).unwrap(), CardId::of("pawn-islands"));
    assert_eq!(deck.cards(), CardSet::of(&["doubled-pawns", "isolated-pawn", "pawn-chain", "pawn-islands"]));
    assert_eq!((deck.title(), &*deck.name(card)), (Some("Club deck"), "Die Inseln"));
    assert_eq!(deck.phrase(card), Some("Jeder für sich, schön!"));
    assert_eq!((deck.find("die-inseln"), deck.find("Pawn islands")), (Ok(card), Ok(card)));
}

#[test]
fn an_exported_deck_reads_back_the_same() {
    for deck in [Deck::full(), Deck::full().limited_to(Level::Beginner), Deck::parse(SAMPLE).unwrap()] {
        assert_eq!(Deck::parse(&deck.to_toml()), Ok(deck));
    }
}

#[test]
fn a_deck_saved_on_windows_reads_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = SAMPLE.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Deck::load(file.path()), Deck::parse(SAMPLE));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, line, words) in [
        ("id = \"pawn-islands\"", "id = \"pawn-chan\"", 6, "pawn-chain"),
        ("\"isolated-pawn\"", "\"Doubled Pawns\"", 3, "doubled-pawns is listed twice"),
        ("id = \"pawn-chain\"", "id = \"pawn-islands\"", 11, "twice"),
        ("\"Die Inseln\"", "Die Inseln", 7, ""),
        ("phrase =", "frase =", 8, "frase"),
        ("Die Inseln", "\\u001b[2J", 7, "control character"),
        ("Die Inseln", "the ladder", 12, "pawn-islands is called"),
        ("format = 1", "format = 3\ncolours = 3", 1, "deck format 3"),
        ("format = 1", "format = \"1\"", 1, "plain number"),
        ("format = 1", "", 1, "format = 1"),
    ] {
        let error = Deck::parse(&SAMPLE.replace(from, to)).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(words), "{to}: {error}");
    }
}

#[test]
fn an_empty_huge_or_bottomless_deck_is_refused() {
    assert!(Deck::parse("format = 1").unwrap_err().message.contains("no cards"));
    assert!(Deck::parse(&"#".repeat(MAX_DECK_BYTES + 1)).unwrap_err().message.contains("limit"));
    assert!(Deck::parse(&format!("format = 1\ncards = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_level_includes_those_below_it() {
    let cards = Deck::full().limited_to(Level::Intermediate).cards();
    assert!(CardId::all().all(|card| cards.contains(card) == (card.level() != Level::Expert)));
}

#[test]
fn a_shuffle_is_a_permutation_that_the_seed_decides() {
    let deck = Deck::full();
    assert_eq!(deck.shuffled(1), deck.shuffled(1));
    assert_ne!(deck.shuffled(1), deck.shuffled(2));
    assert_eq!((deck.shuffled(1).len(), deck.shuffled(1).into_iter().collect()), (CardId::COUNT, CardSet::ALL));
}
