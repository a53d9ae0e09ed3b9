//! Cards of a deck's own: in deck files, and in records.

use cardsharp::adviser::referee::Referee;
use cardsharp::cards::own::Definition;
use cardsharp::cards::{CardId, CardSet, Judgement, Level, MAX_OWN_CARDS, OwnCards, Spoken, Verdict};
use cardsharp::chess::Color;
use cardsharp::formats::positions::parse_line;
use cardsharp::game::{CardRules, Deck, Game, Phase, Setup};

const DECK: &str = include_str!("samples/deck-2.toml");
const RECORD: &str = include_str!("samples/record-2.pgn");
const RIM: &str = "4k3/8/8/8/8/N6N/8/4K3 b - - 0 1";

fn judge(deck: &Deck, card: &str, line: &str) -> Judgement {
    Referee::new().judge(&parse_line(line).unwrap().history, deck.find(card).unwrap(), &Spoken::default())
}

fn changed(from: &str, to: &str) -> String {
    assert!(DECK.contains(from), "{from}");
    DECK.replacen(from, to, 1)
}

#[test]
fn the_sample_of_format_2_is_read_and_judged() {
    let deck = Deck::parse(DECK).unwrap();
    let ids: Vec<_> = deck.cards().iter().map(CardId::id).collect();
    assert_eq!(ids, ["open-file", "fork", "king-up", "rim-knights", "ugly-move"]);
    let judgement = judge(&deck, "rim-knights", RIM);
    assert_eq!((judgement.verdict, judgement.claims[0].side), (Verdict::Valid, Some(Color::White)));
    assert_eq!(judge(&deck, "rim-knights", "4k3/8/8/8/8/N4N2/8/4K3 b - - 0 1").verdict, Verdict::Invalid);
    let unjudged = judge(&deck, "ugly-move", RIM);
    assert!(unjudged.verdict == Verdict::Unclear && unjudged.reason().contains("players settle"));
}

#[test]
fn a_deck_pasted_from_a_web_page_reads_the_same() {
    assert_eq!(Deck::parse(&format!("\u{feff}{}", DECK.replace(' ', "\u{a0}"))), Ok(Deck::parse(DECK).unwrap()));
}

#[test]
fn an_own_card_is_found_by_id_name_or_alias_and_suggested() {
    let deck = Deck::parse(DECK).unwrap();
    for name in ["Rim Knights", "two knights on the rim", "dim knights", "dim knight"] {
        assert_eq!(deck.find(name).unwrap().id(), "rim-knights", "{name}");
    }
    assert!(deck.find("ugly mvoe").unwrap_err().to_string().contains("ugly-move"));
    assert_eq!(deck.find_all("die gabel, skewer"), Ok(["fork", "skewer"].map(CardId::of).into()));
    assert!(Deck::full().find("ugly-move").is_err());
}

#[test]
fn a_phrase_without_a_template_changes_its_persons_for_the_other_side() {
    for (mine, yours) in [
        ("My knights are both on the rim.", "Your knights are both on the rim."),
        ("I am on the rim, and you are not.", "You are on the rim, and I am not."),
        ("Look! My knights worry you; yours don't scare me.", "Look! Your knights worry me; mine don't scare you."),
        ("I've shown you my army's rim", "You've shown me your army's rim"),
        ("Springer am Rand!", "Springer am Rand!"),
    ] {
        let deck = Deck::parse(&changed("My knights are both on the rim.", mine)).unwrap();
        let claim = &judge(&deck, "rim-knights", RIM).claims[0];
        assert_eq!([Color::White, Color::Black].map(|speaker| claim.phrase_by(speaker)), [mine, yours]);
    }
    let deck = Deck::parse(&changed("aliases", "say = \"{my} {men} are dim.\"\naliases")).unwrap();
    assert_eq!(judge(&deck, "rim-knights", RIM).claims[0].phrase(), "My knight on a3 and knight on h3 are dim.");
}

