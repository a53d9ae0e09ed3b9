//! Named openings, and the pawn formations that come from them.

mod gambit;
mod named;

use gambit::gambit;
use named::{
    caro_kann_defence, french_defence, italian_game, kings_indian_defence, london_system, queens_gambit, ruy_lopez,
    sicilian_defence,
};

use crate::cards::{Context, Entry};
use crate::chess::{Color, History, Move, Square, san};
use crate::facts::material::LAST_OPENING_MOVE;

pub const DETECTORS: &[Entry] = detectors![
    open_game,
    semi_open_game,
    closed_game,
    indian_defence,
    gambit,
    sicilian_defence,
    french_defence,
    caro_kann_defence,
    ruy_lopez,
    italian_game,
    queens_gambit,
    london_system,
    kings_indian_defence,
];

const E4: Move = Move::new(Square::E2, Square::E4);
const E5: Move = Move::new(Square::E7, Square::E5);
/// A transposition is complete once Black has made three moves and White four.
const TRANSPOSING_PLIES: usize = 7;

/// Whether the moves can decide a card about the opening. Says why not.
fn opening_is_known(cx: &mut Context) -> bool {
    let number = cx.position.fullmoves();
    if number > LAST_OPENING_MOVE {
        cx.absent(why!("The card holds only through move 15, and this is move {number}."));
    } else if !cx.history.is_whole_game() {
        cx.undecided(why!("It depends on how the game began, and the moves from the starting position are not given."));
    } else if cx.history.steps().is_empty() {
        cx.absent(why!("No move has been played yet."));
    } else {
        return true;
    }
    false
}

/// The first moves in SAN, such as "1. e4 e5".
fn first_moves(history: &History, plies: usize) -> impl Fn() -> String + use<> {
    let played: Vec<_> = history.moves().take(plies).map(|(position, mv)| (*position, mv)).collect();
    move || {
        let numbered = played.iter().map(|(position, mv)| match position.turn() {
            Color::White => format!("{}.{}", position.fullmoves(), san::write(position, *mv)),
            Color::Black => san::write(position, *mv),
        });
        numbered.collect::<Vec<_>>().join(" ")
    }
}

/// Black's answer to 1.e4. Says so if there is none.
fn reply_to_e4(cx: &mut Context) -> Option<Move> {
    if !opening_is_known(cx) {
        return None;
    }
    let mut moves = cx.history.moves().map(|(_, mv)| mv);
    if moves.next() != Some(E4) {
        let began = first_moves(cx.history, 1);
        cx.absent(why!("The game began {}, not 1.e4.", began()));
        return None;
    }
    cx.absent(why!("Black has not answered 1.e4 yet."));
    moves.next()
}

fn open_game(cx: &mut Context) {
    let Some(reply) = reply_to_e4(cx) else { return };
    let began = first_moves(cx.history, 2);
    if reply == E5 {
        cx.valid([Square::E4, Square::E5], why!("The game began 1.e4 e5."));
    } else {
        cx.absent(why!("The game began {}, not 1.e4 e5.", began()));
    }
}

fn semi_open_game(cx: &mut Context) {
    let Some(reply) = reply_to_e4(cx) else { return };
    let began = first_moves(cx.history, 2);
    if reply == E5 {
        cx.absent(why!("The game began 1.e4 e5, which is an open game."));
    } else {
        cx.valid([Square::E4, reply.to()], why!("The game began {}.", began()));
    }
}

/// After how many plies a man from `from` first went to `to`, if that was early enough for a transposition.
fn ply_of(history: &History, from: Square, to: Square) -> Option<usize> {
    let mut early = history.moves().take(TRANSPOSING_PLIES);
    early.position(|(_, mv)| mv == Move::new(from, to)).map(|index| index + 1)
}

/// After how many plies d4 and Black's `reply` had both been played, unless another opening had begun by then.
fn queen_pawn_opening(history: &History, reply: Option<usize>) -> Option<usize> {
    let reached = ply_of(history, Square::D2, Square::D4)?.max(reply?);
    let others = [(Square::E2, Square::E4), (Square::E7, Square::E5), (Square::F7, Square::F5)];
    let diverged = others.into_iter().any(|(from, to)| ply_of(history, from, to).is_some_and(|ply| ply < reached));
    (!diverged).then_some(reached)
}

/// The ply of an early ...d5 that did not follow ...g6.
fn classical_d5(history: &History) -> Option<usize> {
    let fianchetto = ply_of(history, Square::G7, Square::G6);
    ply_of(history, Square::D7, Square::D5).filter(|&d5| fianchetto.is_none_or(|g6| g6 > d5))
}

fn closed_game(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let reached = queen_pawn_opening(cx.history, classical_d5(cx.history));
    let began = first_moves(cx.history, reached.unwrap_or(TRANSPOSING_PLIES - 1));
    if reached.is_some() {
        cx.valid([Square::D4, Square::D5], why!("The game began {}.", began()));
    } else {
        cx.absent(why!("The game began {}, which is not 1.d4 d5 in any order.", began()));
    }
}

fn indian_defence(cx: &mut Context) {
    if !opening_is_known(cx) {
        return;
    }
    let reached = queen_pawn_opening(cx.history, ply_of(cx.history, Square::G8, Square::F6));
    let d5 = classical_d5(cx.history);
    let began = first_moves(cx.history, reached.map_or(TRANSPOSING_PLIES - 1, |ply| ply.max(d5.unwrap_or(0))));
    if reached.is_none() {
        cx.absent(why!("The game began {}, which is not 1.d4 Nf6 in any order.", began()));
    } else if d5.is_some() {
        cx.absent(why!("The game began {}: with so early a ...d5 it is a closed game.", began()));
    } else {
        cx.valid([Square::F6, Square::D4], why!("The game began {}.", began()));
    }
}
