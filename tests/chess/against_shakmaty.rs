//! Seeded random games, checked move by move against shakmaty and against slow, obvious code.

use cardsharp::chess::{History, Move, Position, Square, attacks, fen, perft, san};
use cardsharp::cpu::{AnyTier, Portable, Tier, sliders};
use cardsharp::with_tier;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus};

const STARTS: [&str; 4] = [
    fen::START,
    "r3k2r/pp3ppp/2p5/3pP3/1b6/2N2N2/PPP2PPP/R3K2R w KQkq d6 0 9",
    "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1",
    "rk1r3q/p1pppp1p/8/8/8/8/P1PPPP1P/Q4RKR w HFda - 0 1",
];

/// Visits every position of some random games, with or without returns.
fn random_games(games: u64, returns: bool, mut visit: impl FnMut(&Position)) {
    for seed in 0..games {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut history = History::new(STARTS[seed as usize % STARTS.len()].parse().unwrap());
        while history.steps().len() < 200 {
            visit(history.position());
            if let Some(&placement) = history.legal_returns().choose(&mut random)
                && returns
                && random.random_bool(0.2)
            {
                history.push_return(placement);
                continue;
            }
            let Some(&mv) = history.position().legal_moves().choose(&mut random) else { break };
            history.push_move(mv);
        }
    }
}

fn peer(position: &Position) -> Chess {
    position.to_string().parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

#[test]
fn moves_and_notation_agree_with_shakmaty() {
    random_games(60, false, |position| {
        let theirs = peer(position);
        assert_eq!(position.legal_moves().len(), theirs.legal_moves().len(), "{position}");
        assert_eq!(position.is_insufficient_material(), theirs.is_insufficient_material(), "{position}");
        for mv in theirs.legal_moves() {
            let (uci, text) = (mv.to_uci(CastlingMode::Chess960).to_string(), SanPlus::from_move(theirs.clone(), mv));
            let ours = san::parse(position, &uci).unwrap();
            assert_eq!(san::uci(position, ours, true), uci);
            assert_eq!(san::write(position, ours), text.to_string(), "{position}");
            assert_eq!(san::parse(position, &text.to_string()), Ok(ours), "{position}");
        }
        if let Some(&mv) = theirs.legal_moves().last() {
            let ours = position.after(san::parse(position, &mv.to_uci(CastlingMode::Chess960).to_string()).unwrap());
            let next = Fen::from_position(&theirs.play(mv).unwrap(), EnPassantMode::Legal).to_string();
            assert_eq!(ours, fen::parse(&next, true).unwrap().position);
        }
    });
}

#[test]
fn keys_equal_keys_from_scratch_and_fens_survive_a_round_trip() {
    random_games(100, true, |position| {
        let reread: Position = position.to_string().parse().unwrap();
        assert_eq!((reread, reread.key()), (*position, position.key()));
        assert_eq!((reread.checkers(), reread.pinned()), (position.checkers(), position.pinned()));
        assert_eq!(position.mirrored().mirrored(), *position);
        assert_eq!(position.mirrored().legal_moves().len(), position.legal_moves().len());
    });
}

#[test]
fn the_legality_test_accepts_exactly_the_generated_moves() {
    random_games(8, true, |position| {
        let legal = position.legal_moves();
        let ordinary = (0..1 << 12).map(Move::from_bits);
        for mv in ordinary.chain(legal.iter().copied()) {
            assert_eq!(position.is_legal(mv), legal.contains(&mv), "{mv} in {position}");
        }
    });
}

#[test]
fn the_quick_exchange_test_nearly_always_agrees_with_the_exact_one() {
    let (mut tried, mut different) = (0, 0);
    random_games(20, true, |position| {
        for mv in position.legal_moves() {
            let exact = position.see(mv);
            assert_eq!(exact, position.mirrored().see(mv.mirrored()), "{mv} in {position}");
            let agrees =
                position.gains_at_least_on(Portable, mv, exact) && !position.gains_at_least_on(Portable, mv, exact + 1);
            tried += 1;
            different += usize::from(!agrees);
        }
    });
    assert!(different * 25 < tried, "{different} of {tried} differ, more than pins and discovered checks explain");
}

#[test]
fn every_tier_slides_as_a_walk_along_the_lines_does() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for any in AnyTier::available() {
        for slot in (0..128).cycle().take(50_000) {
            let occupied = random.random::<u64>() & random.random::<u64>();
            let found = with_tier!(any, |tier| tier.slide(&sliders::LINES[slot], occupied));
            assert_eq!(found, sliders::walk(slot, occupied));
        }
        assert_eq!(perft::count_with(any, &Position::start(), 4), 197_281);
    }
    assert_eq!(attacks::between(Square::H8, Square::E5).iter().collect::<Vec<_>>(), [Square::F6, Square::G7]);
}
