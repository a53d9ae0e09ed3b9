//! The incremental network against the network from scratch.

use cardsharp::chess::{History, Position};
use cardsharp::cpu::{AnyTier, Portable};
use cardsharp::eval::nnue::{Accumulators, Change, HIDDEN, INPUTS, KING_BUCKETS, Network, PLACEMENTS};
use cardsharp::with_tier;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

fn from_scratch(position: &Position) -> i32 {
    Accumulators::new(Network::built_in(), position, 0).evaluate(Portable, position)
}

#[test]
fn updates_for_moves_and_returns_equal_an_evaluation_from_scratch() {
    for seed in 0..30 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut game = crate::history("r3k2r/pPp2ppp/2n5/3pP3/1b6/2N2N2/PPP2PpP/R3K2R w KQkq d6 0 9");
        let mut accumulators = Accumulators::new(Network::built_in(), game.position(), 100);
        for _ in 0..100 {
            let Some(&mv) = game.position().legal_moves().choose(&mut random) else { break };
            let (mover, mut change) = (game.position().turn(), Change::of(game.position(), mv));
            game.push_move(mv);
            if let Some(&placement) = game.legal_returns().choose(&mut random).filter(|_| random.random_bool(0.3)) {
                game.push_return(placement);
                change.add(placement.role.of(mover), placement.square);
            }
            accumulators.push(change, game.position());
            if random.random_bool(0.5) {
                assert_eq!(
                    with_tier!(AnyTier::best(), |tier| accumulators.evaluate(tier, game.position())),
                    from_scratch(game.position()),
                    "{}",
                    game.position()
                );
                assert_eq!(from_scratch(&game.position().mirrored()), from_scratch(game.position()));
            }
        }
    }
}

#[test]
fn the_start_is_level_and_a_queen_is_worth_many_pawns() {
    assert!(from_scratch(History::default().position()).abs() < 200);
    assert!(from_scratch(&"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".parse().unwrap()) > 800);
}

#[test]
fn a_file_of_another_shape_is_no_network() {
    assert!(Network::from_bytes(&Network::file(std::iter::repeat_n(0, Network::SIZE))).is_ok());
    assert!(Network::from_bytes(&Network::file(std::iter::repeat_n(0, Network::SIZE - 1))).is_err());
}

#[test]
fn a_file_without_king_buckets_gives_each_bucket_its_weights() {
    let (shared, rest) = (PLACEMENTS * HIDDEN, Network::SIZE - INPUTS * HIDDEN);
    let numbers: Vec<i16> = (0..shared + rest).map(|index| (index % 101) as i16).collect();
    let bytes: Vec<u8> = b"CSNNUE_1".iter().copied().chain(numbers.iter().flat_map(|n| n.to_le_bytes())).collect();
    let expected = [&numbers[..shared].repeat(KING_BUCKETS), &numbers[shared..]].concat();
    assert!(Network::from_bytes(&bytes).unwrap().numbers().eq(expected));
}
