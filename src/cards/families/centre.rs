//! The centre, and room to move.

use super::openings::formation;
use crate::cards::words::{self, by_file, count, file, list, men};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Position, Square};
use crate::facts::material::LAST_OPENING_MOVE;
use crate::facts::regions::{file_of, from_home, ranks};
use crate::facts::shelter::MIDDLE_FILES;
use crate::facts::squares::CLEAR_CENTRE_LEAD;
use crate::facts::structures::{CLASSICAL_CENTRE, CLEAR_ROOM_LEAD};

pub const DETECTORS: &[Entry] =
    detectors![classical_centre, centre_control, open_centre, closed_centre, space_advantage, cramped_position];

/// A cramped side has at most this share of the enemy's safe moves, in hundredths.
const CRAMPED_SHARE: u32 = 60;
const NEARLY_CRAMPED_SHARE: u32 = 75;
/// It also has at least this many fewer.
const CRAMPED_GAP: u32 = 6;

fn classical_centre(cx: &mut Context) {
    formation(cx, &CLASSICAL_CENTRE);
}

fn centre_control(cx: &mut Context) {
    let (side, enemy) = (cx.side, cx.enemy);
    let [ours, theirs] = [side, enemy].map(|side| cx.facts.attacks(side).centre_points);
    let hold = move |p: &Position, side: Color, points: u32| {
        let there = (p.by_color(side) & Bitboard::CENTRE).count();
        format!("{side} stands on {} and attacks them {}", count(there, "square"), words::times(points - there))
    };
    let tally =
        move |p: &Position| format!("Of d4, e4, d5 and e5, {}; {}", hold(p, side, ours), hold(p, enemy, theirs));
    if ours >= theirs + CLEAR_CENTRE_LEAD {
        cx.valid(Bitboard::CENTRE, why!(|p| "{}.", tally(p)));
    } else if ours + 1 == theirs + CLEAR_CENTRE_LEAD {
        cx.unclear(Bitboard::CENTRE, why!(|p| "{}. That is a lead, but not quite a clear one.", tally(p)));
    } else if ours > theirs {
        cx.near_miss(Bitboard::CENTRE, why!(|p| "{}. That is only a small lead.", tally(p)));
    } else {
        cx.absent(why!("{side} does not occupy and attack d4, e4, d5 and e5 more than {enemy} does."));
    }
}

fn open_centre(cx: &mut Context) {
    let pawns = cx.pawns();
    let (central, middle) = (pawns.all() & Bitboard::CENTRE, pawns.all() & MIDDLE_FILES);
    if pawns.is_centre_open() {
        let open = if pawns.open_files().contains(Square::D4) { Square::D4 } else { Square::E4 };
        cx.valid(Bitboard::CENTRE, why!("No pawn stands on d4, e4, d5 or e5, and the {} is open.", file(open.file())));
    } else if central.any() {
        cx.absent(why!(|p| "The centre still has the {}.", men(p, central)));
    } else {
        cx.absent(why!("Neither the d-file nor the e-file is open: there are pawns on {}.", list(middle)));
    }
}

fn closed_centre(cx: &mut Context) {
    let pawns = cx.pawns();
    let locked = (pawns.rammed() | pawns.enemy().rammed()) & MIDDLE_FILES;
    if pawns.is_centre_closed() {
        cx.valid(by_file(locked), why!("The pawns on {} stand face to face on both centre files.", list(locked)));
    } else if locked.any() {
        let free = if locked.intersects(file_of(Square::D4)) { Square::E4 } else { Square::D4 };
        cx.near_miss(
            locked,
            why!("The pawns on {} block each other, but none do on the {}.", list(locked), file(free.file())),
        );
    }
    cx.absent(why!("No pawns stand face to face on the d- or e-file."));
}

fn space_advantage(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    let front = pawns.front_line();
    if !pawns.has_front() {
        return cx
            .absent(why!("{side} does not have a front of two well-placed pawns that have gone two squares or more."));
    }
    let (lead, rivals) = (pawns.room() - pawns.enemy().room(), pawns.enemy().front_line());
    let claim = move |how: &str| {
        let against = if rivals.any() { format!("{enemy}'s on {}", list(rivals)) } else { format!("{enemy}'s") };
        format!("{side}'s pawns on {} gain {how} ground than {against}", list(front))
    };
    if pawns.has_more_room() {
        cx.valid(by_file(front), why!("{}, which leaves {side}'s pieces more room.", claim("clearly more")));
    } else if lead == CLEAR_ROOM_LEAD - 1 {
        cx.unclear(front, why!("{}, but not clearly more.", claim("more")));
    } else if lead > 0 {
        cx.near_miss(front, why!("{}.", claim("only a little more")));
    } else {
        cx.absent(why!("{}.", claim("no more")));
    }
}

fn cramped_position(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    let pieces = position.pieces(side);
    let outside = pieces - ranks(side, 1, 3);
    if position.fullmoves() <= LAST_OPENING_MOVE {
        return cx.absent(why!("It is too early to speak of a cramped position before move 16."));
    } else if !pieces.more_than_one() {
        return cx.absent(why!("{side} does not have two pieces."));
    } else if outside.any() {
        return cx.absent(why!(|p| "{side} is not held on three ranks: see the {}.", men(p, outside)));
    }
    let surplus = cx.facts.surplus(side);
    let (has_less, is_pressed) =
        (surplus.pieces() < 0 || surplus.queens < 0, cx.pawns().enemy().room() > cx.pawns().room());
    if !cx.explains() && (has_less || !is_pressed) {
        return;
    }
    let [ours, theirs] = [side, enemy].map(|side| safe_move_count(cx, side));
    let within = |share| 100 * ours <= share * theirs && ours + CRAMPED_GAP <= theirs;
    let held = move || {
        format!("{side}'s pieces are all on three ranks, with {} against {enemy}'s {theirs}", count(ours, "safe move"))
    };
    let squares = from_home(side, pieces);
    if !within(NEARLY_CRAMPED_SHARE) {
        cx.near_miss(squares, why!("{}, which is not clearly fewer.", held()));
    } else if has_less {
        cx.unclear(squares, why!("{}, but that may be because {side} has less to move.", held()));
    } else if !is_pressed {
        cx.unclear(squares, why!("{}, but {enemy}'s pawns claim no more room than {side}'s.", held()));
    } else if within(CRAMPED_SHARE) {
        cx.valid(squares, why!("{}.", held()));
    } else {
        cx.unclear(squares, why!("{}: fewer, but not quite few enough.", held()));
    }
}

fn safe_move_count(cx: &Context, side: Color) -> u32 {
    let pieces = cx.position.pieces(side);
    pieces.iter().map(|piece| cx.facts.safe_moves(piece, Bitboard::ALL).count()).sum()
}
