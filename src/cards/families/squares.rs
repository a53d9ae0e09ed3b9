//! Files, diagonals, and strong and weak squares.

use super::heavy_pieces::having;
use crate::cards::words::{self, file, list, man, men, shade};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Position, Role, Square, attacks};
use crate::facts::regions::{LONG_DIAGONALS, file_of, from_home, rank, ranks};
use crate::facts::{Pawns, posts, shelter, squares};

pub const DETECTORS: &[Entry] = detectors![
    open_file,
    half_open_file,
    open_file_control,
    long_diagonal,
    hole,
    outpost,
    weak_colour_complex,
    weak_f_pawn,
];

fn open_file(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for foot in pawns.open_files() & rank(side, 1) {
        cx.valid(from_home(side, file_of(foot)), why!("No pawn stands on the {}.", file(foot.file())));
    }
    for square in cx.asked(!pawns.open_files()) {
        let closing = pawns.all() & file_of(square);
        cx.near_miss(file_of(square), why!(|p| "The {} has the {}.", file(square.file()), men(p, closing)));
    }
    cx.absent(why!("Every file has a pawn on it."));
}

fn half_open_file(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    for foot in pawns.half_open_files() & rank(side, 1) {
        let targets = pawns.theirs & file_of(foot);
        cx.valid(
            from_home(side, targets).chain(file_of(foot)),
            why!(|p| "The {} has {enemy}'s {} and no pawn of {side}'s.", file(foot.file()), men(p, targets)),
        );
    }
    for foot in cx.doubtful(pawns.open_files() & rank(side, 1)) {
        cx.near_miss(file_of(foot), why!("The {} has no pawn at all: it is open, not half-open.", file(foot.file())));
    }
    cx.absent(why!("{side} has a pawn on every file on which {enemy} has one."));
}

fn open_file_control(cx: &mut Context) {
    let (side, enemy, position, facts) = (cx.side, cx.enemy, cx.position, cx.facts);
    let holders = position.heavies(side) & cx.pawns().open_files();
    for foot in holders.whole_files() & rank(side, 1) {
        let (lane, name) = (file_of(foot), file(foot.file()));
        let Some(holder) = from_home(side, holders & lane).find(|&holder| facts.stands_safely(holder)) else {
            cx.near_miss(
                holders & lane,
                why!(|p| "The {name} is open, but {enemy} attacks the {} on it.", men(p, holders & lane)),
            );
            continue;
        };
        let squares = [holder].into_iter().chain(holders & lane).chain(lane);
        let rivals = position.heavies(enemy);
        let challenge = |rival| facts.safe_moves(rival, lane).iter().next().map(|to| (rival, to));
        if rivals.intersects(lane) {
            cx.near_miss(squares, why!(|p| "{enemy} contests the open {name} with the {}.", men(p, rivals & lane)));
        } else if let Some((rival, to)) = rivals.iter().find_map(challenge) {
            cx.near_miss(
                squares,
                why!(
                    |p| "The {} holds the open {name}, but the {} can contest it safely from {to}.",
                    man(p, holder),
                    man(p, rival)
                ),
            )
            .rank(1);
        } else if !posts::looking_across(position, side, holders).intersects(lane) {
            let screen = position.occupied() & Bitboard::of(holder).ahead(side) & ranks(side, 1, 4);
            cx.unclear(
                squares,
                why!(
                    |p| "{enemy} cannot contest the open {name}, but {side}'s way along it is blocked by the {}.",
                    men(p, screen - holders)
                ),
            );
        } else {
            cx.valid(
                squares,
                why!(
                    |p| "The {} holds the open {name}, and no enemy rook or queen can move safely onto it.",
                    man(p, holder)
                ),
            );
        }
    }
    cx.absent(why!("{side} has no rook or queen on an open file."));
}

fn long_diagonal(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    cx.absent(why!("{side} has no bishop on a diagonal from corner to corner."));
    for bishop in having(cx, Role::Bishop) & (LONG_DIAGONALS[0] | LONG_DIAGONALS[1]) {
        let centre = Bitboard::CENTRE & Bitboard::shade_of(bishop);
        if posts::long_diagonal_bishops(position, side).contains(bishop) {
            cx.valid(
                [bishop].into_iter().chain(centre),
                why!("The bishop on {bishop} sees {} along the long diagonal.", list(centre - bishop)),
            );
        } else if let Some(far) = centre.iter().max_by_key(|square| square.distance(bishop)) {
            cx.near_miss(
                [bishop],
                why!(
                    |p| "The bishop on {bishop} is on the long diagonal, but between it and {far} {}.",
                    words::stands_between(p, bishop, far)
                ),
            );
        }
    }
}

