//! Runs each family's case file and the examples of its table, as written and with the colours mirrored.
//!
//! A line of `cases/FAMILY.txt` is `card | verdict | side | position`, then optionally `| squares spoken`. The verdict
//! may be `not-valid`, and the side `-`.

use cardsharp::cards::{CardId, Spoken};
use cardsharp::chess::Color;

use crate::support::{Judge, flaw_in_words, history, mirrors};

struct Case {
    card: CardId,
    expected: String,
    spoken: Spoken,
    position: String,
}

fn read(line: &str) -> Case {
    let fields: Vec<_> = line.split('|').map(str::trim).collect();
    let [card, expected, side, position, on @ ..] = fields.as_slice() else { panic!("too few fields: {line}") };
    assert!(["valid", "unclear", "invalid", "not-valid"].contains(expected), "no such verdict: {line}");
    assert!(["white", "black", "-"].contains(side), "no such side: {line}");
    let on = on.iter().flat_map(|squares| squares.split(',')).map(|square| square.trim().parse().unwrap()).collect();
    Case {
        card: CardId::from_id(card).unwrap_or_else(|| panic!("no such card: {line}")),
        expected: (*expected).to_owned(),
        spoken: Spoken { side: Color::from_name(side), on, said: None },
        position: (*position).to_owned(),
    }
}

fn table_cases(card: CardId) -> [Case; 2] {
    [("valid", &card.text().example), ("not-valid", &card.text().near_miss)].map(|(expected, position)| Case {
        card,
        expected: expected.to_owned(),
        spoken: Spoken::default(),
        position: position.clone(),
    })
}

fn failures(judge: &mut Judge, case: &Case) -> Vec<String> {
    let Case { card, expected, spoken, position } = case;
    let mut views = vec![("", history(position), spoken.clone())];
    if mirrors(*card) {
        let on = spoken.on.iter().map(|square| square.mirrored()).collect();
        views.push((
            " (mirrored)",
            history(position).mirrored(),
            Spoken { side: spoken.side.map(|side| !side), on, said: None },
        ));
    }
    let failure = |(view, history, spoken): (&str, _, Spoken)| {
        let judgement = judge.judge(&history, *card, &spoken);
        let got = judgement.verdict.name();
        if got != expected && (expected != "not-valid" || judgement.is_valid()) {
            return Some(format!("{card}{view} is {got}, not {expected}, in {position}\n    {}", judgement.reason()));
        }
        if spoken == Spoken::default() && judge.is_valid(&history, *card) != judgement.is_valid() {
            return Some(format!("{card}{view}: is_valid disagrees with the verdict in {position}"));
        }
        flaw_in_words(&judgement).map(|text| format!("{card}{view} says {text:?} in {position}"))
    };
    views.into_iter().filter_map(failure).collect()
}

fn check_family(family: &str, file: &str) {
    let cards: Vec<_> = CardId::all().filter(|card| card.family() == family).collect();
    let lines = file.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let cases: Vec<_> = lines.map(read).chain(cards.iter().copied().flat_map(table_cases)).collect();
    let mut judge = Judge::default();
    let mut faults: Vec<_> = cases.iter().flat_map(|case| failures(&mut judge, case)).collect();
    for card in cards {
        let (hits, misses): (Vec<_>, Vec<_>) =
            cases.iter().filter(|case| case.card == card).partition(|case| case.expected == "valid");
        if hits.len() < 2 || misses.len() < 2 {
            faults.push(format!("{card} needs two hits and two near misses, those of its table included"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

macro_rules! families {
    ($($test:ident: $family:literal,)*) => {
        $(#[test]
        fn $test() {
            check_family($family, include_str!(concat!("cases/", $family, ".txt")));
        })*

        #[test]
        fn every_family_has_a_case_file() {
            assert_eq!(CardId::all().find(|card| ![$($family),*].contains(&card.family())), None);
        }
    };
}

families! {
    pawns_cases_hold: "pawns",
    passed_pawns_cases_hold: "passed-pawns",
    pawn_play_cases_hold: "pawn-play",
    endgames_cases_hold: "endgames",
    openings_cases_hold: "openings",
    squares_cases_hold: "squares",
    centre_cases_hold: "centre",
    minor_pieces_cases_hold: "minor-pieces",
    heavy_pieces_cases_hold: "heavy-pieces",
    material_cases_hold: "material",
    king_safety_cases_hold: "king-safety",
    development_cases_hold: "development",
    piece_play_cases_hold: "piece-play",
    king_play_cases_hold: "king-play",
    signals_cases_hold: "signals",
    line_tactics_cases_hold: "line-tactics",
    tactics_cases_hold: "tactics",
    sacrifices_cases_hold: "sacrifices",
    checkmates_cases_hold: "checkmates",
}
