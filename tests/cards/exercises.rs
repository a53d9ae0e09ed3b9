//! The built-in exercises, all judged again.

use std::collections::HashSet;

use cardsharp::adviser::exercises::{self, Exercise, Task};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, Spoken, Verdict};
use cardsharp::chess::Color;
use cardsharp::game::Deck;

use crate::support::history;

fn counts(card: CardId) -> [usize; 2] {
    let entries = exercises::entries(card);
    [Verdict::Valid, Verdict::Invalid].map(|verdict| entries.iter().filter(|entry| entry.verdict == verdict).count())
}

#[test]
fn most_cards_have_six_hits_and_three_near_misses() {
    let complete = CardId::all().map(counts).filter(|&[hits, near_misses]| hits >= 6 && near_misses >= 3).count();
    assert!(complete >= 180, "{complete}");
    let table = include_str!("../../tables/exercises.txt");
    assert!(table.len() <= 500_000);
    let mut cards = table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split(' ').next());
    assert_eq!(cards.find(|id| CardId::from_id(id).is_none()), None);
}

#[test]
fn the_referee_agrees_with_every_built_in_exercise() {
    let mut referee = Referee::new();
    for card in CardId::all() {
        let mut boards = HashSet::new();
        let entries = exercises::entries(card);
        assert_eq!(entries[0].verdict, Verdict::Valid, "{card} starts with a hit");
        for entry in entries {
            let name = format!("{card} in {}", entry.history.position());
            let exercise = entry.exercise(&mut referee).unwrap_or_else(|| panic!("{name} is not {}", entry.verdict));
            assert!(boards.insert(exercise.position().key()), "{name} is there twice");
            // A near miss has already been judged for both sides.
            let spoken = Spoken { side: exercise.side, ..Spoken::default() };
            let judgement = referee.judge(&history(&exercise.position_line()), card, &spoken);
            assert_eq!(judgement.verdict, entry.verdict, "{name}");
            exercise.history.clone().play_text(&words(&exercise)).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(exercise.reason.ends_with('.') && !exercise.reason.contains(['{', '}']), "{name}");
            assert!(!exercise.is_debatable(), "{name}");
            match exercise.task {
                Task::Move => assert!(exercise.is_hit() && exercise.side == Some(exercise.position().turn()), "{name}"),
                Task::Squares => assert!(exercise.is_hit() && !exercise.squares.is_empty(), "{name}"),
                Task::Verdict => {}
            }
        }
    }
}

fn words(exercise: &Exercise) -> String {
    exercise.line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn at(card: &str, line: &str, side: Option<Color>) -> Option<Exercise> {
    Exercise::at(&mut Referee::new(), &history(line), CardId::of(card), side)
}

#[test]
fn a_near_miss_is_no_hit_of_the_other_side() {
    let only_white_has_it = "6k1/5ppp/8/8/3P4/8/5PPP/6K1 w - - 0 30";
    assert!(at("isolated-pawn", only_white_has_it, Some(Color::White)).unwrap().is_hit());
    assert!(at("isolated-pawn", only_white_has_it, Some(Color::Black)).is_none());
}

#[test]
fn whoever_is_to_find_a_move_has_the_turn() {
    let exercise = at("fork", "2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 b - - 0 1", None).unwrap();
    assert_eq!((exercise.position().turn(), exercise.task), (Color::White, Task::Move));
    assert_eq!(exercise.line[0].to_string(), "d5e7");
}

#[test]
fn a_question_says_who_speaks_and_what_the_board_cannot_show() {
    let question = |card, line| at(card, line, None).unwrap().question(&Deck::full());
    assert_eq!(
        question("isolated-pawn", "6k1/5ppp/8/8/3P4/8/5PPP/6K1 b - - 0 30"),
        "White says: \"I have an isolated pawn.\" Show where."
    );
    assert_eq!(
        question("hanging-piece", "6k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - - 0 30"),
        "White says to Black: \"You have a hanging piece.\" Show where."
    );
    let late = question("undeveloped-piece", "r4rk1/ppp2ppp/2n5/8/8/8/PPP2PPP/RN3RK1 w - - 0 14");
    assert!(late.starts_with("It is move 14. Black says to White"), "{late}");
    let passing = at("en-passant", "6k1/3p4/8/4P3/8/8/8/6K1 b - - 0 30 moves Kh8 Kh1 d5", None).unwrap();
    assert_eq!(passing.moves_so_far(), "31... d5");
}

#[test]
fn a_named_mate_that_fails_is_refused_with_the_way_out() {
    let reason = |line| at("back-rank-mate", line, None).unwrap().reason;
    assert!(reason("6k1/5pp1/7p/8/8/8/5PPP/4R1K1 w - - 0 30").starts_with("Re8+ is not mate: Kh7 ends the check."));
    assert!(reason("6k1/5ppp/3b4/8/8/8/5PPP/4R1K1 w - - 0 30").starts_with("Re8+ is not mate: Bf8 ends the check."));
}

#[test]
fn a_promotion_that_refutes_a_move_is_the_enemys_gain() {
    let exercise = at("invade-seventh", "3r4/P4pkp/6p1/8/8/7P/5PP1/6K1 b - - 0 30", Some(Color::Black)).unwrap();
    assert!(exercise.reason.ends_with("but after a8=Q White has won a new queen."), "{}", exercise.reason);
}