fn hole(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    if cx.facts.is_endgame() {
        return cx.absent(why!("This is an endgame, and holes count only before it."));
    }
    let (holes, attacked) = (squares::holes(position, side), cx.facts.attacks(enemy).by_minors());
    for square in (holes & attacked) | cx.doubtful(holes) {
        let never = move || format!("No pawn of {side}'s can ever guard {square}");
        if attacked.contains(square) {
            let users = move |p: &Position| men(p, p.attackers(square, enemy) & p.minors(enemy));
            cx.valid([square], why!(|p| "{}, and it is attacked by the {}.", never(), users(p)));
        } else {
            cx.near_miss([square], why!("{}, but no enemy knight or bishop attacks it.", never()));
        }
    }
    let region = squares::hole_region(position, side);
    let settled = (region & position.minors(enemy)) - cx.pawns().reach();
    for square in cx.doubtful(settled) {
        let name = if cx.pawns().enemy().outposts().contains(square) { "an outpost" } else { "a strong square" };
        let reason = why!(
            |p| "No pawn of {side}'s can ever guard {square}, but a hole is an empty square: with {enemy}'s {} on it, it is {name}.",
            words::piece(p, square)
        );
        cx.near_miss([square], reason).rank(1);
    }
    for square in cx.asked(region - holes - settled) {
        let guards = cx.pawns().enemy().challengers(square);
        if guards.any() {
            cx.near_miss([square], why!(|p| "The {} can guard {square}.", men(p, guards)));
        } else {
            cx.near_miss([square], why!(|p| "A hole is an empty square, but there is a {}.", man(p, square)));
        }
    }
    cx.absent(why!(
        "{side}'s pawns can still guard every empty square of {}, in the centre and before the king.",
        words::ranks(side, 3, 4)
    ));
}

fn outpost(cx: &mut Context) {
    let (side, position, outposts) = (cx.side, cx.position, cx.pawns().outposts());
    for square in outposts {
        let arrives = |&minor: &Square| squares::within_two_moves(position, side, minor).contains(square);
        let guards = cx.ours(Role::Pawn) & attacks::pawn(cx.enemy, square);
        let safe = move |p: &_| format!("{square} is guarded by the {} and safe from enemy pawns", men(p, guards));
        if position.minors(side).contains(square) {
            cx.valid(
                [square].into_iter().chain(guards),
                why!(|p| "{}, and a {} holds it.", safe(p), words::piece(p, square)),
            )
            .rank(1);
        } else if let Some(minor) = from_home(side, position.minors(side)).find(arrives) {
            cx.valid(
                [square, minor].into_iter().chain(guards),
                why!(|p| "{}, and the {} can be there within two moves.", safe(p), man(p, minor)),
            );
        } else {
            cx.near_miss(
                [square],
                why!(|p| "{}, but no knight or bishop of {side}'s can be there within two moves.", safe(p)),
            )
            .rank(2);
        }
    }
    for square in cx.asked(!outposts) {
        explain_no_outpost(cx, square);
    }
    cx.absent(why!(
        "No square on {} is both guarded by a pawn of {side}'s and safe from enemy pawns for good.",
        words::ranks(side, 4, 6)
    ));
}

pub(super) fn explain_no_outpost(cx: &mut Context, square: Square) {
    let (side, pawns) = (cx.side, cx.pawns());
    let challengers = pawns.challengers(square);
    if !Pawns::outpost_region(side).contains(square) {
        cx.near_miss(
            [square],
            why!("{square} is no outpost: {side}'s are on {} and files b to g.", words::ranks(side, 4, 6)),
        )
        .rank(-1);
    } else if pawns.all().contains(square) {
        cx.near_miss([square], why!("{square} is no outpost: a pawn stands on it."));
    } else if challengers.any() {
        cx.near_miss(
            [square],
            why!(|p| "{square} is no outpost: it is within reach of the enemy {}.", men(p, challengers)),
        )
        .rank(1);
    } else {
        cx.near_miss([square], why!("{square} is safe from enemy pawns, but no pawn of {side}'s guards it.")).rank(1);
    }
}

fn weak_colour_complex(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    for colour in [Bitboard::LIGHT, Bitboard::DARK] {
        let holes = shelter::colour_holes(position, side, colour);
        let Some(first) = holes.first() else { continue };
        let weak =
            move || format!("{side}'s pawns can never guard the {} squares {} by the king", shade(first), list(holes));
        if shelter::has_lost_colour(position, side, colour) && !shelter::may_be_attacked(position, side) {
            cx.unclear(
                holes,
                why!(
                    "{} and no bishop does, but in an endgame without an enemy queen the king guards them itself.",
                    weak()
                ),
            );
        } else if shelter::has_lost_colour(position, side, colour) {
            cx.valid(holes, why!("{}, and {side} has no bishop of that colour.", weak()));
        } else if let Some(bishop) = (cx.ours(Role::Bishop) & colour).first() {
            cx.near_miss(holes, why!("{}, but the bishop on {bishop} can.", weak()));
        } else {
            cx.near_miss(holes, why!("{}, but {enemy} has no queen or bishop to use them.", weak()));
        }
    }
    cx.absent(why!("The pawns by {side}'s king do not leave three holes of one colour."));
}

fn weak_f_pawn(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    let Some(pawn) = shelter::home_f_pawn(position, side).first() else {
        return cx.absent(why!("{side} has no pawn on {}.", Square::F2.relative(side)));
    };
    if !cx.explains() && !shelter::has_weak_f_pawn(position, side) {
        return;
    }
    let (attackers, defenders) = (position.attackers(pawn, cx.enemy), position.attackers(pawn, side));
    let attacked = move |p: &_| format!("The pawn on {pawn} is attacked by the {}", men(p, attackers));
    let (squares, others) = ([pawn].into_iter().chain(attackers), defenders - position.king(side));
    if shelter::has_weak_f_pawn(position, side) {
        cx.valid(squares, why!(|p| "{}, and only the king defends it.", attacked(p)));
    } else if attackers.is_empty() {
        cx.absent(why!("Nothing attacks the pawn on {pawn}."));
    } else if others.any() {
        cx.near_miss(squares, why!(|p| "{}, but it is defended by the {}.", attacked(p), men(p, others)));
    } else {
        cx.near_miss(squares, why!(|p| "{}, but the king does not defend it.", attacked(p)));
    }
}
