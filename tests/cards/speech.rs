//! Spoken sentences: those of the case files, and every card's own.
//!
//! A row is a sentence, the cards that may be heard, the verdict or `refused`, and a position. The rows are model-labelled.

use cardsharp::adviser::referee::Referee;
use cardsharp::cards::speech::Unheard;
use cardsharp::cards::{CardId, CardSet, Judgement, Kind, Spoken, Verdict};
use cardsharp::chess::{Color, History, Square};
use cardsharp::game::Deck;

use crate::support::{history, random_histories};

const ISOLATED: &str = "rn2k3/pp3ppp/8/8/8/7P/P1P2PP1/4K2R b - - 0 20";

fn rule(deck: &Deck, history: &History, sentence: &str) -> Result<Judgement, Unheard> {
    Ok(Referee::new().rule(history, &deck.hear(sentence)?).0)
}

fn told(heard: &Result<Judgement, Unheard>) -> String {
    heard.as_ref().map_or_else(ToString::to_string, |it| format!("{} {}: {}", it.card, it.verdict, it.reason()))
}

fn check_rows(file: &str) {
    let fault = |row: &str| {
        let [sentence, cards, verdict, position] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let heard = rule(&Deck::full(), &history(position), sentence);
        let is_right = heard.as_ref().map_or(verdict == "refused", |judgement| {
            cards.split('|').any(|card| card == judgement.card.id()) && judgement.verdict.name() == verdict
        });
        (!is_right).then(|| format!("{row}\n    {}", told(&heard)))
    };
    let faults: Vec<_> = file.lines().skip(1).filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_rules_own_sentences_are_heard() {
    check_rows(include_str!("../cases/sentences.tsv"));
}

#[test]
fn the_sentences_of_children_and_club_players_are_heard() {
    check_rows(include_str!("../cases/sentences-everyday.tsv"));
}

/// Why the sentence does not play the card, if it does not: said by anyone, and by a player who holds only that card.
fn fault_in(referee: &mut Referee, history: &History, card: CardId, sentence: &str) -> Option<String> {
    let heard = Deck::full().hear(sentence);
    let [by_anyone, by_holder] = [CardSet::ALL, CardSet::EMPTY.with(card)]
        .map(|hand| heard.clone().map(|utterance| referee.rule(history, &utterance.among(hand)).0));
    let is_played = by_holder.as_ref().is_ok_and(|judgement| judgement.card == card && judgement.is_valid());
    let wrong = if is_played { &by_anyone } else { &by_holder };
    (!is_played || !by_anyone.as_ref().is_ok_and(Judgement::is_valid))
        .then(|| format!("{card}: {sentence:?} in {}\n    {}", history.position(), told(wrong)))
}

fn check_own_phrases(questions: impl Iterator<Item = (History, CardId)>) {
    let (mut referee, mut faults, mut seen) = (Referee::new(), Vec::new(), 0);
    for (history, card) in questions {
        for claim in referee.valid_claims(&history, card).claims {
            faults.extend(fault_in(&mut referee, &history, card, &claim.phrase()));
            seen += 1;
        }
    }
    assert!(faults.is_empty() && seen >= CardId::COUNT, "of {seen}:\n{}", faults.join("\n"));
}

#[test]
fn the_phrase_of_every_claim_in_a_cards_example_is_heard_as_valid() {
    let examples = CardId::all().map(|card| (history(&card.text().example), card));
    check_own_phrases(examples.flat_map(|(history, card)| [(history.mirrored(), card), (history, card)]));
}

#[test]
fn the_phrase_of_every_valid_claim_on_random_boards_is_heard_as_valid() {
    let histories = random_histories(5, 3).into_iter().step_by(4);
    let cards = |index: usize| CardId::all().filter(move |card| card.kind() != Kind::Could || index.is_multiple_of(4));
    check_own_phrases(
        histories.enumerate().flat_map(|(index, game)| cards(index).map(move |card| (game.clone(), card))),
    );
}

/// The phrase with its persons exchanged, as far as the referee listens.
fn in_the_other_mouth(phrase: &str) -> String {
    let other = |word| match word {
        "I" | "me" => "you",
        "You" | "you" => "I",
        "you." => "me.",
        "My" | "my" => "your",
        "Your" | "your" => "my",
        _ => word,
    };
    phrase.split(' ').map(other).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_printed_phrase_plays_its_card_for_the_one_side_that_has_the_pattern() {
    let (mut referee, mut faults) = (Referee::new(), Vec::new());
    for card in CardId::all() {
        let (text, history) = (card.text(), history(&card.text().example));
        let claims = referee.valid_claims(&history, card).claims;
        let owners = Color::ALL.map(|side| claims.iter().any(|claim| claim.side.is_none_or(|owner| owner == side)));
        let phrases = [text.phrase.clone(), in_the_other_mouth(&text.phrase)];
        let wrong: Vec<_> =
            phrases.iter().filter_map(|phrase| fault_in(&mut referee, &history, card, phrase)).collect();
        if wrong.len() != owners.iter().filter(|&&owns| !owns).count() {
            faults.push(format!("{card}: {owners:?} {}", wrong.join("\n")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_wrong_detail_is_named_with_what_could_have_been_said() {
    let reason = |fen, sentence| rule(&Deck::full(), &history(fen), sentence).unwrap().reason();
    let wrong_square = reason(ISOLATED, "My pawns on a2 and f2 are isolated");
    assert!(wrong_square.starts_with("The pawn on f2 is not isolated"), "{wrong_square}");
    assert!(wrong_square.ends_with("White could have said: \"My pawn on a2 is isolated.\""), "{wrong_square}");
    assert!(reason(ISOLATED, "You have an isolated pawn").ends_with("\"My pawn on a2 is isolated.\""));
    assert!(reason(ISOLATED, "My pawn on b2 is isolated").starts_with("White has no pawn on b2."));
    let skewer = "8/8/8/q3k3/8/8/8/1K5R b - - 0 1";
    assert!(reason(skewer, "I could skewer your queen and rook").starts_with("Black has no rook."));
    assert!(reason(skewer, "I could skewer you with Rg5").starts_with("Rg5 is not a move that White could make."));
}

#[test]
fn squares_may_be_spread_over_several_valid_claims() {
    let judge = |on: &[Square]| {
        let spoken = Spoken { on: on.to_vec(), ..Spoken::default() };
        Referee::new().judge(&history(ISOLATED), CardId::of("isolated-pawn"), &spoken)
    };
    let both = judge(&[Square::A2, Square::C2]);
    assert_eq!((both.verdict, both.claims.len()), (Verdict::Valid, 2));
    assert_eq!(judge(&[Square::A2, Square::F2]).verdict, Verdict::Invalid);
}

#[test]
fn the_targets_of_two_pins_are_no_pin() {
    let two_pins = history("4k3/1q2n3/2r5/8/8/6PP/P4P1K/3B3R b - - 0 30");
    let verdict = |sentence| rule(&Deck::full(), &two_pins, sentence).unwrap().verdict;
    assert_eq!(verdict("I could pin your knight to your king"), Verdict::Valid);
    assert_eq!(verdict("I could pin your rook to your queen"), Verdict::Valid);
    assert_eq!(verdict("I could pin you with Re1 or Bf3"), Verdict::Valid);
    assert_eq!(verdict("I could pin your knight to your queen"), Verdict::Invalid);
}

#[test]
fn a_decks_own_cards_names_and_phrases_are_heard() {
    let own = include_str!("../game/samples/deck-2.toml");
    let printed = "[[card]]\nid = \"isolated-pawn\"\nphrase = \"Your pawn on [d4] is a lone wolf.\"\n";
    let deck = Deck::parse(&format!("{own}\n{printed}")).unwrap();
    let verdict = |fen, sentence| rule(&deck, &history(fen), sentence).map(|it| format!("{} {}", it.card, it.verdict));
    let rim = "4k3/8/8/8/8/N6N/8/4K3 b - - 0 1";
    assert_eq!(verdict(rim, "My knights are both on the rim.").unwrap(), "rim-knights valid");
    assert_eq!(verdict(rim, "I have dim knights on a3 and h3").unwrap(), "rim-knights valid");
    assert_eq!(verdict(rim, "Your knights are both on the rim").unwrap(), "rim-knights invalid");
    assert_eq!(verdict(rim, "That was an ugly move!").unwrap(), "ugly-move unclear");
    assert_eq!(verdict(rim, "Ich habe die Gabel auf c7").unwrap(), "fork invalid");
    assert_eq!(verdict(ISOLATED, "My pawn on c2 is a lone wolf").unwrap(), "isolated-pawn valid");
    assert_eq!(verdict(ISOLATED, "Your pawn on c2 is a lone wolf").unwrap(), "isolated-pawn invalid");
}

#[test]
fn a_misspelt_name_and_a_flood_of_words_get_their_own_errors() {
    assert!(matches!(Deck::full().hear("skewr"), Err(Unheard::Name(_))));
    assert_eq!(Deck::full().hear(&"I have a fork. ".repeat(1000)), Err(Unheard::TooLong));
    assert_eq!(Deck::full().hear(&"I, ".repeat(100)), Err(Unheard::TooLong));
}

proptest::proptest! {
    #[test]
    fn no_jumble_of_words_makes_the_referee_panic(
        said in "((my|your|White's|I|could|if it|turn|pawn|king's|s|queen|fork|isolated|on|and|a|a-file|c2|with|e4|Nf3|♘f3|é|mate in|side|not|1\\.|,|-|') ?){1,12}"
    ) {
        let _ = rule(&Deck::full(), &history(ISOLATED), &said).map(|judgement| judgement.reason());
    }
}
