//! Passed pawns.

use crate::cards::words::{self, count, list, man, men};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Role, Square};
use crate::facts::regions::{file_of, promotion_square, rank, rank_of};
use crate::facts::shelter::MIDDLE_FILES;
use crate::facts::structures::OUTSIDE_FILES;
use crate::facts::{Shift, posts, race};

pub const DETECTORS: &[Entry] = detectors![
    passed_pawn,
    protected_passed_pawn,
    connected_passed_pawns,
    outside_passed_pawn,
    candidate_passed_pawn,
    blockaded_passed_pawn,
    unstoppable_pawn,
    pawn_on_seventh,
    rook_behind_passed_pawn,
];

/// The side's passed pawns. Says so if there are none, and why a pawn that was named is not one.
fn passers(cx: &mut Context) -> Bitboard {
    let (side, pawns) = (cx.side, cx.pawns());
    if pawns.ours.is_empty() {
        cx.absent(why!("{side} has no pawn."));
    } else {
        cx.absent(why!("{side} has no passed pawn: each has an enemy pawn ahead, on its file or the next."));
    }
    for pawn in cx.asked(pawns.ours - pawns.passed()) {
        let stoppers = pawns.sentries(pawn) | (pawns.all() & Bitboard::of(pawn).ahead(side));
        cx.near_miss([pawn], why!(|p| "The pawn on {pawn} is not passed: it has the {} ahead.", men(p, stoppers)));
    }
    pawns.passed()
}

fn passed_pawn(cx: &mut Context) {
    let side = cx.side;
    for pawn in passers(cx) {
        cx.valid([pawn], why!("No enemy pawn stands ahead of the pawn on {pawn}, on its file or the next."))
            .rank(rank_of(side, pawn).into());
    }
}

fn protected_passed_pawn(cx: &mut Context) {
    for pawn in passers(cx) {
        let guards = cx.ours(Role::Pawn) & Bitboard::of(pawn).pawn_attacks(cx.enemy);
        if guards.any() {
            cx.valid(
                [pawn].into_iter().chain(guards),
                why!(|p| "The pawn on {pawn} is passed, and defended by the {}.", men(p, guards)),
            );
        } else {
            cx.near_miss([pawn], why!("The pawn on {pawn} is passed, but no pawn defends it."));
        }
    }
}

fn connected_passed_pawns(cx: &mut Context) {
    let passed = passers(cx);
    let mut rest = cx.pawns().connected_passed();
    for pawn in cx.doubtful(passed - rest) {
        cx.near_miss([pawn], why!("The pawn on {pawn} is passed, but no passed pawn stands on a file next to it."));
    }
    while let Some(first) = rest.first() {
        let mut group = Bitboard::of(first);
        while (rest - group).intersects(group.whole_files().beside()) {
            group |= rest & group.whole_files().beside();
        }
        rest -= group;
        cx.valid(
            words::by_file(group),
            why!("The pawns on {} are passed, and stand on neighbouring files.", list(group)),
        );
    }
}

fn outside_passed_pawn(cx: &mut Context) {
    let (passed, pawns) = (passers(cx), cx.pawns());
    let outside = pawns.outside_passed();
    for pawn in outside | cx.doubtful(passed) {
        let main = pawns.main_group();
        let away = main.iter().map(|other| other.file().abs_diff(pawn.file())).min().unwrap_or(0);
        let far = move || format!("{} from the main group of pawns, on {}", count(away, "file"), list(main));
        if outside.contains(pawn) {
            cx.valid([pawn], why!("The passed pawn on {pawn} is {}.", far())).rank(away.into());
        } else if MIDDLE_FILES.contains(pawn) {
            cx.near_miss([pawn], why!("The pawn on {pawn} is passed, but it is in the centre, not on a wing."));
        } else if main.is_empty() {
            cx.near_miss(
                [pawn],
                why!(
                    "The pawn on {pawn} is passed, but there is no group of pawns of both sides for it \
                     to be outside of."
                ),
            );
        } else if away < OUTSIDE_FILES {
            cx.near_miss(
                [pawn],
                why!("The pawn on {pawn} is passed, but it is not three files away from the pawns on {}.", list(main)),
            );
        } else {
            cx.near_miss(
                [pawn],
                why!("The passed pawn on {pawn} is {}, but an enemy passed pawn is at least as far.", far()),
            );
        }
    }
}

