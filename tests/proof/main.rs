//! The search behind verdicts.

use std::sync::Arc;

use cardsharp::adviser::referee::Referee;
use cardsharp::cards::proof::{Chase, Effort, MATE, PAWN, Prover, Strike, Terms, Thought};
use cardsharp::cards::{CardId, Kind, Spoken, Verdict};
use cardsharp::chess::{History, Move, Position};
use cardsharp::search::Signals;
use cardsharp::search::proof::ProofSearch;
use cardsharp::solvers::checks::{Checks, mate_in_one};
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
        let asks: [fn(&mut ProofSearch, &Position) -> _; 2] = [
            |prover, position| prover.best(position, Effort::Look, Terms::CHESS),
            |prover, position| prover.forecast(position, Thought::Brief, &[]),
        ];
        for ask in asks {
            let answer = ask(&mut used, &position);
            end_of(&position, &answer.line);
            assert_eq!(answer, ask(&mut ProofSearch::new(), &position), "{position}");
            let mirrored = ask(&mut used, &position.mirrored());
            let line: Vec<_> = mirrored.line.iter().map(|mv| mv.mirrored()).collect();
            assert_eq!((mirrored.value, line), (answer.value, answer.line), "{position}");
        }
    }
}

#[test]
fn mate_and_stalemate_on_the_board_have_their_values() {
    let value = |fen| ProofSearch::new().best(&position(fen), Effort::Look, Terms::CHESS).value;
    assert_eq!(value("R5k1/5ppp/8/8/8/8/8/6K1 b"), -MATE);
    assert_eq!(value("7k/5Q2/8/8/8/8/8/6K1 b"), 0);
}

#[test]
fn a_barred_capture_is_never_counted() {
    let (forked, mut prover) = (position("2r2k2/4Nppp/8/8/8/7P/5PP1/6K1 w"), ProofSearch::new());
    let capture = prover.best(&forked, Effort::Look, Terms::CHESS);
    let disarmed = prover.best(&forked, Effort::Look, &Terms::CHESS.barring([Strike::of(&forked, capture.line[0])]));
    assert_eq!((capture.line[0].to_string().as_str(), capture.value, disarmed.value), ("e7c8", 3 * PAWN, -2 * PAWN));
}

#[test]
fn a_chase_sees_a_long_mate_and_an_endless_rook() {
    let lasker = position("rn3rk1/pbppq1pQ/1p2pb2/4N3/3PN3/3B4/PPP2PPP/R3K2R b");
    assert!(end_of(&lasker, &ProofSearch::new().chase(&lasker, Chase::Mate).unwrap()).is_checkmate());
    let evans = position("6k1/6R1/8/1p2p2p/1P2Pn1P/5Pq1/4r3/7K b");
    assert!(end_of(&evans, &ProofSearch::new().chase(&evans, Chase::Draw).unwrap()).is_stalemate());
    let with_a_spare_pawn = position("6k1/6R1/8/1p2p2p/1P2Pn1P/P4Pq1/4r3/7K b");
    assert_eq!(ProofSearch::new().chase(&with_a_spare_pawn, Chase::Draw), None);
}

#[test]
fn every_card_keeps_to_a_budget_on_a_board_full_of_queens() {
    let history = History::new(position("kbqqqqqq/ppqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQPP/QQQQQQBK w"));
    for card in ["clearance", "double-attack"].map(CardId::of) {
        let mut referee = Referee::new();
        referee.is_valid(&history, card);
        assert!(referee.nodes() < 8_000_000, "{card} took {}", referee.nodes());
    }
}

#[test]
fn a_cancelled_proof_is_unclear_and_leaves_nothing_behind() {
    let (history, signals) = (History::new(position("2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w")), Arc::new(Signals::new()));
    let mut referee = Referee::cancelled_by(Arc::clone(&signals));
    signals.stop();
    let fork = referee.judge(&history, CardId::of("fork"), &Spoken::default());
    assert_eq!((fork.verdict, referee.nodes()), (Verdict::Unclear, 0), "{}", fork.reason());
    for card in CardId::all().filter(|card| card.kind() == Kind::Could) {
        assert!(!referee.is_valid(&history, card) || card.family() != "tactics", "{card}");
        referee.judge(&history, card, &Spoken::default()).reason();
    }
    referee.cancel_by(Arc::default());
    assert!(referee.is_valid(&history, CardId::of("fork")));
}
