//! The network's pipeline on a few positions labelled by their material.

use std::path::Path;

use cardsharp::adviser::instinct::{Instinct, Situation};
use cardsharp::chess::{History, Position};
use cardsharp::train::family::{self, Family, Member};
use cardsharp::train::{fit, moves, positions, test};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

fn write_data(folder: &Path) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut bytes, mut position) = (family::SIGNATURE.to_vec(), Position::start());
    for _ in 0..2000 {
        let moves = position.legal_moves();
        let member = |&mv| {
            Member::new(&position, &position.after(mv), -30 * position.after(mv).material_lead(position.turn()) as i16)
        };
        family::write(
            &mut bytes,
            &position,
            &moves.choose_multiple(&mut random, 3).filter_map(member).collect::<Vec<_>>(),
        );
        position = moves
            .choose(&mut random)
            .filter(|_| position.fullmoves() < 60)
            .map_or_else(Position::start, |&mv| position.after(mv));
    }
    std::fs::write(folder.join("material.families"), bytes).unwrap();
}

#[test]
fn a_family_survives_a_round_trip_and_a_cut_file_is_refused() {
    let parent: Position = "r3k3/1P6/8/8/8/8/8/R3K2R w KQq - 0 1".parse().unwrap();
    let children: Vec<_> = parent.legal_moves().iter().map(|&mv| parent.after(mv)).collect();
    let members: Vec<_> = children.iter().map(|child| Member::new(&parent, child, -7).unwrap()).collect();
    let mut bytes = family::SIGNATURE.to_vec();
    family::write(&mut bytes, &parent, &members);
    let [family] = Family::all_in(&bytes).unwrap()[..] else { panic!("one family was written") };
    assert_eq!(family.members().collect::<Vec<_>>(), members);
    assert!(
        members.iter().zip(&children).all(|(member, child)| member.applied_to(family.board()) == child.setup().board)
    );
    assert!(Family::all_in(&bytes[..bytes.len() - 1]).is_none());
}

#[test]
fn fitting_lowers_the_error_resumes_and_survives_quantising() {
    let folder = tempfile::tempdir().unwrap();
    let [checkpoint, network] = ["checkpoint", "network"].map(|name| folder.path().join(name));
    write_data(folder.path());
    let mut epochs = Vec::new();
    for total in [5, 40] {
        fit::fit(
            &fit::Job { data: folder.path(), checkpoint: &checkpoint, from: None, epochs: total, seed: 1 },
            |now| {
                epochs.push((now.epoch, now.learning_error, now.test_error));
            },
        )
        .unwrap();
    }
    assert!(epochs.iter().map(|epoch| epoch.0).eq(1..=40));
    assert!(epochs[39].1 < epochs[0].1 / 4.0, "{epochs:?}");
    fit::quantise(&checkpoint, &network).unwrap();
    let quantised = test::test(folder.path(), &network).unwrap().mean_squared_error;
    assert!((quantised.sqrt() - epochs[39].2.sqrt()).abs() < 0.02, "{quantised} against {}", epochs[39].2);
    let warm = fit::Job {
        data: folder.path(),
        checkpoint: &folder.path().join("warm"),
        from: Some(&network),
        epochs: 1,
        seed: 1,
    };
    fit::fit(&warm, |now| assert!(now.learning_error < epochs[0].1 / 4.0)).unwrap();
}

#[test]
fn the_same_seed_makes_the_same_starting_positions() {
    let folder = tempfile::tempdir().unwrap();
    let made = |seed| {
        positions::make(&folder.path().join("starts"), &[], 20, seed).unwrap();
        positions::load(&folder.path().join("starts")).unwrap()
    };
    assert_eq!(made(1), made(1));
    assert_ne!(made(1), made(2));
}

#[test]
fn the_moves_that_people_play_are_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let [games, table] = ["games.pgn", "table"].map(|name| folder.path().join(name));
    let game = |tags: &str| format!("{tags}[Result \"*\"]\n\n1. a3 h6 2. Ra2 Rh7 3. b3 g6 *\n\n").repeat(40);
    std::fs::write(&games, game("")).unwrap();
    assert!(moves::learn(&games, &table, 1, 1, |_, _| {}).unwrap_err().to_string().contains("WhiteElo"));
    std::fs::write(&games, game("[WhiteElo \"900\"]\n[BlackElo \"1400\"]\n")).unwrap();
    moves::learn(&games, &table, 5, 1, |epoch, held_out| assert!(epoch < 5 || held_out.matched > 0.99)).unwrap();
    let (instinct, start) = (Instinct::from_bytes(&std::fs::read(table).unwrap()).unwrap(), History::default());
    let legal = start.position().legal_moves();
    let appeals = instinct.appeals(&Situation::new(&start, 900), &legal);
    assert_eq!(legal.iter().zip(appeals).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0.to_string(), "a2a3");
}
