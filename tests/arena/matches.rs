use cardsharp::adviser::referee::Referee;
use cardsharp::chess::Color;
use cardsharp::game::{Cause, Game, Moment, Phase};

use crate::support::{Arena, QUICK, text};

#[test]
fn a_pair_shares_its_opening_and_shuffle_and_swaps_colours_and_draws() {
    let arena = Arena::new();
    let result = arena.run(&format!("match self self:blind {QUICK} --games 4 --draw 1,3 --out a.pgn"));
    let games = arena.games("a.pgn");
    let rules = |index: usize| games[index].setup().cards.as_ref().unwrap();
    let opening = |index: usize| games[index].at_ply(4).unwrap().position().to_string();
    assert!(opening(0) == opening(1) && opening(1) != opening(2));
    assert!(rules(0).deck == rules(1).deck && rules(1).deck != rules(2).deck);
    assert_eq!((rules(0).draws.0, rules(1).draws.0), ([1, 3], [3, 1]));
    assert_eq!([0, 1].map(|index| games[index].tags().get("White").unwrap()), ["cardsharp", "cardsharp blind"]);
    let first_won = |(game, color): &(&Game, &Color)| game.ending().unwrap().winner == Some(**color);
    assert_eq!(result["wins"], games.iter().zip(Color::ALL.iter().cycle()).filter(first_won).count());
    let returns =
        result["cards"]["returns"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum::<u64>();
    assert!(returns > 0 && returns == arena.read("a.pgn").matches('@').count() as u64);
}

#[test]
fn a_blind_player_always_attacks_with_the_valid_card_that_it_drew_first() {
    let arena = Arena::new();
    arena.run(&format!("match self:blind MOCK {QUICK} --out a.pgn"));
    let (mut referee, mut attacks) = (Referee::new(), 0);
    for game in arena.games("a.pgn") {
        game.walk(|now, moment| {
            let mut first_valid =
                || now.hand(now.attacker()).iter().copied().find(|&card| referee.is_valid(now.history(), card));
            match moment {
                Moment::Card(play) => {
                    attacks += 1;
                    assert_eq!(first_valid(), Some(play.card));
                }
                Moment::TurnOver(_) if now.phase() == Phase::Attack => assert_eq!(first_valid(), None),
                _ => {}
            }
        });
    }
    assert!(attacks > 0);
}

#[test]
fn shards_and_concurrency_give_the_games_and_the_score_of_one_run() {
    let arena = Arena::new();
    let run = format!("match self self:blind {QUICK} --games 6 --option 1:Hash=1");
    let whole = arena.run(&format!("{run} --out whole.pgn"));
    arena.run(&format!("{run} --shard 1/2 --concurrency 3 --out 1.pgn"));
    arena.run(&format!("{run} --shard 2/2 --out 2.pgn"));
    assert_eq!(arena.run("merge 2.pgn 1.pgn --out merged.pgn"), whole);
    assert_eq!(arena.read("merged.pgn"), arena.read("whole.pgn"));
    assert!(text(&arena.output("merge 1.pgn").stderr).contains("2 of the first 6 games are missing"));
    assert_eq!(arena.run("merge whole.pgn 1.pgn"), whole);
    arena.run(&format!("{run} --shard 2/2 --seed 2 --out other.pgn"));
    assert!(arena.refusal("merge 1.pgn other.pgn").contains("\"seed 2\", not \"seed 1\""));
}

#[test]
fn full_card_statistics_do_not_change_the_games() {
    let arena = Arena::new();
    let valid = |extra: &str, name: &str| -> u64 {
        let result = arena.run(&format!("match self:blind self:blind {QUICK} --games 1 {extra} --out {name}"));
        let counts = result["cards"]["by_card"].as_object().unwrap().values();
        let [held, valid, played] =
            ["held", "valid", "played"].map(|key| counts.clone().map(|card| card[key].as_u64().unwrap()).sum::<u64>());
        assert!(held > valid && valid >= played && played > 0);
        valid
    };
    assert!(valid("--card-stats", "all.pgn") > valid("", "few.pgn"));
    assert_eq!(arena.games("all.pgn")[0].history(), arena.games("few.pgn")[0].history());
}

#[test]
fn a_match_by_time_notes_every_move_and_only_clocks_give_clk() {
    let arena = Arena::new();
    for (limit, has_clocks) in [("--movetime 1", false), ("--tc 600+1", true)] {
        let name = format!("{has_clocks}.pgn");
        arena.run(&format!("match MOCK MOCK --games 1 --deck quick.toml {limit} --out {name}"));
        assert!(
            arena.games(&name)[0].turns().iter().all(|turn| turn.spent.is_some() && turn.clock.is_some() == has_clocks)
        );
    }
}

#[test]
fn clocks_that_block_every_attack_get_a_warning() {
    let arena = Arena::new();
    let warns = |options: &str| arena.refusal(&format!("match self ./missing {options}")).contains("--time-trouble");
    assert!(
        warns("--tc 10+0.1")
            && !warns("--tc 10+0.1 --time-trouble 0")
            && !warns("--tc 10 --chess")
            && !warns("--tc 60")
    );
}

#[test]
fn plain_chess_has_no_cards_and_is_adjudicated_only_on_request() {
    let arena = Arena::new();
    arena.write("won.epd", "4k3/8/8/8/8/8/PPP5/1K1Q4 b - -");
    let run = "selfplay --chess --nodes 300 --games 1";
    for (options, cause, winner) in [
        ("--openings won.epd --adjudicate-resign 2,300", Cause::Adjudication, Some(Color::White)),
        ("--adjudicate-draw 5,1,2000", Cause::Adjudication, None),
    ] {
        arena.run(&format!("{run} {options} --out {winner:?}.pgn"));
        let ending = arena.games(&format!("{winner:?}.pgn"))[0].ending().unwrap();
        assert_eq!((ending.cause, ending.winner), (cause, winner));
    }
    arena.run(&format!("{run} --openings won.epd --out plain.pgn"));
    assert!(["Card", "Variant", "Termination", "{"].iter().all(|word| !arena.read("plain.pgn").contains(word)));
}

#[test]
fn an_sprt_stops_the_match_when_it_has_decided() {
    let arena = Arena::new();
    let run =
        "match MOCK self --option 1:Fault=always-illegal --chess --movetime 1 --games 1000 --sprt -5,200 --out a.pgn";
    let result = arena.run(run);
    assert!(result["sprt"]["accepted"] == "H0" && result["games"].as_u64().unwrap() < 100 && result["elo"].is_null());
    assert_eq!(arena.run(&format!("{run} --resume")), result);
}

#[test]
fn watching_shows_the_board_and_each_cards_phrase() {
    let arena = Arena::new();
    let shown =
        text(&arena.output(&format!("match self:blind self:blind {QUICK} --games 1 --watch --out a.pgn")).stdout);
    let cards = arena.read("a.pgn").matches("[%card ").count();
    assert!(cards > 0 && shown.contains("1. ") && shown.contains("Score") && !shown.contains('\u{1b}'));
    assert_eq!(
        shown.lines().filter(|line| line.contains(" plays ") && line.ends_with('"') && !line.ends_with("\"\"")).count(),
        cards
    );
}

#[test]
fn a_bad_option_is_named() {
    let arena = Arena::new();
    for (options, word) in [
        ("--shard 0/4", "0/4"),
        ("--sprt 5,0", "5,0"),
        ("--draw 2", "--draw"),
        ("--tc fast", "fast"),
        ("--nodes 5 --movetime 5", "--movetime"),
        ("--option Hash=1", "1:Hash=64"),
        ("--option 2:Hsah=1", "Hsah"),
        ("--resume", "--out"),
        ("--adjudicate-resign 3,600", "--chess"),
    ] {
        assert!(arena.refusal(&format!("selfplay {options}")).contains(word), "{options}");
    }
}
