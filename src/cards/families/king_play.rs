//! What the king does in the endgame.

mod manoeuvres;
mod solver;

use self::manoeuvres::{shouldering, triangulation};
use crate::cards::{Context, Entry, words};
use crate::chess::{Bitboard, Color, Role, Square, attacks};
use crate::facts::regions::{EDGE_FILES, promotion_square, rank_of, ranks};
use crate::facts::{material, race};

pub const DETECTORS: &[Entry] =
    detectors![opposition, distant_opposition, key_square, square_of_the_pawn, active_king, shouldering, triangulation];

/// By how many steps an active king is nearer the centre than the other.
const ACTIVE_LEAD: u8 = 2;

fn requires_pawn_endgame(cx: &mut Context) -> bool {
    let is_pawn_endgame = material::is_pawn_endgame(cx.position);
    if !is_pawn_endgame {
        cx.absent(why!("This is not a pawn endgame, which has only kings and at least one pawn."));
    }
    is_pawn_endgame
}

fn opposition(cx: &mut Context) {
    report_opposition(cx, "with one square between them on a file or rank", |gap, is_straight| is_straight && gap == 1);
}

fn distant_opposition(cx: &mut Context) {
    let wanted = "with three or five squares between them, or one on a diagonal";
    report_opposition(cx, wanted, |gap, is_straight| gap % 2 == 1 && (gap > 1 || !is_straight));
}

fn report_opposition(cx: &mut Context, wanted: &'static str, fits: fn(gap: u32, is_straight: bool) -> bool) {
    if !requires_pawn_endgame(cx) {
        return;
    }
    let (side, enemy) = (cx.side, cx.enemy);
    let kings @ [own, other] = [side, enemy].map(|color| cx.position.king(color));
    let gap = attacks::between(own, other).count();
    if !fits(gap, attacks::orthogonals(own).contains(other)) {
        return cx.absent(why!("The kings do not face each other {wanted}."));
    }
    let facing =
        move || format!("The kings on {own} and {other} face each other across {}", words::count(gap, "square"));
    if cx.position.turn() == enemy {
        cx.valid(kings, why!("{}, and {enemy} is to move.", facing()));
    } else {
        cx.near_miss(kings, why!("{}, but {side} is to move, so the opposition is {enemy}'s.", facing()));
    }
}

/// The squares from which a king escorts its passed pawn home against a lone king.
fn key_squares(side: Color, pawn: Square) -> Bitboard {
    let file = Bitboard::file(pawn.file());
    if EDGE_FILES.contains(pawn) {
        return file.beside() & ranks(side, 7, 8);
    }
    let (first, last) = match rank_of(side, pawn) {
        rank @ ..=4 => (rank + 2, rank + 2),
        5 => (6, 7),
        _ => (7, 8),
    };
    ((file | file.beside()) & ranks(side, first, last)) - pawn
}

fn key_square(cx: &mut Context) {
    if !requires_pawn_endgame(cx) {
        return;
    }
    let (side, king) = (cx.side, cx.position.king(cx.side));
    cx.absent(why!("{side} has no passed pawn."));
    for pawn in cx.pawns().passed() {
        let keys = key_squares(side, pawn);
        let listed = move || format!("The key squares of the pawn on {pawn} are {}", words::list(keys));
        if !keys.contains(king) {
            cx.near_miss([king, pawn], why!("{}, but the king stands on {king}.", listed()));
        } else if let Some(square) = race::falls_on(cx.position, side, pawn) {
            let taker = cx.position.king(cx.enemy);
            let reason = why!("The king stands on {king}, but the king on {taker} can take the pawn on {square}.");
            cx.near_miss([king, pawn], reason).rank(1);
        } else {
            cx.valid([king, pawn], why!("{}, and the king stands on {king}.", listed()));
        }
    }
}

fn square_of_the_pawn(cx: &mut Context) {
    if !requires_pawn_endgame(cx) {
        return;
    }
    let (enemy, king, mover) = (cx.enemy, cx.position.king(cx.side), cx.position.turn());
    cx.absent(why!("{enemy} has no passed pawn."));
    for pawn in cx.pawns().enemy().passed() {
        let goal = promotion_square(enemy, pawn);
        let tally = move || {
            let run = words::count(race::moves_to_promote(enemy, pawn), "move");
            let walk = match king.distance(goal) {
                0 => "is there already".to_owned(),
                steps => format!("needs {}", words::count(steps, "step")),
            };
            format!(
                "The pawn on {pawn} needs {run} to reach {goal}, the king on {king} {walk}, and {mover} moves first"
            )
        };
        if race::king_is_in_square(cx.position, enemy, pawn, 0) {
            cx.valid([king, pawn], why!("{}, so the king is in time.", tally()));
        } else {
            cx.near_miss([king, pawn], why!("{}, so the king is too late.", tally()));
        }
    }
}

fn steps_to_centre(king: Square) -> u8 {
    Bitboard::CENTRE.iter().map(|square| square.distance(king)).min().unwrap_or(0)
}

fn active_king(cx: &mut Context) {
    if !cx.facts.is_endgame() {
        return cx.absent(why!("This is not an endgame: a side has more than 13 points of pieces."));
    }
    let (side, pawns) = (cx.side, cx.position.by_role(Role::Pawn));
    let kings @ [own, other] = [side, cx.enemy].map(|color| cx.position.king(color));
    let [near, far] = kings.map(steps_to_centre);
    if near >= far {
        return cx.absent(why!("The {side} king on {own} is no nearer the centre than the king on {other}."));
    }
    let [ours, theirs] = kings.map(|king| pawns.iter().map(|pawn| u32::from(pawn.distance(king))).sum::<u32>());
    let lead = move || {
        format!("The king on {own} is {} nearer the centre than the king on {other}", words::count(far - near, "step"))
    };
    match (far - near >= ACTIVE_LEAD, ours < theirs) {
        (true, _) if pawns.is_empty() => cx.valid(kings, why!("{}.", lead())),
        (true, true) => cx.valid(kings, why!("{}, and nearer the pawns as well.", lead())),
        (true, false) => cx.unclear(kings, why!("{}, but no nearer the pawns.", lead())),
        (false, true) => cx.unclear(kings, why!("{} and nearer the pawns, but one step is little.", lead())),
        (false, false) => cx.near_miss(kings, why!("{}, which is little, and no nearer the pawns.", lead())),
    };
}
