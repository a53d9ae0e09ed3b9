//! Rooks and queens.

use crate::cards::words::{self, file, list, man, men, stands_between};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Role, Square, attacks};
use crate::facts::regions::{file_of, from_home, rank};
use crate::facts::{Shift, king, posts};

pub const DETECTORS: &[Entry] = detectors![
    rook_on_open_file,
    rook_on_half_open_file,
    rook_on_seventh,
    two_rooks_on_seventh,
    doubled_rooks,
    connected_rooks,
    boxed_in_rook,
    alekhines_gun,
    queen_bishop_battery,
    centralised_queen,
];

/// The side's men of one kind. Says so if there are none.
pub(super) fn having(cx: &mut Context, role: Role) -> Bitboard {
    let (side, found) = (cx.side, cx.ours(role));
    if found.is_empty() {
        cx.absent(why!("{side} has no {role}."));
    }
    found
}

/// The side's rooks if it has two or more. Says so if it has not.
fn two_rooks(cx: &mut Context) -> Option<Bitboard> {
    let (side, rooks) = (cx.side, cx.ours(Role::Rook));
    if !rooks.more_than_one() {
        cx.absent(why!("{side} does not have two rooks."));
    }
    rooks.more_than_one().then_some(rooks)
}

fn rook_on_open_file(cx: &mut Context) {
    let (rooks, pawns) = (having(cx, Role::Rook), cx.pawns());
    for rook in rooks & pawns.open_files() {
        cx.valid([rook], why!("The rook on {rook} stands on the {}, which has no pawn.", file(rook.file())));
    }
    for rook in cx.doubtful(rooks - pawns.open_files()) {
        let closing = pawns.all() & file_of(rook);
        cx.near_miss([rook], why!(|p| "The file of the rook on {rook} is not open: it has the {}.", men(p, closing)))
            .rank(-(closing.count() as i32));
    }
}

fn rook_on_half_open_file(cx: &mut Context) {
    let (side, enemy, rooks, pawns) = (cx.side, cx.enemy, having(cx, Role::Rook), cx.pawns());
    for rook in (rooks & pawns.half_open_files()) | cx.doubtful(rooks) {
        let (ours, theirs) = (pawns.ours & file_of(rook), pawns.theirs & file_of(rook));
        if ours.any() {
            cx.near_miss([rook], why!(|p| "The file of the rook on {rook} has {side}'s own {}.", men(p, ours)));
        } else if theirs.is_empty() {
            cx.near_miss([rook], why!("The file of the rook on {rook} has no pawn at all: it is open, not half-open."))
                .rank(1);
        } else {
            cx.valid(
                [rook].into_iter().chain(theirs),
                why!(|p| "The file of the rook on {rook} has {enemy}'s {} and no pawn of {side}'s.", men(p, theirs)),
            );
        }
    }
}

/// "a2 to h2": the seventh rank as a learner finds it on the board.
fn seventh(side: Color) -> String {
    format!("{} to {}", Square::A7.relative(side), Square::H7.relative(side))
}

fn rook_on_seventh(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    cx.absent(why!("{side} has no rook on its seventh rank, which runs from {}.", seventh(side)));
    let rooks = having(cx, Role::Rook);
    for rook in rooks & rank(side, 7) {
        cx.valid([rook], why!("The rook on {rook} stands on the rank where {enemy}'s pawns began."));
    }
    for rook in cx.asked(rooks - rank(side, 7)) {
        cx.near_miss([rook], why!("The rook is on {rook}, and {side}'s seventh rank runs from {}.", seventh(side)));
    }
}

fn two_rooks_on_seventh(cx: &mut Context) {
    let (side, enemy, Some(rooks)) = (cx.side, cx.enemy, two_rooks(cx)) else { return };
    let there = rooks & rank(side, 7);
    if there.more_than_one() {
        cx.valid(there, why!("The rooks on {} stand on the rank where {enemy}'s pawns began.", list(there)));
    } else if let Some(rook) = there.first() {
        cx.near_miss([rook], why!("Only the rook on {rook} is on the rank where {enemy}'s pawns began."));
    }
    cx.absent(why!("{side} has no rook on its seventh rank, which runs from {}.", seventh(side)));
}

/// The nearest of `among` ahead of `from` on its file.
fn next_ahead(cx: &Context, from: Square, among: Bitboard) -> Option<Square> {
    from_home(cx.side, among & Bitboard::of(from).ahead(cx.side)).next()
}

fn doubled_rooks(cx: &mut Context) {
    let (side, Some(rooks)) = (cx.side, two_rooks(cx)) else { return };
    for rear in rooks & rooks.behind(side) {
        let Some(front) = next_ahead(cx, rear, rooks) else { continue };
        if posts::doubled_rooks(cx.position, side).contains(rear) {
            cx.valid(
                [front, rear],
                why!("The rooks on {front} and {rear} share the {}, with nothing between.", file(rear.file())),
            );
        } else {
            cx.near_miss(
                [front, rear],
                why!(|p| "Between the rooks on {front} and {rear} {}.", stands_between(p, front, rear)),
            );
        }
    }
    cx.absent(why!("{side}'s rooks on {} are on different files.", list(rooks)));
}

