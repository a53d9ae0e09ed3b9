//! The pattern language, as its manual describes it.

use cardsharp::cards::need::{Need, Roles, Whose};
use cardsharp::cards::own::Definition;
use cardsharp::cards::{CardId, Judgement, OwnCards, Pattern, Spoken, Verdict, pattern};
use cardsharp::chess::{Bitboard, Color, Role, Square};

use crate::support::{Judge, history};

const MANUAL: &str = include_str!("../../docs/patterns.md");
/// White has knights on a4 and h4; Black has one on f6.
const RIM: &str = "4k3/pp6/5n2/8/N6N/8/PPP5/4K3 b - - 0 20";

fn judged(text: &str, line: &str, spoken: &Spoken) -> Judgement {
    let definition = Definition { id: "x".into(), pattern: Some(text.into()), ..Definition::of(CardId::of("check")) };
    let own = OwnCards::new(&[definition]).unwrap();
    Judge::default().judge(&history(line), own.cards().first().unwrap(), spoken)
}

fn for_white(text: &str) -> Judgement {
    judged(text, RIM, &Spoken { side: Some(Color::White), ..Spoken::default() })
}

fn error(text: &str) -> String {
    Pattern::parse(text).unwrap_err().to_string()
}

#[test]
fn at_least_120_built_in_cards_are_patterns_of_their_own_kind() {
    let kinds: Vec<_> = CardId::all().filter_map(|card| Some((card, card.pattern()?.kind()))).collect();
    assert!(kinds.len() >= 120);
    assert_eq!(kinds.iter().find(|(card, kind)| card.kind() != *kind), None);
}

#[test]
fn the_manual_has_every_word_and_its_examples_are_patterns() {
    for usage in pattern::usages() {
        assert!(MANUAL.contains(&format!("`{usage}`")), "the manual lacks `{usage}`");
    }
    let examples: Vec<_> = MANUAL.split("```text").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        Pattern::parse(example).unwrap_or_else(|error| panic!("{example}\n{error}"));
    }
}

#[test]
fn conditions_mean_what_the_manual_says() {
    let cases = [
        ("at least 2 my knights on rim", true),
        ("at least 2 my knights in rim", true),
        ("at least 3 my knights", false),
        ("at most 1 their knights and exactly 3 knights", true),
        ("my knights + my pawns on file a + file h = a2 + a4 + h4", true),
        ("their knights in their f3 and their knights = f6", true),
        ("my pawns in ranks 2..3 and my pawns not in files d..h", true),
        ("knights in rim", false),
        ("not not no queens", true),
        ("some queens or some rooks and some knights", false),
        ("points(my men) - 2 * points(their men) = -1", true),
        ("(each k in knights where distance(k, their king) <= 4) = a4 + h4 + f6", true),
        ("(each k in my knights gives count(moves(k))) = 7", true),
        ("(if their turn then 1 else 2) = 1", true),
        ("let front = first(my pawns); their front = a7", true),
        ("each half among files a..d, files e..h; no pawns on half", true),
        // A name that is used inside an `each` does not disturb what that has picked.
        ("let all = (each k in knights where k in rim); each pawn in a2; some all; pawn = a2", true),
    ];
    for (text, holds) in cases {
        assert_eq!(for_white(text).is_valid(), holds, "{text}");
    }
}

#[test]
fn the_failure_that_got_furthest_is_the_near_miss() {
    let text = r#"each knight in my knights
        knight in files e..h else "{knight} is on the queenside."
        knight in centre else "The {knight:men} is {distance(knight, centre):count step} from the centre.""#;
    let judgement = for_white(text);
    assert_eq!(judgement.reason(), "The knight on h4 is three steps from the centre.");
    assert_eq!(judgement.claims.iter().map(|claim| claim.squares[0]).collect::<Vec<_>>(), [Square::H4, Square::A4]);
}

#[test]
fn a_pattern_without_sentences_still_marks_and_explains() {
    let hit = for_white("at least 2 my knights on rim");
    assert_eq!(hit.claims[0].squares, [Square::A4, Square::H4]);
    assert_eq!(hit.reason(), "Every step of the pattern holds for White, with the knights on a4 and h4.");
    assert_eq!(for_white("some my rooks # any").reason(), "The step `some my rooks` does not hold for White.");
}

