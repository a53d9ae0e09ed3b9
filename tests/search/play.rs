//! What the search finds in plain chess.

use cardsharp::chess::{Color, History, Outcome};
use cardsharp::search::{Engine, Limits, Score, Signals};

use crate::{best, history, search};

fn play_out(mut game: History, mut engines: [Engine; 2], limits: &Limits) -> Outcome {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let engine = &mut engines[game.position().turn().index()];
        game.push_move(engine.search(&game, limits, &Signals::new(), &mut |_| {}).best_move().unwrap());
    }
}

#[test]
fn a_line_ends_in_the_mate_that_its_score_announces() {
    let mut game = history("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16");
    let report = search(&game, &Limits::depth(8));
    assert_eq!((best(&game, &report).as_str(), report.score().mate()), ("Qb8+", Some(2)));
    report.lines[0].moves.iter().for_each(|&mv| game.push_move(mv));
    assert!(game.position().is_checkmate());
}

#[test]
fn a_lost_side_takes_a_perpetual_check() {
    let game = history("6k1/6p1/8/7Q/8/1r6/qr4PP/7K w - - 0 1");
    let report = search(&game, &Limits::depth(12));
    assert_eq!((best(&game, &report).as_str(), report.score()), ("Qe8+", Score::DRAW));
}

#[test]
fn a_line_ends_at_the_fifty_move_rule() {
    let report = search(&history("8/8/8/4k3/8/8/8/KR6 w - - 97 90"), &Limits::depth(8));
    assert_eq!(report.score(), Score::DRAW);
    assert!(report.lines[0].moves.len() <= 3);
}

#[test]
fn a_bare_king_is_mated_by_queen_and_by_rook() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"] {
        let outcome = play_out(history(fen), [Engine::new(), Engine::new()], &Limits::nodes(10_000));
        assert_eq!(outcome, Outcome::Checkmate { winner: Color::White }, "{fen}");
    }
}

#[test]
fn bishop_and_knight_mate_within_the_known_33_moves_even_without_a_search() {
    for (fen, winner) in
        [("k6K/8/4N3/8/5B2/8/8/8 w - - 34 1", Color::White), ("8/8/8/4K3/8/8/8/kb5n b - - 34 1", Color::Black)]
    {
        let outcome = play_out(history(fen), [Engine::new(), Engine::new()], &Limits::depth(2));
        assert_eq!(outcome, Outcome::Checkmate { winner }, "{fen}");
    }
}
