//! The four piles, and above all that Not Anymore keeps its promise.

use cardsharp::adviser::piles::{Pile, Sorter, Sorting, Standing, sort};
use cardsharp::adviser::referee::Referee;
use cardsharp::cards::{CardId, CardSet};
use cardsharp::chess::{History, Role};
use cardsharp::formats::positions::parse_line;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const ROOKS_ONLY: &str = "r3k3/8/8/8/8/8/8/4K2R w - - 0 60";

fn history(line: &str) -> History {
    parse_line(line).unwrap().history
}

fn sorted(line: &str, id: &str) -> Sorting {
    sort(&history(line), CardId::of(id), Standing::NotValid)
}

fn opening(moves: &str) -> String {
    format!("{START} moves {moves}")
}

fn in_not_anymore(history: &History) -> CardSet {
    let sorter = Sorter::new(history);
    CardId::all().filter(|&card| sorter.sort(card, Standing::NotValid).pile == Pile::NotAnymore).collect()
}

/// Plays a random move, with a liking for pawns and captures, and sometimes a return.
fn play_on(game: &mut History, random: &mut ChaCha8Rng) -> bool {
    let position = *game.position();
    let weight =
        |&mv: &_| 1 + 4 * u32::from(position.is_capture(mv)) + u32::from(position.mover(mv).role() == Role::Pawn);
    let moves = position.legal_moves();
    let Ok(&mv) = moves.choose_weighted(random, weight) else { return false };
    game.push_move(mv);
    let may_return = game.position().has_legal_move() && random.random_bool(0.08);
    if let Some(&placement) = game.legal_returns().choose(random).filter(|_| may_return) {
        game.push_return(placement);
    }
    true
}

#[test]
fn no_card_in_not_anymore_is_ever_valid_later() {
    let (mut random, mut referee, mut promised) = (ChaCha8Rng::seed_from_u64(7), Referee::new(), CardSet::EMPTY);
    let few_captives = "r3k3/pp3p2/8/8/8/8/P4PPP/4K1N1 w - - 0 12 captured -";
    for start in [START, START, START, few_captives].into_iter().cycle().take(32) {
        let (mut game, mut gone) = (history(start), CardSet::EMPTY);
        while game.steps().len() < 200 && play_on(&mut game, &mut random) {
            for card in gone {
                assert!(!referee.is_valid(&game, card), "{card} is valid in {}", game.position());
            }
            if game.steps().len() < 20 || random.random_bool(0.25) {
                gone = gone.union(in_not_anymore(&game));
            }
        }
        promised = promised.union(gone);
    }
    assert!(promised.len() > 100, "the games tried only {} cards", promised.len());
}

#[test]
fn no_card_is_given_up_on_the_way_to_its_own_example() {
    for card in CardId::all() {
        let mut game = history(&card.text().example);
        loop {
            assert_ne!(sort(&game, card, Standing::NotValid).pile, Pile::NotAnymore, "{card}");
            if game.pop().is_none() {
                break;
            }
        }
    }
}

#[test]
fn once_the_pawns_are_gone_so_is_every_card_that_needs_one() {
    let families = ["pawns", "passed-pawns", "pawn-play", "openings"];
    let others = CardSet::of(&[
        "pawn-endgame",
        "pawn-race",
        "lucena-position",
        "philidor-position",
        "wrong-bishop",
        "half-open-file",
        "outpost",
        "weak-colour-complex",
        "weak-f-pawn",
        "classical-centre",
        "closed-centre",
        "space-advantage",
        "knight-outpost",
        "octopus-knight",
        "good-knight-vs-bad-bishop",
        "fianchetto",
        "bad-bishop",
        "good-bishop",
        "rook-on-half-open-file",
        "extra-pawn",
        "piece-vs-pawns",
        "pawn-shield",
        "knight-reroute",
        "cut-off-king",
        "blockade",
        "opposition",
        "distant-opposition",
        "key-square",
        "square-of-the-pawn",
        "shouldering",
        "triangulation",
        "pawn-fork",
        "greek-gift",
        "demolition",
        "hook-mate",
        "lollis-mate",
        "grecos-mate",
    ]);
    let needing = CardId::all().filter(|card| families.contains(&card.family())).collect::<CardSet>().union(others);
    assert_eq!((needing - in_not_anymore(&history(ROOKS_ONLY))).first(), None);
}

