//! A search keeps to what it is asked.

use std::time::Duration;

use cardsharp::chess::{History, san};
use cardsharp::cpu::AnyTier;
use cardsharp::search::{Bound, Clock, Engine, Limits, Score, Signals, bench_on};

use crate::{best, history, search};

#[test]
fn every_tier_searches_the_same_nodes() {
    let counts: Vec<u64> = AnyTier::available().into_iter().map(|tier| bench_on(tier, 6).nodes).collect();
    assert!(counts[0] > 1000 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_search_again() {
    let [first, second] = [(); 2].map(|()| search(&History::default(), &Limits::nodes(20_000)));
    assert_eq!(first.lines, second.lines);
    assert!((20_000..20_050).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn a_search_with_nothing_to_spend_still_gives_a_legal_move() {
    let stopped = Signals::new();
    stopped.stop();
    let game = History::default();
    let reports = [
        Engine::new().search(&game, &Limits::default(), &stopped, &mut |_| {}),
        search(&game, &Limits::nodes(1)),
        search(&game, &Limits::movetime(Duration::ZERO)),
        search(&game, &Limits { clock: Some(Clock::default()), ..Limits::default() }),
    ];
    assert!(reports.iter().all(|report| game.position().is_legal(report.best_move().unwrap())));
}

#[test]
fn a_second_without_increment_lasts_200_moves_that_each_cost_a_millisecond_more() {
    let mut clock = Clock { remaining: Duration::from_secs(1), ..Clock::default() };
    for _ in 0..200 {
        let limits = Limits { clock: Some(clock), ..Limits::default() }.less_overhead(Duration::from_millis(20));
        clock.remaining = clock.remaining.saturating_sub(limits.usual_time().unwrap() + Duration::from_millis(1));
    }
    assert!(clock.remaining > Duration::ZERO);
}

#[test]
fn the_longest_times_do_not_overflow() {
    let clock = Clock { remaining: Duration::MAX, increment: Duration::MAX, moves_to_go: Some(1) };
    let limits = Limits { clock: Some(clock), movetime: Some(Duration::MAX), ..Limits::depth(3) };
    assert_eq!(search(&History::default(), &limits).depth, 3);
}

#[test]
fn only_the_named_moves_are_searched() {
    let game = history("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1");
    let search_moves = vec![san::parse(game.position(), "Kh2").unwrap()];
    assert_eq!(best(&game, &search(&game, &Limits { search_moves, ..Limits::depth(4) })), "Kh2");
}

#[test]
fn several_lines_are_different_and_come_best_first() {
    let mut engine = Engine::new();
    engine.set_multi_pv(4);
    let lines = engine.search(&History::default(), &Limits::depth(6), &Signals::new(), &mut |_| {}).lines;
    let firsts: std::collections::BTreeSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), 4);
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn a_mate_search_ends_by_itself_whether_or_not_there_is_one() {
    let limits = Limits { mate: Some(2), ..Limits::default() };
    assert_eq!(search(&history("k7/8/2K5/8/8/8/8/7R w - - 0 1"), &limits).score().mate(), Some(2));
    assert_eq!(search(&history("k7/p7/P7/8/8/8/8/K7 w - - 0 1"), &limits).score().mate(), None);
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let mated = search(&history("R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"), &Limits::depth(3));
    assert_eq!((mated.best_move(), mated.score().mate()), (None, Some(0)));
    assert_eq!(search(&history("k7/2Q5/8/8/8/8/8/K7 b - - 0 1"), &Limits::depth(3)).score(), Score::DRAW);
}

#[test]
fn the_deepest_search_fits_a_small_stack() {
    let deep = || {
        search(
            &history("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"),
            &Limits { nodes: Some(1_000_000), ..Limits::depth(255) },
        )
    };
    assert!(std::thread::Builder::new().stack_size(1 << 20).spawn(deep).unwrap().join().unwrap().depth > 30);
}

#[test]
fn helper_threads_end_with_the_search() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    let game = history("2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 1");
    assert_eq!(best(&game, &engine.search(&game, &Limits::depth(8), &Signals::new(), &mut |_| {})), "Ne7+");
}

#[test]
fn a_search_that_ends_on_a_rising_score_mostly_has_an_answer_to_its_move() {
    let game = history("6k1/5pp1/4p2p/3p4/3P4/4P2P/5PP1/3Q2K1 w - - 0 30");
    let lines = (10..150).map(|hundreds| search(&game, &Limits::nodes(100 * hundreds)).lines.remove(0));
    let lengths: Vec<_> = lines.filter(|line| line.bound == Bound::Lower).map(|line| line.moves.len()).collect();
    assert!(2 * lengths.iter().filter(|&&length| length > 1).count() > lengths.len(), "{lengths:?}");
}
