//! The card evaluation and its pipeline.

use cardsharp::adviser::player::{Player, Style};
use cardsharp::chess::{ByColor, Color, Position};
use cardsharp::cpu::{AnyTier, Portable, WIDTH};
use cardsharp::eval::nnue::{Accumulators, Network};
use cardsharp::game::{CardRules, Deck, Game, Setup};
use cardsharp::search::cards::{CardNetwork, CardNetworkError, Insight, Learnt, NETWORK_TERM, PLAIN_TERM, Prospects};
use cardsharp::search::cards::{HIDDEN, INPUTS, Outlook, READER_ONE, READERS, outlook};
use cardsharp::search::{Engine, Limits, Signals};
use cardsharp::train::cards::{self, games};

fn players() -> ByColor<Player> {
    ByColor::from_fn(|_| {
        let mut player = Player::new(Style::Aware);
        player.set_option("Hash", "1").unwrap();
        player
    })
}

#[test]
fn quick_games_repeat_resume_and_give_a_network_that_a_player_takes() {
    let [folder, again] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let starts = [Position::start(); 32];
    let play = |folder| games::Job { starts: &starts, folder, nodes: 60, seed: 1 }.write(0, players().0).unwrap();
    let [records, repeated] = [&folder, &again].map(|folder| folder.path().join("seed1-00000.pgn"));
    let results = play(folder.path());
    assert_eq!(results.wins + results.draws + results.losses, 32);
    play(again.path());
    assert_eq!(std::fs::read(&records).unwrap(), std::fs::read(&repeated).unwrap());
    std::fs::write(&repeated, "kept").unwrap();
    assert_eq!(play(again.path()), games::Results::default());
    assert_eq!(std::fs::read(&repeated).unwrap(), b"kept");

    let network = folder.path().join("network");
    let table: toml::Table = cards::learn(&[records], 2, Some(&network)).unwrap().parse().unwrap();
    let weight = |name| table["weights"][name].as_integer().unwrap();
    assert_eq!(weight("network") + weight("network_without_cards"), 100);
    let rate = |id| table["rates"][id].as_float().unwrap();
    assert!(rate("open-file") > 5.0 * rate("tripled-pawns") && rate("tripled-pawns") > 0.0);
    Player::new(Style::Aware).set_option("CardNetwork", network.to_str().unwrap()).unwrap();
}

#[test]
fn the_results_of_quick_games_are_the_first_players_with_either_colour() {
    let folder = tempfile::tempdir().unwrap();
    let mut players = players().0;
    players[1].set_option("UCI_Elo", "400").unwrap();
    let job = games::Job { starts: &[Position::start(); 8], folder: folder.path(), nodes: 300, seed: 1 };
    let results = job.write(0, players).unwrap();
    assert!(results.wins >= 7, "{results:?}");
}

#[test]
fn the_built_in_card_network_fits_the_plain_one_and_no_other() {
    let mut bytes = CardNetwork::built_in().expect("train it again after a new plain network").to_bytes();
    assert_eq!(bytes, include_bytes!("../../tables/card_network.bin"));
    assert!(matches!(CardNetwork::from_bytes(&bytes[..bytes.len() - 1]), Err(CardNetworkError::Shape)));
    bytes[8] ^= 1;
    assert!(matches!(CardNetwork::from_bytes(&bytes), Err(CardNetworkError::Stranger)));
    let refusal = Player::new(Style::Aware).set_option("CardNetwork", "Cargo.toml").unwrap_err().to_string();
    assert!(refusal.contains("Cargo.toml: this is not a card network"), "{refusal}");
}

#[test]
fn without_cards_the_weights_leave_the_plain_score() {
    let weights = Learnt::built_in().weights;
    assert_eq!(weights[NETWORK_TERM] + weights[PLAIN_TERM], 100);
}

#[test]
fn the_card_search_is_the_same_on_every_tier() {
    let mut game = Game::new(Setup { cards: Some(CardRules::shuffled(&Deck::full(), 3)), ..Setup::default() }).unwrap();
    games::play(&mut game, &mut players(), 200, 1, None).unwrap();
    let view = game.at_ply(21).unwrap().view(Color::Black);
    let searched = |tier| {
        let (prospects, limits) = (Prospects::new(&view, Insight::all()), Limits::depth(7));
        let report =
            Engine::on_tier(tier).search_with_cards(&prospects, &view.history, &limits, &Signals::new(), &mut |_| {});
        (report.nodes, report.score())
    };
    let all: Vec<_> = AnyTier::available().into_iter().map(searched).collect();
    assert!(all[0].0 > 500 && all.iter().all(|&each| each == all[0]), "{all:?}");
}

/// The card network's output from its file, in floating point.
fn exact_logit(file: &[u8], outlook: &Outlook) -> f32 {
    let (readers, floats) = file[12..].split_at(2 * READERS * WIDTH);
    let readers: Vec<f32> = readers.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it))).collect();
    let floats: Vec<f32> = floats.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
    let mut inputs = Vec::new();
    for (facts, layer) in outlook.facts.iter().zip(outlook.layers) {
        let activities = layer.0.map(|sum| (f32::from(sum) / 255.0).clamp(0.0, 1.0).powi(2));
        let read = |reader: &[f32]| reader.iter().zip(activities).map(|(a, b)| a * b).sum::<f32>() / READER_ONE;
        inputs.extend(facts.map(f32::from).into_iter().chain(readers.chunks(WIDTH).map(read)));
    }
    inputs.push(1.0);
    let unit = |unit: usize| {
        let sum: f32 = inputs.iter().zip(floats.chunks(HIDDEN)).map(|(input, row)| input * row[unit]).sum();
        sum.max(0.0) * floats[(2 * INPUTS + 1) * HIDDEN + unit]
    };
    (0..HIDDEN).map(unit).sum::<f32>() + floats[floats.len() - 1]
}

#[test]
fn the_card_network_in_integers_is_within_two_centipawns_of_what_was_learnt() {
    let mut game = Game::new(Setup { cards: Some(CardRules::shuffled(&Deck::full(), 3)), ..Setup::default() }).unwrap();
    games::play(&mut game, &mut players(), 200, 1, None).unwrap();
    let (network, mut checked) = (CardNetwork::built_in().unwrap(), 0);
    let mut layers = Accumulators::new(Network::built_in(), &Position::start(), 1);
    game.walk(|now, _| {
        let prospects = Prospects::new(&now.view(Color::White), Insight::all());
        if let Some(seen) = outlook(&prospects, now.history(), &mut layers) {
            let error = network.logit(Portable, &seen) - exact_logit(&network.to_bytes(), &seen);
            assert!(error.abs() * 180.0 < 2.0, "{error} in {}", now.position());
            checked += 1;
        }
    });
    assert!(checked > 40, "{checked}");
}
