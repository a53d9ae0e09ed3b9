//! The player of limited strength.

use std::collections::BTreeSet;

use cardsharp::adviser::player::{Decision, Player, Strength, Style};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, Kind, Level, Spoken, Verdict};
use cardsharp::chess::{ByColor, Color, History, Outcome, san};
use cardsharp::game::{CardRules, Deck, Game, Moment, Phase, Setup, View};
use cardsharp::search::{Limits, Signals};

use crate::history;

fn rated(elo: Option<u32>, seed: u64) -> Player {
    let mut player = Player::new(Style::Aware);
    player.set_strength(Strength::new(elo, seed));
    player
}

fn after(moves: &str) -> History {
    let mut history = History::default();
    moves.split_whitespace().for_each(|text| history.push_move(san::parse(history.position(), text).unwrap()));
    history
}

/// The move of each of 40 seeds.
fn moves_at(elo: u32, history: &History) -> Vec<String> {
    let view = View::plain(history.clone());
    let choice = |seed| rated(Some(elo), seed).choose_move(&view, &Limits::default(), &Signals::new(), &mut |_| {});
    (0..40).map(|seed| san::write(history.position(), choice(seed).best_move().unwrap())).collect()
}

fn count(moves: &[String], wanted: &[&str]) -> usize {
    moves.iter().filter(|mv| wanted.contains(&mv.as_str())).count()
}

/// A game to its end, or to move 150. Every card is contested.
fn play(setup: Setup, elos: [Option<u32>; 2], seed: u64) -> Game {
    let (mut game, mut referee) = (Game::new(setup).unwrap(), Referee::new());
    let mut players = ByColor(elos.map(|elo| rated(elo, seed)));
    while game.phase() != Phase::Over && game.turns().len() < 300 {
        let (actor, limits) = (game.actor(), Limits::nodes(1000));
        match players[actor].decide(game.phase(), &game.view(actor), &mut referee, &limits, &Signals::new()).unwrap() {
            Decision::Move(mv) => game.play_move(mv).unwrap(),
            Decision::Pass => game.pass().unwrap(),
            Decision::Return(placement) => game.return_piece(placement).unwrap(),
            Decision::Card(card) => {
                let verdict = referee.judge(game.history(), card, &Spoken::default()).verdict;
                game.play_card(card, Spoken::default()).unwrap();
                game.decide(verdict.is_valid(), Some(verdict)).unwrap();
            }
        }
    }
    game
}

/// With the cards that need no proof, to be quick.
fn card_game(elo: Option<u32>, seed: u64) -> Game {
    let deck = Deck::of(CardId::all().filter(|card| card.kind() == Kind::Is).collect());
    play(Setup { cards: Some(CardRules::shuffled(&deck, seed)), ..Setup::default() }, [elo; 2], seed)
}

#[test]
fn a_higher_rating_beats_a_much_lower_one() {
    let wins = |&seed: &u64| {
        play(Setup::default(), [Some(600), Some(1500)], seed).ending().and_then(|end| end.winner) == Some(Color::Black)
    };
    assert!((0..6).filter(wins).count() >= 5);
}

#[test]
fn a_weak_player_varies_its_openings_develops_castles_and_takes_back() {
    let first = moves_at(800, &History::default());
    assert!(first.iter().collect::<BTreeSet<_>>().len() >= 3 && count(&first, &["e4", "d4"]) >= 20, "{first:?}");
    let italian = moves_at(800, &after("e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nc3 Nf6"));
    assert!(count(&italian, &["O-O", "Bg5", "Be3"]) >= 20 && count(&italian, &["O-O"]) >= 5, "{italian:?}");
    let exchange = moves_at(400, &after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"));
    assert!(count(&exchange, &["dxc6", "bxc6"]) >= 36, "{exchange:?}");
}

#[test]
fn a_beginner_often_misses_a_threat_that_a_club_player_sees() {
    let attacked = after("e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nc3 Qf6 Bg5");
    let escapes = |elo| moves_at(elo, &attacked).iter().filter(|mv| mv.starts_with('Q') || *mv == "Bxf2+").count();
    assert!((15..38).contains(&escapes(400)) && escapes(1800) == 40, "{} {}", escapes(400), escapes(1800));
}

#[test]
fn a_beginner_who_is_far_ahead_gets_to_mate() {
    let mates = |&seed: &u64| {
        let setup = Setup { start: history("8/8/4k3/8/8/8/8/R2QK3 w - - 0 40"), ..Setup::default() };
        play(setup, [Some(400); 2], seed).history().outcome() == Some(Outcome::Checkmate { winner: Color::White })
    };
    assert!((0..10).filter(mates).count() >= 7);
}

#[test]
fn a_seed_repeats_a_game() {
    let record = |seed| card_game(Some(700), seed).to_pgn().to_string();
    assert_eq!(record(1), record(1));
    let opening = |seed| play(Setup::default(), [Some(700); 2], seed).turns()[..8].to_vec();
    assert_ne!(opening(1), opening(2));
}

#[test]
fn a_beginner_plays_easy_cards_and_some_near_misses_but_full_strength_never_errs() {
    let (mut levels, mut wrong) = (Vec::new(), 0);
    for seed in 0..8 {
        card_game(Some(400), seed).walk(|now, moment| {
            let Moment::Card(play) = moment else { return };
            levels.push(play.card.level());
            if play.verdict != Some(Verdict::Valid) {
                let judgement = Referee::new().judge(now.history(), play.card, &Spoken::default());
                assert!(judgement.best().is_some_and(|miss| !miss.squares.is_empty()), "{}", judgement.reason());
                wrong += 1;
            }
        });
    }
    let beginners = levels.iter().filter(|&&level| level == Level::Beginner).count();
    assert!(2 * beginners > levels.len() && !levels.contains(&Level::Expert), "{levels:?}");
    assert!(wrong > 0 && 2 * wrong < levels.len(), "{wrong} of {}", levels.len());
    let game = card_game(None, 1);
    let verdicts: Vec<_> = game.turns().iter().flat_map(|turn| &turn.cards).map(|play| play.verdict).collect();
    assert!(!verdicts.is_empty() && verdicts.iter().all(|&verdict| verdict == Some(Verdict::Valid)));
}

#[test]
fn a_beginner_notices_only_some_of_its_chances() {
    let (hand, history) = (vec![CardId::of("doubled-pawns")], after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d3"));
    let view = View { me: Color::White, pool: hand.iter().copied().collect(), hand, ..View::plain(history) };
    let attacks = |elo| {
        let finds = |&seed: &u64| !rated(elo, seed).find_cards(&view, &mut Referee::new(), &|| true).cards.is_empty();
        (0..100).filter(finds).count()
    };
    let [beginner, club, full] = [Some(400), Some(1600), None].map(attacks);
    assert!(5 < beginner && beginner < club / 2 && club < 100 && full == 100, "{beginner} {club} {full}");
}
