//! Who stands better: material, and the few other things that decide games by themselves.

use super::kpk;
use crate::cards::proof::{PAWN, Scale, Value};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// What a piece is worth in play beyond its 3, 5 or 9 pawns, as a share in a hundred.
const PIECE_PREMIUM: Value = 35;
/// What one move may change besides material.
const POSITIONAL_SWING: Value = 150;
/// More than all else besides material comes to before the endgame.
const LOPSIDED: Value = 400;
const MOBILITY: Value = 3;
/// A passed pawn by its rank, before the endgame. It counts twice as much in one.
const PASSED: [Value; 8] = [0, 3, 5, 10, 22, 42, 70, 0];
/// A pawn that no one can stop, less a little for each step to go.
const RUNAWAY: Value = 650;
const RUNAWAY_STEP: Value = 20;
/// An ending that is known to be won, on top of its material.
const KNOWN_WIN: Value = 400;
/// Kings come out when the enemy has at most this many points of pieces.
const ENDGAME_POINTS: i32 = 8;
const KING_CENTRE: Value = 6;
const KING_TO_PAWN: Value = 8;
const KING_TO_PASSER: Value = 2;
/// Everything counts this many times when no piece is left, as a small edge then wins.
const PAWN_ENDING_WEIGHT: Value = 2;
/// A lead smaller than this does not win without pawns.
const PAWNLESS_WIN: i32 = 4;
const DRAWISH: Value = 8;
const KING_ATTACK: Value = 6;
const KING_EXPOSURE: Value = 15;
const MOST_DANGER: Value = 350;

/// The outlook by the pieces alone, if nothing else could bring it between `low` and `high`.
pub fn if_lopsided(position: &Position, material: Value, (low, high): (Value, Value)) -> Option<Value> {
    let (ours, theirs) = (position.piece_material(position.turn()), position.piece_material(!position.turn()));
    let rough = material + (ours - theirs) * PIECE_PREMIUM;
    let is_far = rough + LOPSIDED < low || rough - LOPSIDED > high;
    (is_far && ours.min(theirs) > ENDGAME_POINTS).then_some(rough)
}

/// The outlook for the side to move, whose material balance is given.
pub fn evaluate(position: &Position, material: Value) -> Value {
    let (us, them) = (position.turn(), !position.turn());
    let pawns = position.by_role(Role::Pawn);
    let no_pieces = (position.pieces(us) | position.pieces(them)).is_empty();
    if let (true, Some(pawn)) = (no_pieces, pawns.single()) {
        return lone_pawn(position, pawn);
    }
    let premium = (position.piece_material(us) - position.piece_material(them)) * PIECE_PREMIUM;
    let weight = if no_pieces { PAWN_ENDING_WEIGHT } else { 1 };
    let value = (material + premium + assets(position, us) - assets(position, them)) * weight + race(position);
    let leader = if value > 0 { us } else { them };
    if cannot_win(position, leader) {
        value / DRAWISH * Value::from(position.has_mating_material(leader))
    } else if position.by_color(!leader).single().is_some() {
        value + value.signum() * KNOWN_WIN
    } else {
        value
    }
}

/// The most that a move which takes `gain` usually adds to the outlook.
pub const fn most_from(gain: Value) -> Value {
    gain + gain * PIECE_PREMIUM / PAWN + POSITIONAL_SWING
}

/// Whether a capture may change the outlook by much more than its material.
pub fn may_swing(position: &Position, scale: Scale) -> bool {
    scale == Scale::Outlook && !position.pieces(!position.turn()).more_than_one()
}

fn lone_pawn(position: &Position, pawn: Square) -> Value {
    let owner = if position.pawns(Color::White).any() { Color::White } else { Color::Black };
    let has_move = owner == position.turn();
    let [pawn, king, enemy_king] = [pawn, position.king(owner), position.king(!owner)].map(|at| at.relative(owner));
    if !kpk::is_won(pawn, king, enemy_king, has_move) {
        return 0;
    }
    let value = PAWN + KNOWN_WIN + Value::from(pawn.rank()) * RUNAWAY_STEP;
    if has_move { value } else { -value }
}

fn passers(position: &Position, side: Color) -> Bitboard {
    let barred = position.pawns(!side).ahead(!side);
    position.pawns(side) - barred - barred.beside() - position.pawns(side).ahead(!side)
}

