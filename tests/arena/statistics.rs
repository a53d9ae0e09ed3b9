//! The expected figures are those published in the test suite of fastchess.

use cardsharp::arena::stats::{Hypothesis, MatchScore, Points, Sprt};

fn paired(pairs: [u32; 5]) -> MatchScore {
    use Points::{Draw, Loss, Win};
    let kinds = [[Loss, Loss], [Loss, Draw], [Win, Loss], [Draw, Win], [Win, Win]];
    let mut score = MatchScore::default();
    for (pair, games) in kinds.iter().zip(pairs).flat_map(|(games, count)| (0..count).map(move |_| games)).enumerate() {
        for &points in games {
            score.add(pair as u32, points);
        }
    }
    score
}

#[track_caller]
fn assert_near(found: f64, published: f64) {
    assert!((found - published).abs() < 0.006, "{found} is not {published}");
}

#[test]
fn elo_over_pairs_matches_published_values() {
    for (pairs, difference, error) in [
        ([34, 54, 63, 64, 75], 55.58, 27.65),
        ([332, 433, 498, 333, 334], -8.64, 10.33),
        ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
    ] {
        let elo = paired(pairs).elo().unwrap();
        assert_near(elo.difference, difference);
        assert_near(elo.error, error);
    }
}

#[test]
fn elo_over_lone_games_matches_the_published_value() {
    let mut score = MatchScore::default();
    let games = [(Points::Win, 136), (Points::Loss, 96), (Points::Draw, 111)];
    for (pair, points) in (0..).zip(games.into_iter().flat_map(|(points, count)| std::iter::repeat_n(points, count))) {
        score.add(pair, points);
    }
    assert_near(score.elo().unwrap().difference, 40.70);
    assert_near(score.elo().unwrap().error, 30.43);
}

#[test]
fn elo_is_missing_only_at_none_or_all_of_the_points() {
    assert!(paired([3, 0, 0, 0, 0]).elo().is_none() && paired([0, 0, 0, 0, 3]).elo().is_none());
    assert!(paired([0, 0, 1, 0, 3]).elo().unwrap().error.is_finite());
}

#[test]
fn the_sprt_matches_published_values() {
    assert_near(Sprt::bound(), 2.94);
    for (sprt, pairs, llr) in
        [("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07), ("0,2", [871, 26175, 55983, 26678, 821], -4.98)]
    {
        let sprt: Sprt = sprt.parse().unwrap();
        assert_near(sprt.llr(pairs), llr);
        assert_eq!(sprt.accepted(pairs), Some(Hypothesis::H0));
    }
}

#[test]
fn the_sprt_waits_for_evidence() {
    let sprt: Sprt = "0,5".parse().unwrap();
    assert_eq!([[0; 5], [0, 0, 0, 0, 5], [0, 0, 20, 0, 0]].map(|pairs| sprt.accepted(pairs)), [None; 3]);
    assert_eq!(sprt.accepted([50, 200, 500, 300, 100]), Some(Hypothesis::H1));
}

#[test]
fn the_sprt_in_normalised_elo_matches_published_values() {
    for (sprt, pairs, llr) in [
        ("0,2", [365, 16618, 36229, 16974, 390], 2.25),
        ("-1.75,0.25", [127, 4883, 10712, 5150, 104], 3.01),
        ("0,5", [0, 0, 0, 0, 5550], 111.82),
    ] {
        let found = Sprt { model: "normalized".parse().unwrap(), ..sprt.parse().unwrap() }.llr(pairs);
        assert_near(found / llr, 1.0);
    }
}