#[test]
fn a_sentence_may_be_unclear_or_wait_to_be_asked_for() {
    assert_eq!(for_white(r#"mark my king; some my rooks else unclear "Who knows?""#).verdict, Verdict::Unclear);
    let text =
        r#"each pawn in my pawns; pawn in rank 7 else "{pawn} is at home." if asked; otherwise "{me} has none.""#;
    assert_eq!(judged(text, RIM, &Spoken::default()).reason(), "White has none. The same goes for Black.");
    assert_eq!(judged(text, RIM, &Spoken { on: vec![Square::B2], ..Spoken::default() }).reason(), "b2 is at home.");
}

#[test]
fn text_as_people_save_it_is_the_same_pattern() {
    let text = "\r\n# Two of them\r\n\teach\u{a0}knight in my knights\r\n  knight in centre  # not the rim\r\n    else “No: {knight}.”\r\n";
    assert_eq!(for_white(text).reason(), "No: a4.");
}

#[test]
fn an_error_names_its_line_its_column_and_the_nearest_word() {
    let cases = [
        ("some my pawns\nsome my nights", "line 2, column 9: `nights` is no known word; the nearest is `knights`"),
        ("eahc knight in my knights", "line 1, column 1: `eahc` is no keyword; the nearest is `each`"),
        ("My knights", "line 1, column 1: `My` is no keyword; the nearest is `my`"),
        ("some pawns els \"No.\"", "line 1, column 12: `els` is no keyword; the nearest is `else`"),
        ("each pawn my pawns", "line 1, column 11: expected `among` or `in`, but found `my`"),
        ("some pawns else \"{pawns:man}\"", "line 1, column 25: `man` is no known form; the nearest is `men`"),
        ("mate by rock", "line 1, column 9: `rock` is no known man that mates; the nearest is `rook`"),
        ("castled", "line 1, column 1: `castled` needs `my` or `their` before it"),
        ("between(a1)", "line 1, column 1: `between` is written `between(from, to)`"),
        ("each king in my king", "line 1, column 6: `king` already has a meaning; choose another name"),
        ("some pawns; mate", "line 1, column 13: `mate` must be the first step"),
        ("# nothing", "line 1, column 10: a pattern needs a step that tests something"),
    ];
    for (text, expected) in cases {
        assert_eq!(error(text), expected);
    }
    assert!(error("some my knights on rim or centre").contains("`centre` is a set of squares, but a condition is"));
    assert!(error("my pawns > 2").contains("`count(...)` counts its squares"));
}

#[test]
fn a_huge_pattern_is_refused_at_a_limit_that_the_manual_states() {
    let doubling: Vec<_> = (0..40).map(|n| format!("let n{} = n{n} + n{n}", n + 1)).collect();
    let picks = |count, set: &str| (0..count).map(|n| format!("each x{n} in {set}")).collect::<Vec<_>>().join(";");
    let cases = [
        ("some pawns\n".repeat(100_000), "8000 bytes"),
        (format!("{}pawns{}", "(".repeat(5000), ")".repeat(5000)), "nested 16 deep"),
        ("(#)\nand ".repeat(900), "200 pairs of brackets"),
        ("pawns;".repeat(101), "100 steps"),
        (format!("pawns{}", " + pawns".repeat(900)), "64 operations"),
        (format!("let n0 = pawns\n{}", doubling.join("\n")), "20000 words"),
        (picks(9, "a1"), "nested 8 deep"),
        (picks(3, "anywhere"), "4096 combinations"),
        (format!("{}; safe(men, anywhere)", picks(2, "anywhere")), "5000000 units of work"),
    ];
    for (text, limit) in cases {
        assert!(error(&text).contains(limit), "{limit}: {}", error(&text));
        assert!(MANUAL.replace(',', "").contains(limit), "the manual lacks {limit}");
    }
    Pattern::parse(&format!("{}some pawns", "not ".repeat(1900))).unwrap();
}

#[test]
fn needs_follow_only_from_what_must_hold() {
    let needs = |text| Pattern::parse(text).unwrap().needs().to_vec();
    assert_eq!(needs("at least 2 my knights on rim"), [Need::Pieces(Whose::Own, 2, Roles::of(&[Role::Knight]))]);
    assert_eq!(needs("d5 in their pawns"), [Need::PawnsOn(Whose::Enemy, Bitboard::of(Square::D4))]);
    assert_eq!(needs("move-number < 9; not endgame"), [Need::ThroughMove(8), Need::NoEndgame]);
    for free in ["no my rooks", "at most 2 my rooks", "some my rooks or some my pawns", "my rooks in rank 1"] {
        assert_eq!(needs(free), [], "{free}");
    }
}

#[test]
fn a_named_mate_says_which_men_the_side_lacks() {
    let reason = |id, line| Judge::default().judge(&history(line), CardId::of(id), &Spoken::default()).reason();
    assert_eq!(
        reason("bodens-mate", RIM),
        "White does not have the two bishops that this mate needs. The same goes for Black."
    );
    assert_eq!(
        reason("smothered-mate", "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 30"),
        "White can mate by 30. Re8#, but does not have the knight that this mate needs."
    );
}