#[test]
fn the_opening_cards_go_after_move_fifteen() {
    let on_move = |number| format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 {number}");
    for id in ["open-game", "gambit", "indian-defence", "lead-in-development", "early-queen", "same-piece-twice"] {
        assert_ne!(sorted(&on_move(15), id).pile, Pile::NotAnymore, "{id}");
        assert_eq!(sorted(&on_move(16), id).reason, "It holds only through move 15, and this is move 16.");
    }
}

#[test]
fn a_named_opening_goes_once_the_game_began_in_another_way() {
    assert_eq!(sorted(&opening("d4"), "open-game").pile, Pile::NotAnymore);
    assert_eq!(sorted(&opening("e4 c5"), "open-game").pile, Pile::NotAnymore);
    assert_eq!(sorted(&opening("e4 c5"), "semi-open-game").pile, Pile::Now);
    assert_ne!(sorted(&opening("Nf3 d5"), "closed-game").pile, Pile::NotAnymore);
}

#[test]
fn a_captured_queen_or_a_pawn_keeps_the_queen_cards_alive() {
    assert_eq!(sorted(ROOKS_ONLY, "queen-sacrifice").pile, Pile::MuchLater);
    assert_eq!(sorted(&format!("{ROOKS_ONLY} captured -"), "queen-sacrifice").pile, Pile::NotAnymore);
    assert_eq!(sorted("r3k3/8/8/8/8/8/P7/4K2R w - - 0 60 captured -", "queen-sacrifice").pile, Pile::MuchLater);
}

#[test]
fn an_endgame_can_turn_back_into_a_middlegame() {
    assert_ne!(sorted(ROOKS_ONLY, "lost-castling").pile, Pile::NotAnymore);
    assert_eq!(sorted(&format!("{ROOKS_ONLY} captured N,r"), "lost-castling").pile, Pile::NotAnymore);
}

#[test]
fn pawns_never_go_back() {
    assert_eq!(sorted(&opening("f4 f5"), "weak-f-pawn").pile, Pile::NotAnymore);
    assert_ne!(sorted(&opening("f4 e6"), "weak-f-pawn").pile, Pile::NotAnymore);
}

#[test]
fn a_pattern_one_move_away_is_in_maybe_now_with_that_move() {
    let Sorting { pile, reason } = sorted(&opening("e4 e6"), "classical-centre");
    assert_eq!((pile, reason.as_str()), (Pile::Now, "It would be on the board after White's move d4."));
}

#[test]
fn in_the_opening_endgames_and_rare_mates_are_for_much_later() {
    for id in ["rook-endgame", "opposition", "lucena-position", "hook-mate", "promotion"] {
        assert_eq!(sorted(&opening("e4 e5"), id).pile, Pile::MuchLater, "{id}");
    }
}

#[test]
fn a_spent_card_is_in_not_anymore_and_a_valid_one_in_maybe_now() {
    let (game, card) = (history(START), CardId::of("fork"));
    assert_eq!(sort(&game, card, Standing::Spent).pile, Pile::NotAnymore);
    assert_eq!(sort(&game, card, Standing::Valid).pile, Pile::Now);
}

#[test]
fn every_card_gets_a_sentence() {
    for line in [START, ROOKS_ONLY, "4k3/8/8/P7/7p/8/8/4K3 w - - 0 50 captured -", "4k3/8/8/8/8/8/PPP5/4K3 w - - 0 5"] {
        let game = history(line);
        let sorter = Sorter::new(&game);
        for card in CardId::all() {
            let reason = sorter.sort(card, Standing::NotValid).reason;
            assert!(reason.starts_with(char::is_uppercase) && reason.ends_with('.'), "{card} in {line}: {reason}");
        }
    }
}
