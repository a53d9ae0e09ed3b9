use std::time::Duration;

use cardsharp::cards::{CardId, Spoken};
use cardsharp::chess::{ByColor, san};
use cardsharp::formats::positions::parse_line;
use cardsharp::game::{CardRules, DEFAULT_TIME_TROUBLE, Game, Phase, Setup};

/// Material is level, and White has two knights and a rook to get back.
pub const LEVEL: &str = "r3k3/pp6/8/8/8/8/PP6/4K2R w - - 0 1 captured N,N,R,q";

pub fn card(index: usize) -> CardId {
    CardId::from_index(index).unwrap()
}

/// A game whose deck is the first cards of the catalogue, unshuffled.
pub fn setup(start: &str, cards: usize) -> Setup {
    let deck = (0..cards).map(card).collect();
    let rules = CardRules { deck, draws: ByColor::new(2, 2), time_trouble: DEFAULT_TIME_TROUBLE, paper: None };
    Setup { start: parse_line(start).unwrap().history, cards: Some(rules), time_control: None }
}

pub fn game(start: &str) -> Game {
    Game::new(setup(start, 12)).unwrap()
}

pub fn timed(start: &str, control: &str) -> Game {
    Game::new(Setup { time_control: Some(control.parse().unwrap()), ..setup(start, 12) }).unwrap()
}

/// Plays moves, passing between them.
pub fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        if game.phase() == Phase::Attack {
            game.pass().unwrap();
        }
        game.play_move(san::parse(game.position(), text).unwrap()).unwrap();
    }
}

/// Plays a card that wins, and returns the piece.
pub fn attack(game: &mut Game, index: usize, placement: &str) {
    game.play_card(card(index), Spoken::default()).unwrap();
    game.decide(true, None).unwrap();
    game.return_piece(placement.parse().unwrap()).unwrap();
}

pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}
