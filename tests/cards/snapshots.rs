//! What the referee says in positions of real games, kept so that a change to it can be read as a diff.

use std::fmt::Write;

use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, CardSet, Judgement, Spoken};
use cardsharp::chess::Position;
use rayon::prelude::*;

use crate::support::{assert_current, history};

fn told(judgement: &Judgement) -> String {
    let mut text = format!("{}: {}\n", judgement.card, judgement.verdict);
    let best = judgement.claims.first().filter(|claim| claim.verdict == judgement.verdict);
    if let Some(claim) = best {
        writeln!(text, "    \"{}\"", claim.phrase()).unwrap();
    }
    writeln!(text, "    {}", judgement.reason()).unwrap();
    for variation in best.iter().flat_map(|claim| &claim.variations) {
        writeln!(text, "    - {}", variation.about).unwrap();
    }
    text
}

fn assert_lines_are_legal(judgement: &Judgement) {
    for claim in &judgement.claims {
        for line in claim.variations.iter().map(|variation| &variation.line).chain([&claim.line]) {
            let play = |now: Position, &mv| now.is_legal(mv).then(|| now.after(mv));
            assert!(line.iter().try_fold(claim.line_start(), play).is_some(), "{line:?} in {}", claim.position());
            assert!(claim.standing || line.first() == claim.line.first(), "{line:?} in {}", claim.position());
        }
    }
}

fn snapshot(case: &str) -> String {
    let (card, position) = case.split_once(" | ").unwrap();
    let (history, mut referee) = (history(position), Referee::new());
    let judgements = match CardId::from_id(card) {
        Some(card) => vec![referee.judge(&history, card, &Spoken::default())],
        None => referee.patterns(&history, CardSet::ALL),
    };
    judgements.iter().for_each(assert_lines_are_legal);
    format!("== {position}\n{}", judgements.iter().map(told).collect::<String>())
}

#[test]
fn the_snapshots_are_current() {
    let cases: Vec<_> = include_str!("snapshots/positions.txt").lines().filter(|line| !line.starts_with('#')).collect();
    let snapshots: Vec<_> = cases.into_par_iter().map(snapshot).collect();
    assert_current("tests/cards/snapshots/verdicts.txt", &snapshots.join("\n"));
}
