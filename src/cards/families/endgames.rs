//! Kinds of endgame, and the textbook positions.

use super::material::opposite_bishops;
use crate::cards::words::{list, men, pieces, shade};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Position, Role};
use crate::facts::endings::{self, RookAndPawn, lone_piece};
use crate::facts::regions::{from_home, promotion_square};
use crate::facts::{Army, material, race};

pub const DETECTORS: &[Entry] = detectors![
    pawn_endgame,
    knight_endgame,
    bishop_endgame,
    rook_endgame,
    queen_endgame,
    pawn_race,
    opposite_bishops_endgame,
    bishop_vs_knight_endgame,
    lucena_position,
    philidor_position,
    wrong_bishop,
];

/// "White has a rook, and Black has two knights".
fn armies(position: &Position) -> String {
    let [white, black] = Color::ALL.map(|side| pieces(Army::of(position, side)));
    format!("White has {white}, and Black has {black}")
}

fn all_pieces(position: &Position) -> Bitboard {
    position.pieces(Color::White) | position.pieces(Color::Black)
}

fn pawn_endgame(cx: &mut Context) {
    if material::is_pawn_endgame(cx.position) {
        cx.valid(cx.position.by_role(Role::Pawn), why!("Only kings and pawns are left."));
    }
    no_pawn_endgame(cx);
}

fn no_pawn_endgame(cx: &mut Context) {
    if all_pieces(cx.position).any() {
        cx.absent(why!(|p| "This is no pawn endgame: {}.", armies(p)));
    } else {
        cx.absent(why!("Only the kings are left, with no pawn."));
    }
}

fn ending_of(cx: &mut Context, role: Role) {
    if endings::is_ending_of(cx.position, role) {
        cx.valid(all_pieces(cx.position), why!("Each side has a {role}, and there is no other kind of piece."));
    }
    cx.absent(why!(|p| "Each side needs a {role} and no other kind of piece, but {}.", armies(p)));
}

fn knight_endgame(cx: &mut Context) {
    ending_of(cx, Role::Knight);
}

fn bishop_endgame(cx: &mut Context) {
    ending_of(cx, Role::Bishop);
}

fn rook_endgame(cx: &mut Context) {
    ending_of(cx, Role::Rook);
}

fn queen_endgame(cx: &mut Context) {
    ending_of(cx, Role::Queen);
}

fn pawn_race(cx: &mut Context) {
    if !material::is_pawn_endgame(cx.position) {
        return no_pawn_endgame(cx);
    }
    let fastest = |side| from_home(side, race::unstoppable(cx.position, side)).last();
    let (ours, theirs) = (fastest(cx.side), fastest(cx.enemy));
    if let Some((ours, theirs)) = ours.zip(theirs) {
        cx.valid(
            [ours, theirs],
            why!("The pawns on {ours} and {theirs} are passed, and neither can be caught by the other king."),
        );
        return;
    }
    let slow = if ours.is_none() { cx.side } else { cx.enemy };
    let passed = cx.facts.pawns(slow).passed();
    if passed.is_empty() {
        cx.absent(why!("{slow} has no passed pawn."));
    } else {
        cx.near_miss(passed, why!(|p| "{}'s king can catch the {}.", !slow, men(p, passed)));
    }
}

fn opposite_bishops_endgame(cx: &mut Context) {
    let [ours, theirs] = [cx.side, cx.enemy].map(|side| lone_piece(cx.position, side, Role::Bishop));
    match ours.zip(theirs) {
        Some((ours, theirs)) => opposite_bishops(cx, ours, theirs),
        None => cx.absent(why!(|p| "Each side needs one bishop and no other piece, but {}.", armies(p))),
    }
}

fn bishop_vs_knight_endgame(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    match lone_piece(cx.position, side, Role::Bishop).zip(lone_piece(cx.position, enemy, Role::Knight)) {
        Some((bishop, knight)) => {
            cx.valid(
                [bishop, knight],
                why!("{side}'s only piece is the bishop on {bishop}, and {enemy}'s is the knight on {knight}."),
            );
        }
        None => cx.absent(why!(|p| "The card needs just a bishop against just a knight, but {}.", armies(p))),
    }
}

/// The ending of rook and pawn against rook in which `strong` has the pawn. Says so if this is none.
fn rook_and_pawn(cx: &mut Context, strong: Color) -> Option<RookAndPawn> {
    if RookAndPawn::of(cx.position, !strong).is_some() {
        cx.absent(why!("It is {} who has the pawn.", !strong));
    } else {
        cx.absent(why!("The card needs a rook and one pawn against a rook, and nothing else."));
    }
    RookAndPawn::of(cx.position, strong)
}

fn lucena_position(cx: &mut Context) {
    let Some(ending) = rook_and_pawn(cx, cx.side) else { return };
    let RookAndPawn { pawn, strong_king, strong_rook, weak_king, .. } = ending;
    let squares = [pawn, strong_king, strong_rook, weak_king];
    match ending.lucena_flaw() {
        None => cx.valid(
            squares,
            why!(
                "The pawn on {pawn} has its king in front of it, and the rook on {strong_rook} cuts off \
                 the king on {weak_king}."
            ),
        ),
        Some(flaw) => cx.near_miss(squares, why!("It is rook and pawn against rook, but {flaw}.")),
    };
}

fn philidor_position(cx: &mut Context) {
    let Some(ending) = rook_and_pawn(cx, cx.enemy) else { return };
    let RookAndPawn { pawn, weak_king, weak_rook, .. } = ending;
    let squares = [weak_rook, weak_king, pawn];
    let holds =
        move || format!("The rook on {weak_rook} holds its third rank, which the pawn on {pawn} has not reached");
    match (ending.philidor_flaw(cx.position, 0), ending.philidor_flaw(cx.position, 1)) {
        (None, _) => cx.valid(squares, why!("{}, and the king on {weak_king} stands in front of the pawn.", holds())),
        (_, None) => {
            cx.unclear(squares, why!("{}, but the king on {weak_king} is next to the pawn's file, not on it.", holds()))
        }
        (_, Some(flaw)) => cx.near_miss(squares, why!("It is rook against rook and pawn, but {flaw}.")),
    };
}

fn wrong_bishop(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    let Some((bishop, pawn)) = endings::bishop_and_rook_pawn(cx.position, side) else {
        let pawns = cx.ours(Role::Pawn);
        if lone_piece(cx.position, side, Role::Bishop).is_none() || cx.position.pieces(enemy).any() {
            cx.absent(why!(|p| "The card needs one bishop against no piece, but {}.", armies(p)));
        } else if pawns.any() {
            cx.absent(why!("{side}'s pawns must all be on one edge file, but they are on {}.", list(pawns)));
        } else {
            cx.absent(why!("{side} has no pawn."));
        }
        return;
    };
    let (corner, king) = (promotion_square(side, pawn), cx.position.king(enemy));
    let squares = [bishop, pawn, corner, king];
    let misses = move || format!("The bishop on {bishop} can never cover the {} square {corner}", shade(corner));
    if endings::has_wrong_bishop(cx.position, side) {
        cx.valid(squares, why!("{}, where the pawn promotes, and the king on {king} holds that corner.", misses()));
    } else if corner.is_light() == bishop.is_light() {
        cx.near_miss(
            squares,
            why!("The bishop on {bishop} is the right one: it can cover {corner}, where the pawn promotes."),
        );
    } else {
        cx.near_miss(squares, why!("{}, but the king on {king} is not on or next to that square.", misses()));
    }
}
