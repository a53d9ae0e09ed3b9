//! The search behind verdicts.

use cardsharp::cards::proof::{Effort, MATE, Prover, Scale};
use cardsharp::cards::tactical::{Checks, mate_in_one};
use cardsharp::chess::{Move, Position};
use cardsharp::search::proof::ProofSearch;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn position(fen: &str) -> Position {
    format!("{fen} - - 0 1").parse().unwrap()
}

/// Every position of seeded random games.
fn random_positions(start: Position, games: u64, plies: usize) -> Vec<Position> {
    let play = |seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let next = move |at: &Position| at.legal_moves().choose(&mut random).map(|&mv| at.after(mv));
        std::iter::successors(Some(start), next).take(plies)
    };
    (0..games).flat_map(play).collect()
}

fn mates_slowly(position: &Position, moves: u8) -> bool {
    let is_lost = |after: Position| {
        let replies = after.legal_moves();
        after.is_checkmate()
            || (moves > 1 && !replies.is_empty() && replies.iter().all(|&mv| mates_slowly(&after.after(mv), moves - 1)))
    };
    position.legal_moves().into_iter().any(|mv| is_lost(position.after(mv)))
}

fn end_of(start: &Position, line: &[Move]) -> Position {
    line.iter().fold(*start, |position, &mv| {
        assert!(position.is_legal(mv), "{mv} in {position}");
        position.after(mv)
    })
}

#[test]
fn checks_and_mates_are_told_as_playing_the_move_tells_them() {
    for position in random_positions(Position::start(), 30, 200) {
        let checks = Checks::of(&position);
        for mv in position.legal_moves() {
            assert_eq!(checks.given_by(&position, mv), position.after(mv).is_check(), "{mv} in {position}");
        }
        assert_eq!(mate_in_one(&position).is_some(), mates_slowly(&position, 1), "{position}");
    }
}

#[test]
fn the_solver_finds_the_shortest_mate_that_trying_everything_finds() {
    let (mut prover, mut lengths) = (ProofSearch::new(), [0; 4]);
    for position in random_positions(position("7k/6p1/8/4K3/8/2N5/8/1R4R1 w"), 8, 12) {
        let shortest = (1..=3).find(|&moves| mates_slowly(&position, moves));
        let line = prover.mate_within(&position, 3);
        assert_eq!(line.as_ref().map(Vec::len), shortest.map(|moves| 2 * usize::from(moves) - 1), "{position}");
        assert!(line.is_none_or(|line| end_of(&position, &line).is_checkmate()), "{position}");
        for mate in &prover.mates(&position).lines {
            assert!(mate.end.is_checkmate() && end_of(&position, &mate.line).key() == mate.end.key(), "{position}");
        }
        lengths[usize::from(shortest.unwrap_or(0))] += 1;
    }
    assert!(lengths[0] > 0 && lengths[2] > 0 && lengths[3] > 0, "{lengths:?}");
}

#[test]
fn a_mate_in_four_is_found_if_every_move_checks() {
    let (smothering, mut prover) = (position("r1r4k/6pp/8/3Q2N1/8/8/5PPP/6K1 w"), ProofSearch::new());
    assert_eq!(prover.mate_within(&smothering, 5).map(|line| line.len()), Some(7));
    assert_eq!(prover.mate_within(&smothering, 3), None);
}

#[test]
fn an_answer_depends_neither_on_earlier_questions_nor_on_colour() {
    let mut used = ProofSearch::new();
    for position in random_positions(Position::start(), 3, 120).into_iter().step_by(6) {
        for scale in [Scale::Material, Scale::Outlook] {
            let answer = used.best(&position, scale, Effort::Look);
            end_of(&position, &answer.line);
            assert_eq!(answer, ProofSearch::new().best(&position, scale, Effort::Look), "{position}");
            let mirrored = used.best(&position.mirrored(), scale, Effort::Look);
            let line: Vec<_> = mirrored.line.iter().map(|mv| mv.mirrored()).collect();
            assert_eq!((mirrored.value, line), (answer.value, answer.line), "{position}");
        }
    }
}

#[test]
fn king_and_pawn_against_king_is_known_without_search() {
    let value = |fen| ProofSearch::new().best(&position(fen), Scale::Outlook, Effort::Exchanges).value;
    assert_eq!(value("8/4k3/8/4K3/4P3/8/8/8 w"), 0, "Black has the opposition");
    assert!(value("8/4k3/8/4K3/4P3/8/8/8 b") < -400, "White has it");
    assert_eq!(value("k7/8/1K6/P7/8/8/8/8 w"), 0, "a rook pawn");
    assert!(value("8/8/8/8/8/6k1/P7/K7 w") > 400, "the double step leaves the square");
}

#[test]
fn mate_and_stalemate_on_the_board_have_their_values() {
    let value = |fen| ProofSearch::new().best(&position(fen), Scale::Material, Effort::Look).value;
    assert_eq!(value("R5k1/5ppp/8/8/8/8/8/6K1 b"), -MATE);
    assert_eq!(value("7k/5Q2/8/8/8/8/8/6K1 b"), 0);
}

#[test]
fn a_board_full_of_queens_stays_within_the_budget() {
    let mut prover = ProofSearch::new();
    prover.best(&position("k7/pp6/qqqqqqq1/8/8/1QQQQQQQ/6PP/7K w"), Scale::Material, Effort::Study);
    assert!(prover.nodes() < 40_000, "{}", prover.nodes());
}
