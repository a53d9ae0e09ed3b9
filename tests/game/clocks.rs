use std::time::Duration;

use cardsharp::cards::Spoken;
use cardsharp::chess::Color;
use cardsharp::game::{Blocked, Cause, Ending, Phase};

use crate::support::{LEVEL, card, play, seconds, timed};

#[test]
fn the_attacker_decides_on_their_own_clock_and_both_stand_for_a_card() {
    let mut game = timed(LEVEL, "60+2");
    game.elapse(seconds(5));
    play(&mut game, "a3");
    game.elapse(seconds(3));
    game.play_card(card(0), Spoken::default()).unwrap();
    game.elapse(seconds(100));
    game.decide(true, None).unwrap();
    game.elapse(seconds(100));
    assert_eq!((game.running_clock(), game.clock(Color::White)), (None, Some(seconds(52))));
    game.return_piece("N@b1".parse().unwrap()).unwrap();
    game.elapse(seconds(1));
    assert_eq!(game.clocks().unwrap().0, [seconds(54), seconds(59)]);
}

#[test]
fn the_defender_needs_more_than_twenty_seconds_as_the_record_shows_them() {
    for (spent, blocked) in [(9_999_000, false), (9_999_500, true), (10_000_000, true)] {
        let mut game = timed(LEVEL, "30+0");
        game.elapse(Duration::from_micros(spent));
        play(&mut game, "a3 a6");
        assert_eq!(game.blocked() == Blocked::DEFENDER_IN_TIME_TROUBLE, blocked, "{spent}");
    }
}

#[test]
fn a_fallen_flag_loses_even_while_choosing_cards() {
    let mut game = timed(LEVEL, "60+2");
    play(&mut game, "a3");
    game.elapse(seconds(60));
    assert_eq!(game.ending(), Some(Ending { winner: Some(Color::Black), cause: Cause::TimeForfeit }));
    assert_eq!((game.phase(), game.clock(Color::White)), (Phase::Over, Some(Duration::ZERO)));
}

#[test]
fn a_fallen_flag_draws_against_a_bare_king_whatever_is_captured() {
    let mut game = timed("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", "60");
    game.elapse(seconds(61));
    assert_eq!(game.ending(), Some(Ending { winner: None, cause: Cause::TimeForfeit }));
}