fn candidate_passed_pawn(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    let candidates = pawns.candidates();
    for pawn in candidates | cx.doubtful(pawns.unopposed()) {
        let (helpers, sentries) = (pawns.helpers(pawn), pawns.sentries(pawn));
        let clear = move || format!("The pawn on {pawn} has no pawn ahead on its file");
        if candidates.contains(pawn) {
            cx.valid(
                [pawn].into_iter().chain(helpers),
                why!(|p| "{}, and the {} can help it past the {}.", clear(), men(p, helpers), men(p, sentries)),
            );
        } else if sentries.is_empty() {
            cx.near_miss([pawn], why!("The pawn on {pawn} is no longer a candidate: it is passed already."));
        } else {
            cx.near_miss(
                [pawn],
                why!(
                    |p| "{}, but it has {} against the {}.",
                    clear(),
                    count(helpers.count(), "helper"),
                    men(p, sentries)
                ),
            )
            .rank(1);
        }
    }
    cx.absent(why!("No pawn of {side}'s has a file free of pawns ahead of it."));
}

fn blockaded_passed_pawn(cx: &mut Context) {
    for pawn in passers(cx) {
        let Some(stop) = pawn.forward(cx.side) else { continue };
        if cx.position.by_color(cx.enemy).contains(stop) {
            cx.valid(
                [pawn, stop],
                why!(|p| "The enemy {} stands directly in front of the passed pawn on {pawn}.", man(p, stop)),
            );
        } else {
            cx.near_miss([pawn], why!("The pawn on {pawn} is passed, but no enemy piece stands on {stop}."));
        }
    }
}

fn unstoppable_pawn(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    let (passed, runners) = (passers(cx), race::unstoppable(position, side));
    let (king, pieces, turn) = (position.king(enemy), position.pieces(enemy), position.turn());
    for pawn in runners | cx.doubtful(passed) {
        let (goal, delay) = (promotion_square(side, pawn), race::delay(position, side, pawn));
        let moves = race::moves_to_promote(side, pawn) + delay;
        let race = move || format!("The pawn on {pawn} needs {} to reach {goal}", count(moves, "move"));
        if pieces.any() {
            cx.near_miss(
                [pawn],
                why!(|p| "The pawn on {pawn} is passed, but {enemy} still has the {}.", men(p, pieces)),
            );
        } else if !runners.contains(pawn) {
            cx.near_miss(
                [pawn, king],
                why!("{}, and with {turn} to move the king on {king} gets there in time.", race()),
            );
        } else if race::king_is_in_square(position, side, pawn, delay) {
            cx.valid([pawn, king], why!("{side}'s king guards every square that the pawn on {pawn} has yet to cross."));
        } else {
            cx.valid([pawn, king], why!("{}, and with {turn} to move the king on {king} is too late.", race()))
                .rank(-i32::from(moves));
        }
    }
}

fn pawn_on_seventh(cx: &mut Context) {
    let (side, ours) = (cx.side, cx.ours(Role::Pawn));
    for pawn in ours & rank(side, 7) {
        cx.valid(
            [pawn],
            why!("The pawn on {pawn} is one step from {}, where it promotes.", promotion_square(side, pawn)),
        );
    }
    for pawn in cx.doubtful(ours & rank(side, 6)) | cx.asked(ours - rank(side, 7)) {
        cx.near_miss(
            [pawn],
            why!("The pawn on {pawn} is {} from promotion.", count(8 - rank_of(side, pawn), "square")),
        );
    }
    cx.absent(why!("No pawn of {side}'s is one step from promotion."));
}

fn rook_behind_passed_pawn(cx: &mut Context) {
    let (side, rooks) = (cx.side, cx.ours(Role::Rook));
    cx.absent(why!("No rook of {side}'s is on the file of a passed pawn."));
    for owner in [side, cx.enemy] {
        for pawn in cx.facts.pawns(owner).passed() & rooks.whole_files() {
            let behind = posts::rooks_behind(cx.position, side, pawn, owner);
            for rook in behind {
                cx.valid(
                    [rook, pawn],
                    why!("The rook on {rook} stands behind {owner}'s passed pawn on {pawn}, with nothing between."),
                );
            }
            for rook in cx.doubtful((rooks & file_of(pawn)) - behind) {
                misplaced_rook(cx, rook, pawn, Bitboard::of(pawn).ahead(owner).contains(rook));
            }
        }
    }
}

fn misplaced_rook(cx: &mut Context, rook: Square, pawn: Square, in_front: bool) {
    if in_front {
        cx.near_miss([rook, pawn], why!("The rook on {rook} is in front of the passed pawn on {pawn}, not behind it."));
    } else {
        cx.near_miss(
            [rook, pawn],
            why!(
                |p| "Between the rook on {rook} and the passed pawn on {pawn} {}.",
                words::stands_between(p, rook, pawn)
            ),
        );
    }
}
