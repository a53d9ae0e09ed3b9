//! The reasons that advice and hints give.

use cardsharp::adviser::player::{Player, RankedReturn, Style, cheapest_first, danger, risk_of_attack, why_move};
use cardsharp::chess::{History, san};
use cardsharp::game::{Deck, View};
use cardsharp::search::{Bound, Limits, Line, Score, Signals};

/// What is said of the first move of `line`, after the game's `moves`.
fn why(moves: &str, hand: &str, line: &str) -> String {
    let play = |history: &mut History, text| {
        let mv = san::parse(history.position(), text).unwrap();
        history.push_move(mv);
        mv
    };
    let mut history = History::default();
    for text in moves.split_whitespace() {
        play(&mut history, text);
    }
    let (mut later, deck) = (history.clone(), Deck::full());
    let moves = line.split(' ').map(|text| play(&mut later, text)).collect();
    let hand = if hand.is_empty() { Vec::new() } else { deck.find_all(hand).unwrap() };
    why_move(&View { hand, ..View::plain(history) }, &Line { score: Score::DRAW, bound: Bound::Exact, moves }, &deck)
}

#[test]
fn a_move_is_explained_by_what_it_answers_takes_or_threatens() {
    for (moves, line, expected) in [
        ("e4 e5", "Nf3", ": it threatens to take the pawn on e5, and brings your knight into play."),
        ("e4 e5 Nf3", "Nc6", ": it protects your pawn on e5, and brings your knight into play."),
        ("e4 e5 Bc4 Nc6 Qh5", "g6", ": it stops the threat of Qxf7#, and threatens to take the queen on h5."),
        ("h4 e5", "d4", ": it threatens to take the pawn on e5."),
        ("e4 e5", "h3", ": it guards g4."),
        ("e4 c5 Nf3 e6 c3 Nf6", "b4 d5 h3", ": it offers your pawn, and challenges the pawn on c5."),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 h3 h6 Bxf7+", "Ke7", ": it gets you out of check."),
        ("e4 d5 exd5", "Qxd5", ": it takes back on d5."),
        (
            "e4 e5 Qh5 Nc6 Qxe5+",
            "Nxe5",
            ": it gets you out of check, and takes the queen on e5, which nothing protects.",
        ),
        ("e4 d5 h3 Bf5", "exf5", ": it takes the bishop on f5, which nothing protects."),
    ] {
        assert_eq!(why(moves, "", line), expected, "{moves} {line}");
    }
}

#[test]
fn a_gain_is_promised_only_where_the_opponent_gives_nothing_away() {
    let fork = why("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 a6", "", "Nxf7 Qe7 Nxh8");
    assert!(fork.ends_with("If the game goes Nxf7 Qe7 Nxh8, you win a rook and a pawn."), "{fork}");
    assert_eq!(why("e4 e5 Nf3 a6", "", "h3 Qh4 Nxh4"), ": it guards g4.");
}

#[test]
fn a_card_is_named_for_what_it_can_really_do() {
    let spanish = "e4 e5 Nf3 Nc6 Bb5 a6";
    let prepares = why(spanish, "doubled-pawns", "Bxc6 dxc6 d3");
    assert!(prepares.ends_with("It prepares your card Doubled pawns, which fits after Bxc6 dxc6 d3."), "{prepares}");
    let level = why("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", "doubled-pawns", "Nxe5 Qd4");
    assert!(!level.contains("card"), "{level}");
    let offer = why("e4 d5 exd5 c6", "doubled-pawns", "Ba6 Nxa6 d4");
    assert!(offer.ends_with("If it is taken, your card Doubled pawns can bring your bishop back."), "{offer}");
    let one_of_two = why("e4 d5 Nc3 d4 Nf3 dxc3 dxc3 c6", "doubled-pawns", "Ba6 Nxa6 h3");
    assert!(!one_of_two.contains("If it is taken, your card"), "the card is played at once: {one_of_two}");
    let chosen = why("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Nxe5 h6", "doubled-pawns", "Nxf7 Kxf7 d3");
    assert!(chosen.ends_with("a piece back, but your opponent chooses which."), "{chosen}");
    let still_ahead = why("e4 d5 exd5 Qd6 h3 Qe6+ dxe6 c6", "doubled-pawns", "Ba6 Nxa6 d4");
    assert!(!still_ahead.contains("card"), "{still_ahead}");
}

#[test]
fn a_learner_is_warned_of_a_danger_and_of_a_return_under_fire() {
    let history = crate::history("4k3/8/8/3p4/2B5/8/8/4K3 w - - 0 30");
    let warning = danger(history.position(), san::parse(history.position(), "Bd3").unwrap());
    assert_eq!(warning.unwrap().0, "Your bishop on c4 is in danger.");
    let risk = |fen: &str| risk_of_attack(&History::with_captured(fen.parse().unwrap(), "Q".parse().unwrap()));
    assert!(
        risk("6k1/pp3ppp/8/8/6b1/2P3P1/P1P2PKP/8 b - - 0 30").unwrap().contains("queen may be put on d1 and taken")
    );
    assert_eq!(risk("6k1/pp3ppp/4b3/8/8/2P3P1/P1P2PKP/8 b - - 0 30"), None);
}

#[test]
fn a_learner_is_shown_a_natural_move_unless_another_wins() {
    let shown = |history: History| {
        let view = View::plain(history);
        let report = Player::new(Style::Aware).move_for_learner(&view, &Limits::nodes(60_000), &Signals::new());
        crate::best(&view.history, &report)
    };
    assert!(["e4", "d4", "Nf3", "c4"].contains(&shown(History::default()).as_str()));
    assert_eq!(shown(crate::history("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16")), "Qb8+");
}

#[test]
fn a_learner_gives_the_cheapest_piece_unless_a_dearer_one_is_better() {
    let first = |knights_score| {
        let mut ranked = [("Q@d1", 0), ("N@b1", knights_score)].map(|(text, cp)| RankedReturn {
            placement: text.parse().unwrap(),
            score: Score::from_cp(cp),
            line: Vec::new(),
        });
        cheapest_first(&mut ranked);
        ranked[0].placement.to_string()
    };
    assert_eq!([first(-5), first(-150)], ["N@b1", "Q@d1"]);
}
