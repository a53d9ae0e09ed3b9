use std::time::Duration;

use cardsharp::cards::{Spoken, Verdict};
use cardsharp::chess::{ByColor, Color, Square, fen};
use cardsharp::game::{CardRules, Deck, Game, Phase, Setup};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{LEVEL, setup};

const EVENTS: usize = 150;

fn random_game(random: &mut ChaCha8Rng) -> Game {
    let mut rules = CardRules::shuffled(&Deck::full(), random.random());
    rules.deck.truncate(random.random_range(0..120));
    rules.draws = ByColor::from_fn(|_| random.random_range(0..4));
    let start = [fen::START, LEVEL, "r1b1k3/ppp5/8/8/8/8/5PPP/2B1K2R b K - 3 20"].choose(random).unwrap();
    let time_control = [None, Some("45+0.25"), Some("300")].choose(random).unwrap().map(|text| text.parse().unwrap());
    Game::new(Setup { cards: random.random_bool(0.9).then_some(rules), time_control, ..setup(start, 0) }).unwrap()
}

fn act(game: &mut Game, random: &mut ChaCha8Rng) {
    // A record holds no time spent on a move that was never made, so the players give up without thinking.
    let gives_up = random.random_ratio(1, 150);
    game.elapse(Duration::from_millis(if gives_up { 0 } else { random.random_range(0..2000) }));
    match game.phase() {
        Phase::Over => Ok(()),
        _ if gives_up && random.random() => game.resign(Color::White),
        _ if gives_up => game.agree_draw(),
        Phase::Move => game.play_move(*game.position().legal_moves().choose(random).unwrap()),
        Phase::Attack if random.random() => game.pass(),
        Phase::Attack => {
            let on = (0..random.random_range(0..3)).map(|_| Square::new(random.random_range(0..64))).collect();
            let spoken = Spoken { side: random.random_bool(0.5).then(|| game.actor()), on, said: None };
            game.play_card(*game.hand(game.actor()).choose(random).unwrap(), spoken)
        }
        Phase::Contest(_) => game.decide(random.random(), Verdict::ALL.get(random.random_range(0..4)).copied()),
        Phase::Return(_) => game.return_piece(*game.history().legal_returns().choose(random).unwrap()),
    }
    .unwrap();
}

/// All that decides how a game goes on.
fn state(game: &Game) -> String {
    format!("{:?}", (game.phase(), game.ending(), game.view(Color::White), game.hand(Color::Black)))
}

#[test]
fn a_game_resumes_from_its_record_at_any_event() {
    let mut phases = std::collections::HashSet::new();
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut game = random_game(&mut random);
        for _ in 0..EVENTS {
            let text = game.to_pgn().to_string();
            let mut resumed = Game::from_text(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(state(&resumed), state(&game), "{text}");
            assert_eq!(resumed.to_pgn().to_string(), text);
            phases.insert(std::mem::discriminant(&game.phase()));
            if game.phase() == Phase::Over {
                break;
            }
            act(&mut resumed, &mut random.clone());
            act(&mut game, &mut random);
            assert_eq!(resumed.to_pgn().to_string(), game.to_pgn().to_string());
        }
    }
    assert_eq!(phases.len(), 5);
}

#[test]
fn a_takeback_gives_the_game_as_it_stood_before_that_move() {
    for seed in 100..120 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut game = random_game(&mut random);
        let mut before_moves = Vec::new();
        for _ in 0..EVENTS {
            if game.phase() == Phase::Move {
                before_moves.push(state(&game));
            }
            act(&mut game, &mut random);
        }
        for (kept, before) in before_moves.iter().enumerate().take(game.turns().len()).step_by(7) {
            let mut earlier = game.clone();
            earlier.take_back(game.turns().len() - kept).unwrap();
            assert_eq!(state(&earlier), *before, "seed {seed}");
        }
    }
}
