use cardsharp::cards::{Spoken, Verdict};
use cardsharp::chess::{ByColor, Color, Move, Outcome, Square, fen};
use cardsharp::game::{Blocked, Cause, Ending, Game, Phase, Refusal, SetupError};

use crate::support::{LEVEL, attack, card, game, play, setup};

#[test]
fn each_player_draws_their_number_and_a_short_deck_gives_what_it_has() {
    let mut setup = setup(fen::START, 6);
    setup.cards.as_mut().unwrap().draws = ByColor::new(1, 3);
    let mut game = Game::new(setup).unwrap();
    play(&mut game, "e4 e5 d4 d5 c4");
    assert_eq!(game.hand(Color::White), [card(0), card(4)]);
    assert_eq!(game.hand(Color::Black), [card(1), card(2), card(3), card(5)]);
    assert_eq!(game.deck_cards(), 0);
}

#[test]
fn a_card_offered_while_blocked_is_refused_with_the_reason_and_stays() {
    for (start, blocked) in
        [(fen::START, Blocked::NOTHING_TO_RETURN), ("4k3/pp6/8/8/8/8/PP6/4K2R w - - 0 1", Blocked::DEFENDER_BEHIND)]
    {
        let mut game = game(start);
        play(&mut game, "a3");
        assert_eq!(game.phase(), Phase::Move);
        assert_eq!(game.play_card(card(0), Spoken::default()), Err(Refusal::Blocked(blocked)));
        assert_eq!(game.hand(Color::White).len(), 2);
    }
}

#[test]
fn the_conditions_are_judged_afresh_after_a_return() {
    let mut game = game(LEVEL);
    play(&mut game, "a3");
    assert_eq!((game.phase(), game.actor()), (Phase::Attack, Color::White));
    attack(&mut game, 0, "N@b1");
    assert_eq!((game.phase(), game.actor()), (Phase::Move, Color::Black));
    assert_eq!(game.blocked().names(), ["defender-behind"]);
}

#[test]
fn a_lost_card_is_spent_and_the_attacker_may_go_on() {
    let mut game = game(LEVEL);
    play(&mut game, "a3");
    game.play_card(card(1), Spoken::default()).unwrap();
    game.decide(false, Some(Verdict::Unclear)).unwrap();
    assert!(game.spent().contains(card(1)));
    assert_eq!((game.phase(), game.hand(Color::White)), (Phase::Attack, &[card(0)][..]));
}

#[test]
fn an_action_out_of_turn_is_refused_and_changes_nothing() {
    let mut game = game(LEVEL);
    assert_eq!(game.play_move(Move::new(Square::A2, Square::A5)), Err(Refusal::IllegalMove));
    play(&mut game, "a3");
    assert_eq!(game.play_move(Move::new(Square::A7, Square::A6)), Err(Refusal::OutOfTurn(Phase::Attack)));
    assert_eq!(game.play_card(card(5), Spoken::default()), Err(Refusal::NotInHand(card(5))));
    game.play_card(card(0), Spoken::default()).unwrap();
    assert!(game.pass().is_err() && game.return_piece("N@b1".parse().unwrap()).is_err());
    game.decide(true, None).unwrap();
    let before = game.to_pgn();
    assert!(game.return_piece("Q@d1".parse().unwrap()).unwrap_err().to_string().contains("N@b1, N@g1, R@a1"));
    assert!(game.play_card(card(1), Spoken::default()).is_err());
    assert_eq!(game.to_pgn(), before);
}

#[test]
fn a_move_that_ends_the_game_draws_no_card() {
    let mut game = game(fen::START);
    play(&mut game, "f3 e5 g4 Qh4");
    assert_eq!(game.hand(Color::Black).len(), 2);
    assert_eq!(game.ending().unwrap().to_string(), "Black wins by checkmate");
}

#[test]
fn a_return_can_mate() {
    let mut game = game("8/8/8/8/6pp/6pk/8/6K1 w - - 0 1 captured N");
    play(&mut game, "Kh1");
    attack(&mut game, 0, "N@g1");
    assert_eq!(game.ending().unwrap().cause, Cause::Board(Outcome::Checkmate { winner: Color::White }));
}

#[test]
fn repetition_ends_the_game_at_once() {
    let mut game = game(fen::START);
    play(&mut game, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(game.ending(), Some(Ending { winner: None, cause: Cause::Board(Outcome::Repetition) }));
}

#[test]
fn resigning_with_a_card_open_puts_it_back_in_its_place() {
    let mut game = game(LEVEL);
    play(&mut game, "a3");
    game.play_card(card(0), Spoken::default()).unwrap();
    game.resign(Color::Black).unwrap();
    assert_eq!(game.hand(Color::White), [card(0), card(1)]);
    assert!(!game.to_pgn().to_string().contains("%card"));
    assert_eq!(game.agree_draw(), Err(Refusal::OutOfTurn(Phase::Over)));
}

#[test]
fn a_takeback_undoes_draws_cards_returns_and_the_ending() {
    let mut game = game(LEVEL);
    play(&mut game, "a3 a6");
    game.pass().unwrap();
    let before = game.to_pgn();
    play(&mut game, "b3");
    attack(&mut game, 0, "R@a1");
    play(&mut game, "b6");
    game.resign(Color::White).unwrap();
    assert_eq!(game.take_back(5), Err(Refusal::NothingToTakeBack));
    game.take_back(2).unwrap();
    assert_eq!(game.to_pgn(), before);
    assert!(game.spent().is_empty());
}

#[test]
fn a_view_counts_the_hidden_cards_without_telling_them_apart() {
    let mut game = game(LEVEL);
    play(&mut game, "a3 a6 b3");
    attack(&mut game, 0, "N@b1");
    let view = game.view(Color::Black);
    assert_eq!((view.hand.len(), view.opponent_cards, view.deck_cards, view.spent.len()), (2, 3, 6, 1));
    assert_eq!(view.unseen().len(), 9);
}

#[test]
fn chess960_and_a_card_twice_are_refused() {
    assert_eq!(Game::new(setup("4k3/8/8/8/8/8/8/1R3K2 w B - 0 1", 2)).unwrap_err(), SetupError::Chess960);
    let mut twice = setup(fen::START, 2);
    twice.cards.as_mut().unwrap().deck.push(card(1));
    assert_eq!(Game::new(twice).unwrap_err(), SetupError::CardTwice(card(1)));
}