#[test]
fn a_fault_in_a_definition_is_named_with_its_line() {
    let deep = format!("some {}my king{}", "(".repeat(3000), ")".repeat(3000));
    for (from, to, line, words) in [
        ("format = 2", "format = 1", 13, "needs `format = 2`"),
        ("my knights on", "my knigths on", 20, "column 15"),
        ("my knights on", "my knigths on", 20, "knights"),
        ("my king in a2..h2", &deep, 29, "card king-up, pattern"),
        ("my king in a2..h2", "some my king else \\\"\\u001b[2J\\\"", 29, "control character"),
        ("name = \"Ugly move\"", "name = \"Ugly \\u001b[2J\"", 33, "control character"),
        ("name = \"Ugly move\"", "name = \"\\u202e\"", 33, "empty"),
        ("name = \"Ugly move\"", "name = \"Open file\"", 33, "open-file is called"),
        ("name = \"Ugly move\"", "name = \"die gabel\"", 33, "fork is called"),
        ("id = \"ugly-move\"", "id = \"king-up\"", 32, "twice"),
        ("id = \"ugly-move\"", "id = \"ugly move]\"", 32, "letters, digits and hyphens"),
        ("id = \"ugly-move\"", "id = \"skewer\"", 36, "skewer is built in"),
        ("level = \"expert\"\n", "", 24, "king-up, level: it is missing"),
        ("level = \"expert\"", "level = \"hard\"", 26, "beginner"),
        ("level = \"expert\"", "level = \"expert\"\nkind = \"past\"", 27, "leave the key out"),
        ("8/N6N/8/4K3", "8/N6N/8/8", 16, "example"),
        ("id = \"fork\"", "id = \"brand-new\"", 6, "A card of your own needs"),
    ] {
        let error = Deck::parse(&changed(from, to)).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(words), "{to}: {error}");
    }
}

#[test]
fn a_deck_defines_cards_up_to_the_limit() {
    let deck = |cards| {
        let card =
            |n| format!("[[card]]\nid = 'c{n}'\nname = 'C {n}'\nlevel = 'expert'\nphrase = 'P'\ndefinition = 'D'\n");
        Deck::parse(&format!("format = 2\nbuilt_in = 'expert'\n{}", (0..cards).map(card).collect::<String>()))
    };
    assert_eq!(deck(MAX_OWN_CARDS).unwrap().shuffled(1).len(), CardId::COUNT + MAX_OWN_CARDS);
    assert!(deck(MAX_OWN_CARDS + 1).unwrap_err().message.contains("limited to 500"));
}

#[test]
fn an_export_is_in_the_oldest_format_that_holds_it_and_reads_back() {
    let deck = Deck::parse(DECK).unwrap();
    assert!(deck.to_toml().contains("format = 2"));
    assert!(deck.clone().with_own(OwnCards::default()).to_toml().contains("format = 1"));
    for deck in [deck.clone().limited_to(Level::Beginner), deck, Deck::full()] {
        assert_eq!(Deck::parse(&deck.to_toml()).as_ref(), Ok(&deck));
        assert_eq!(Deck::parse(&deck.to_definitions()), Ok(deck));
    }
}

#[test]
fn every_exported_pattern_gives_the_same_judgements_under_a_new_id() {
    let renamed =
        Deck::full().to_definitions().replace("\nid = \"", "\nid = \"my-").replace("\nname = \"", "\nname = \"My ");
    let deck = Deck::parse(&renamed.replace("format = 2", "format = 2\nbuilt_in = 'expert'")).unwrap();
    assert_eq!(deck.cards().len(), 2 * CardId::COUNT);
    let texts: Vec<_> = CardId::all().map(CardId::text).collect();
    let mut referee = Referee::new();
    for (index, (card, text)) in CardId::all().zip(&texts).enumerate() {
        let copy = deck.find(&format!("my-{card}")).unwrap();
        assert_eq!((copy.is_judged(), copy.kind()), (text.pattern.is_some(), card.kind()), "{card}");
        assert!(text.aliases.iter().all(|alias| deck.find(alias) == Ok(card)), "{card}");
        let others = texts.iter().skip(index % 20).step_by(20).map(|other| &other.example);
        for line in [&text.example, &text.near_miss].into_iter().chain(others).filter(|_| copy.is_judged()) {
            let history = parse_line(line).unwrap().history;
            let [built_in, own] = [card, copy].map(|card| {
                let judgement = referee.judge(&history, card, &Spoken::default());
                let claims =
                    judgement.claims.iter().map(|claim| (claim.verdict, claim.squares.clone(), claim.phrase()));
                (judgement.verdict, claims.collect::<Vec<_>>())
            });
            assert_eq!(built_in, own, "{card} in {line}");
        }
    }
}