fn connected_rooks(cx: &mut Context) {
    let (side, Some(rooks)) = (cx.side, two_rooks(cx)) else { return };
    let at_home = rooks & rank(side, 1);
    for (left, right) in at_home.iter().zip(at_home.iter().skip(1)) {
        if posts::connected_rooks(cx.position, side).contains(right) {
            cx.valid([left, right], why!("Nothing stands between the rooks on {left} and {right}."));
        } else {
            cx.near_miss(
                [left, right],
                why!(|p| "Between the rooks on {left} and {right} {}.", stands_between(p, left, right)),
            );
        }
    }
    cx.absent(why!("{side} does not have two rooks on the back rank."));
}

fn boxed_in_rook(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.side));
    cx.absent(why!("{side}'s king on {king} shuts no rook in a corner."));
    if king::home_squares(side, Role::King).contains(king) {
        cx.absent(why!("{side}'s king still stands on {king}, where it shuts no rook in."));
    }
    for rook in king::cornered_rooks(cx.position, side) {
        let cornered =
            move || format!("The king on {king} can no longer castle and keeps the rook on {rook} in the corner");
        match next_ahead(cx, rook, cx.ours(Role::Pawn)) {
            Some(pawn) if posts::boxed_in_rooks(cx.position, side).contains(rook) => {
                cx.valid([rook, king], why!("{}, behind the pawn on {pawn}.", cornered()))
            }
            Some(_) if king.file() == Square::D1.file() => {
                cx.unclear([rook, king], why!("{}, but it leaves the rook three files to move on.", cornered()))
            }
            Some(pawn) => {
                cx.unclear([rook, king], why!("{}, but it has room to come out behind the pawn on {pawn}.", cornered()))
            }
            None => cx.near_miss([rook, king], why!("{}, but no pawn of its own closes its file.", cornered())),
        };
    }
}

fn alekhines_gun(cx: &mut Context) {
    let (side, Some(rooks)) = (cx.side, two_rooks(cx)) else { return };
    cx.absent(why!("{side}'s queen and two rooks are not on one file."));
    for queen in having(cx, Role::Queen) {
        let barrel = rooks & file_of(queen);
        if !barrel.more_than_one() {
            continue;
        }
        let squares = [queen].into_iter().chain(from_home(side, barrel));
        let share = move || format!("The queen on {queen} and the rooks on {} share a file", list(barrel));
        if posts::gun_queens(cx.position, side).contains(queen) {
            cx.valid(squares, why!("{}, with the queen at the back and nothing between.", share()));
        } else if barrel.intersects(Bitboard::of(queen).behind(side)) {
            cx.near_miss(squares, why!("{}, but the queen is not at the back.", share()));
        } else {
            cx.near_miss(squares, why!("{}, but another man stands between them.", share()));
        }
    }
}

fn queen_bishop_battery(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    cx.absent(why!("{side}'s queen shares no diagonal with a bishop."));
    let bishops = having(cx, Role::Bishop);
    for queen in having(cx, Role::Queen) {
        for bishop in bishops & attacks::diagonals(queen) {
            let pair = move || format!("the queen on {queen} and the bishop on {bishop}");
            if posts::battery_bishops(position, side, queen).contains(bishop) {
                let aim = from_home(side, posts::battery_aim(position, side, [queen, bishop])).last();
                cx.valid(
                    [queen, bishop].into_iter().chain(aim),
                    why!("{} share a diagonal and aim at {}.", pair(), list(aim.into_iter().collect())),
                );
            } else if attacks::between(queen, bishop).intersects(position.occupied()) {
                cx.near_miss([queen, bishop], why!(|p| "Between {} {}.", pair(), stands_between(p, queen, bishop)));
            } else {
                cx.near_miss(
                    [queen, bishop],
                    why!("{} share a diagonal, but along it they reach no square of the enemy half.", pair()),
                )
                .rank(1);
            }
        }
    }
}

fn centralised_queen(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side}'s queen is not on d4, e4, d5 or e5."));
    let queens = having(cx, Role::Queen);
    for queen in queens & Bitboard::CENTRE {
        if cx.facts.stands_safely(queen) {
            cx.valid([queen], why!("The queen stands safely on {queen}, one of the four centre squares."));
        } else if let Some(taker) = words::cheapest(cx.position, cx.position.attackers(queen, cx.enemy)) {
            cx.near_miss(
                [queen, taker],
                why!(|p| "The queen on {queen} is in the centre, but the {} can take it.", man(p, taker)),
            )
            .rank(1);
        }
    }
    for queen in cx.asked(queens - Bitboard::CENTRE) {
        cx.near_miss([queen], why!("{side}'s queen is on {queen}, not on d4, e4, d5 or e5."));
    }
}
