//! Openings that are known by their moves.

use super::{first_moves, opening_is_known};
use crate::cards::Context;
use crate::chess::Square as S;
use crate::chess::{Color, History, Move, Position, Square};

const fn step(from: Square, to: Square) -> Move {
    Move::new(from, to)
}

const E4: Move = step(S::E2, S::E4);
const D4: Move = step(S::D2, S::D4);
const C4: Move = step(S::C2, S::C4);
const NF3: Move = step(S::G1, S::F3);
const C5: Move = step(S::C7, S::C5);
const D5: Move = step(S::D7, S::D5);
const G6: Move = step(S::G7, S::G6);
const NF6: Move = step(S::G8, S::F6);

/// The moves within which an opening may be reached in another order.
const TRANSPOSING_MOVES: usize = 4;
const REACHING_MOVES: usize = 6;
const LONDON_MOVES: usize = 6;
const KINGS_INDIAN_MOVES: usize = 7;

/// The first moves of each side.
fn within(history: &History, moves: usize) -> Vec<Move> {
    history.moves().take(2 * moves).map(|(_, mv)| mv).collect()
}

/// After how many plies all these moves had been played.
fn completed(played: &[Move], wanted: &[Move]) -> Option<usize> {
    wanted.iter().try_fold(0, |plies, mv| Some(plies.max(played.iter().position(|other| other == mv)? + 1)))
}

/// Reports the opening if it was complete after `plies`, and else what the first `moves` are not.
fn report(cx: &mut Context, plies: Option<usize>, moves: usize, marks: &[Move], what: &'static str) {
    let began = first_moves(cx.history, plies.unwrap_or(2 * moves));
    if plies.is_some() {
        cx.valid(marks.iter().map(|mv| mv.to()), why!("The game began {}.", began()));
    } else {
        cx.absent(why!("The game began {}, and the card needs {what}.", began()));
    }
}

pub(super) fn sicilian_defence(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let played = within(cx.history, 2);
    if completed(&played, &[E4, C5]) == Some(3) {
        let began = first_moves(cx.history, 3);
        cx.unclear([S::E4, S::C5], why!("The game began {}, which leads to a Sicilian, but not by 1.e4 c5.", began()));
    }
    report(cx, played.starts_with(&[E4, C5]).then_some(2), 1, &[E4, C5], "1.e4 c5");
}

/// A defence to 1.e4 that prepares ...d5, reached by moves that belong to it.
fn solid_defence(cx: &mut Context, reply: Move, what: &'static str) {
    const WHITES: [Move; 8] =
        [E4, D4, C4, NF3, step(S::D2, S::D3), step(S::B1, S::C3), step(S::B1, S::D2), step(S::C1, S::G5)];
    if !opening_is_known(cx) {
        return;
    }
    let played = within(cx.history, TRANSPOSING_MOVES);
    let plies = completed(&played, &[E4, reply]).filter(|&plies| {
        let (so_far, has) = (&played[..plies], |mv| played[..plies].contains(&mv));
        let belongs = |mv: &Move| WHITES.contains(mv) || *mv == reply || *mv == D5 || (*mv == NF6 && has(D5));
        plies == 2 || (so_far.iter().all(belongs) && !(has(D4) && has(C4)))
    });
    report(cx, plies, 2, &[E4, reply], what);
}

pub(super) fn french_defence(cx: &mut Context) {
    solid_defence(cx, step(S::E7, S::E6), "1.e4 e6, or moves that come to the same");
}

pub(super) fn caro_kann_defence(cx: &mut Context) {
    solid_defence(cx, step(S::C7, S::C6), "1.e4 c6, or moves that come to the same");
}

/// The position after 1.e4 e5 2.Nf3 Nc6 and this move of the king's bishop.
fn kings_knight_opening(cx: &mut Context, bishop: Square, what: &'static str) {
    if !opening_is_known(cx) {
        return;
    }
    let line = [E4, step(S::E7, S::E5), NF3, step(S::B8, S::C6), step(S::F1, bishop)];
    let goal = line.iter().fold(Position::start(), |position, &mv| position.after(mv));
    let mut early = cx.history.moves().take(2 * REACHING_MOVES);
    let plies = early.position(|(before, mv)| before.turn() == Color::White && before.after(mv).key() == goal.key());
    report(cx, plies.map(|index| index + 1), 3, &[line[4], line[0], line[1], line[2], line[3]], what);
}

pub(super) fn ruy_lopez(cx: &mut Context) {
    kings_knight_opening(cx, S::B5, "the position after 1.e4 e5 2.Nf3 Nc6 3.Bb5");
}

pub(super) fn italian_game(cx: &mut Context) {
    kings_knight_opening(cx, S::C4, "the position after 1.e4 e5 2.Nf3 Nc6 3.Bc4");
}

pub(super) fn queens_gambit(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let played = within(cx.history, TRANSPOSING_MOVES);
    let still_stand = |&plies: &usize| {
        cx.history.moves().nth(plies - 1).map(|(before, mv)| before.after(mv)).is_some_and(|position| {
            let white = position.pawns(Color::White);
            white.contains(S::C4) && white.contains(S::D4) && position.pawns(Color::Black).contains(S::D5)
        })
    };
    let plies = completed(&played, &[D4, D5, C4]).filter(still_stand);
    if let Some(plies) =
        plies.filter(|_| completed(&played, &[G6]).is_some_and(|g6| Some(g6) < completed(&played, &[D5])))
    {
        let began = first_moves(cx.history, plies);
        return cx.absent(why!("The game began {}: with ...g6 before ...d5 it is a Grünfeld Defence.", began()));
    }
    report(cx, plies, TRANSPOSING_MOVES, &[C4, D4, D5], "pawns on d4 and d5, and c4 within four moves");
}

pub(super) fn london_system(cx: &mut Context) {
    const SYSTEM: [Move; 3] = [step(S::C1, S::F4), D4, step(S::E2, S::E3)];
    if opening_is_known(cx) {
        let played = within(cx.history, LONDON_MOVES);
        let plies = completed(&played, &SYSTEM).filter(|_| !played.contains(&C4));
        report(cx, plies, LONDON_MOVES, &SYSTEM, "d4, Bf4 and e3 within six moves, without c4");
    }
}

pub(super) fn kings_indian_defence(cx: &mut Context) {
    const SET_UP: [Move; 6] = [step(S::F8, S::G7), NF6, G6, step(S::D7, S::D6), D4, C4];
    if opening_is_known(cx) {
        let is_closed = |&plies: &usize| cx.history.moves().take(plies).all(|(before, mv)| !before.is_capture(mv));
        let plies = completed(&within(cx.history, KINGS_INDIAN_MOVES), &SET_UP).filter(is_closed);
        report(
            cx,
            plies,
            KINGS_INDIAN_MOVES,
            &SET_UP,
            "...Nf6, ...g6, ...Bg7 and ...d6 against d4 and c4, within seven moves and before any capture",
        );
    }
}
