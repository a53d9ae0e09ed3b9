//! What the pattern evaluation makes of the cards.

use cardsharp::chess::{Color, Position};
use cardsharp::eval::patterns::on_board;

use crate::support::{history, random_histories};

fn worth_of(card: &str, fen: &str) -> i32 {
    on_board(history(fen).position()).iter().filter(|pattern| pattern.card.id() == card).map(|pattern| pattern.cp).sum()
}

#[test]
fn a_weakness_counts_against_its_owner_from_whites_view() {
    assert!(worth_of("doubled-pawns", "6k1/5ppp/8/8/8/5P2/5P1P/6K1 b - - 0 30") < 0);
    assert!(worth_of("doubled-pawns", "6k1/5p1p/5p2/8/8/8/5PPP/6K1 b - - 0 30") > 0);
}

#[test]
fn a_passed_pawn_gains_as_it_advances_and_as_the_pieces_go() {
    let crowded = worth_of("passed-pawn", "r1bq1rk1/6pp/8/8/3P4/8/6PP/R1BQ1RK1 b - - 0 30");
    let alone = worth_of("passed-pawn", "6k1/6pp/8/8/3P4/8/6PP/6K1 b - - 0 30");
    let advanced = worth_of("passed-pawn", "6k1/6pp/3P4/8/8/8/6PP/6K1 b - - 0 30");
    assert!(0 < crowded && crowded < alone && alone < advanced, "{crowded} {alone} {advanced}");
}

#[test]
fn a_second_unstoppable_pawn_adds_nothing() {
    let one = worth_of("unstoppable-pawn", "7k/8/8/P7/8/8/8/6K1 w - - 0 30");
    assert!(one > 0);
    assert_eq!(worth_of("unstoppable-pawn", "7k/8/8/PP6/8/8/8/6K1 w - - 0 30"), one);
}

#[test]
fn the_mirrored_board_has_the_opposite_worths() {
    let worths = |position: &Position, view: Color| {
        let mut all: Vec<_> =
            on_board(position).iter().map(|found| (found.card, view.pick(found.cp, -found.cp))).collect();
        all.sort_unstable();
        all
    };
    for history in random_histories(5, 20) {
        let position = history.position();
        assert_eq!(worths(position, Color::White), worths(&position.mirrored(), Color::Black), "{position}");
    }
}