#[test]
fn two_decks_with_one_id_do_not_mix() {
    let [one, other] = [DECK.to_owned(), changed("at least 2", "at least 3")].map(|text| Deck::parse(&text).unwrap());
    assert_eq!([&one, &other].map(|deck| judge(deck, "rim-knights", RIM).verdict), [Verdict::Valid, Verdict::Invalid]);
    assert!(!other.cards().contains(one.find("rim-knights").unwrap()));
    assert_eq!(one.cards() & other.cards(), CardSet::of(&["open-file", "fork"]));
    assert_eq!(one.cards() - other.cards(), one.own_cards().cards());
}

#[test]
fn the_sample_record_of_format_2_opens_without_its_deck() {
    let game = Game::from_text(RECORD).unwrap();
    assert_eq!((game.phase(), game.spent().len()), (Phase::Move, 2));
    let deck = game.deck_from(&Deck::full());
    assert_eq!(judge(&deck, "two knights on the rim", RIM).verdict, Verdict::Valid);
    assert_eq!(game.to_pgn().to_string().trim(), RECORD.replace("\r\n", "\n").trim());
}

#[test]
fn a_record_carries_just_the_definitions_of_its_game() {
    let record = |deck: Deck| {
        let game = Game::new(Setup { cards: Some(CardRules::shuffled(&deck, 1)), ..Setup::default() }).unwrap();
        let text = game.to_pgn().to_string();
        assert_eq!(Game::from_text(&text).unwrap().pool(), deck.cards());
        text
    };
    let deck = Deck::parse(DECK).unwrap();
    assert!(record(deck.clone()).contains("[CardFormat \"2\"]"));
    assert!(!record(deck.clone().limited_to(Level::Beginner)).contains("king-up"));
    let built_in = record(deck.with_own(OwnCards::default()));
    assert!(built_in.contains("[CardFormat \"1\"]") && !built_in.contains("CardDefinitions"));
}

#[test]
fn a_record_keeps_its_own_meaning_of_an_id_that_is_built_in_by_now() {
    let game = Game::from_text(&RECORD.replace("rim-knights", "skewer")).unwrap();
    assert_eq!(Definition::of(game.own_cards().by_id("skewer").unwrap()).name.unwrap(), "Two knights on the rim");
}

#[test]
fn a_damaged_definition_in_a_record_is_named() {
    for (from, to, words) in [
        ("my knights on", "my knigths on", "tag CardDefinitions: card rim-knights, pattern: line 2"),
        ("Ugly move", "Ugly \\\\u001b", "control character"),
        ("[CardDefinitions \"[", "[CardDefinitions \"", "tag CardDefinitions"),
        ("[CardDefinitions", "[Other", "tag CardDeck"),
    ] {
        let error = Game::from_text(&RECORD.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn whatever_a_damaged_deck_still_defines_survives_its_file_and_its_record() {
    let mut read = 0;
    for (at, letter) in DECK.char_indices() {
        for damage in ["", "\n", "\"", "]", "\\", "é", " \u{202e} ", "\u{a0}"] {
            let Ok(deck) = Deck::parse(&[&DECK[..at], damage, &DECK[at + letter.len_utf8()..]].concat()) else {
                continue;
            };
            assert_eq!(Deck::parse(&deck.to_toml()).as_ref(), Ok(&deck), "{damage:?} at {at}");
            let game = Game::new(Setup { cards: Some(CardRules::shuffled(&deck, 1)), ..Setup::default() }).unwrap();
            let again = Game::from_text(&game.to_pgn().to_string()).unwrap();
            assert_eq!(again.pool(), deck.cards(), "{damage:?} at {at}");
            read += 1;
        }
    }
    assert!(read > 1000, "{read}");
}