fn assets(position: &Position, side: Color) -> Value {
    let (king, enemy_king) = (position.king(side), position.king(!side));
    let is_endgame = position.piece_material(!side) <= ENDGAME_POINTS;
    let mut value = 0;
    for pawn in passers(position, side) {
        let rank = pawn.relative_rank(side);
        let stop = pawn.forward(side).unwrap_or(pawn);
        let mut worth = PASSED[usize::from(rank)];
        if is_endgame {
            let escort = 2 * Value::from(enemy_king.distance(stop)) - Value::from(king.distance(stop));
            worth = 2 * worth + escort * Value::from(rank) * KING_TO_PASSER / 2;
        }
        value += if position.by_color(!side).contains(stop) { worth / 2 } else { worth };
    }
    if is_endgame {
        let targets = position.pawns(!side) - attacks::pawns(!side, position.pawns(!side));
        let nearest = targets.iter().map(|pawn| king.distance(pawn)).min().unwrap_or(0);
        value -= Value::from(nearest) * KING_TO_PAWN + from_centre(king) * KING_CENTRE;
    }
    value + activity(position, side)
}

fn from_centre(square: Square) -> Value {
    let off = |line: u8| Value::from(line.max(7 - line) - 4);
    off(square.file()) + off(square.rank())
}

/// The room that `side`'s pieces have, and what they threaten around the enemy king together with their queen.
fn activity(position: &Position, side: Color) -> Value {
    let king = position.king(!side);
    let ring = attacks::king(king);
    let open = !(position.by_color(side) | attacks::pawns(!side, position.pawns(!side)));
    let (mut room, mut attackers, mut hits) = (0, 0, 0);
    for from in position.pieces(side) {
        let reach = position.attacks_from(from);
        room += (reach & open).count() as Value * MOBILITY;
        if reach.intersects(ring) {
            attackers += 1;
            hits += (reach & ring).count() as Value;
        }
    }
    if position.men(side, Role::Queen).is_empty() {
        return room;
    }
    let shield = ((ring | ring.forward(!side)) & position.pawns(!side)).count().min(3) as Value;
    let exposure = 3 - shield + Value::from(king.relative_rank(!side).min(3));
    room + (attackers * (hits + 2 * exposure) * KING_ATTACK + exposure * KING_EXPOSURE).min(MOST_DANGER)
}

/// The steps that `side`'s fastest pawn needs, if the enemy has only a king to stop it with and cannot.
fn runaway(position: &Position, side: Color) -> Option<u8> {
    if position.pieces(!side).any() {
        return None;
    }
    let runners = passers(position, side).iter().filter_map(|pawn| {
        let path = Bitboard::of(pawn).ahead(side);
        let goal = Square::at(pawn.file(), 7).relative(side);
        let steps = 7 - pawn.relative_rank(side).max(2) + (path & position.by_color(side)).count() as u8;
        let head_start = u8::from(position.turn() != side);
        let is_escorted = attacks::king(position.king(side)).contains_all(path | pawn);
        (is_escorted || position.king(!side).distance(goal) > steps + head_start).then_some(steps)
    });
    runners.min()
}

/// The worth to the side to move of the pawn that queens well before any other.
fn race(position: &Position) -> Value {
    let worth = |steps: u8| RUNAWAY - Value::from(steps) * RUNAWAY_STEP;
    let (us, them) = (position.turn(), !position.turn());
    let nearest = |side: Color| passers(position, side).iter().map(|pawn| 7 - pawn.relative_rank(side)).min();
    match (runaway(position, us), runaway(position, them)) {
        (Some(ours), theirs) if theirs.or(nearest(them)).is_none_or(|theirs| ours < theirs) => worth(ours),
        (ours, Some(theirs)) if ours.or(nearest(us)).is_none_or(|ours| theirs + 1 < ours) => -worth(theirs),
        _ => 0,
    }
}

fn cannot_win(position: &Position, side: Color) -> bool {
    let (pawns, pieces) = (position.pawns(side), position.pieces(side));
    if pawns.is_empty() {
        let only_knights = pieces == position.men(side, Role::Knight) && pieces.count() <= 2;
        return only_knights || position.piece_material(side) - position.piece_material(!side) < PAWNLESS_WIN;
    }
    // Rook pawns cannot drive a king from a corner that no piece covers.
    [Square::A8, Square::H8].map(|corner| corner.relative(side)).into_iter().any(|corner| {
        Bitboard::file(corner.file()).contains_all(pawns)
            && (position.men(side, Role::Bishop) - Bitboard::shade_of(corner)) == pieces
            && position.king(!side).distance(corner) <= 1
    })
}
