//! Pawns that march on a wing.

use crate::cards::Context;
use crate::cards::words::{self, list};
use crate::chess::{Bitboard, Square};
use crate::facts::advances::{self, Minority};
use crate::facts::regions::{WINGS, from_home};
use crate::facts::{Shift, king};

pub(super) fn minority_attack(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    cx.absent(why!("{side} has two pawns against three on neither wing."));
    for (wing, files) in WINGS.into_iter().enumerate() {
        let Some(minority) = Minority::on(pawns, wing) else { continue };
        let few = pawns.ours & files;
        cx.absent(why!("{side}'s pawns on {} face three, but have not set out against a half-open file.", list(few)));
        for pawn in minority.marching() {
            judge_minority(cx, minority, pawn, files);
        }
    }
}

fn judge_minority(cx: &mut Context, minority: Minority, pawn: Square, files: Bitboard) {
    let (side, pawns, king) = (cx.side, cx.pawns(), cx.position.king(cx.side));
    let (few, many, lever) = (pawns.ours & files, pawns.theirs & files, minority.lever(pawn.into()));
    let target = minority.targets() & if lever.any() { lever.pawn_attacks(side) } else { Bitboard::ALL };
    let squares = std::iter::once(pawn).chain(target).chain(few).chain(many);
    let facing = move || format!("{side}'s pawns on {} face three on the {}", list(few), words::wing(pawn));
    if minority.bares_king(cx.position) {
        cx.near_miss(squares, why!("{}, but that is where {side}'s own king stands, on {king}.", facing()));
    } else if minority.is_mid_exchange(cx.position) {
        cx.near_miss(squares, why!("{}, but a pawn is about to be taken back there.", facing()));
    } else if let Some(lever) = from_home(side, lever).next() {
        let plan = move || {
            if lever == pawn { format!("the pawn on {pawn} attacks") } else { format!("{pawn}-{lever} would attack") }
        };
        cx.valid(squares, why!("{}, and {} {}, to leave a weak pawn behind.", facing(), plan(), list(target)));
    } else if pawns.rammed().contains(pawn) {
        cx.unclear(squares, why!("{}, but the one on {pawn} is blocked.", facing()));
    } else {
        cx.unclear(squares, why!("{}, but the one on {pawn} is far from a lever against {}.", facing(), list(target)));
    }
}

pub(super) fn pawn_storm(cx: &mut Context) {
    let (side, enemy, king) = (cx.side, cx.enemy, cx.position.king(cx.enemy));
    if cx.facts.is_endgame() {
        return cx.absent(why!("This is an endgame, with too few pieces left to storm a king."));
    }
    if !king::is_castled(cx.position, enemy) {
        return cx.absent(why!("{enemy}'s king on {king} is not castled."));
    }
    let (advanced, storm) = (advances::facing_the_king(cx.position, side), advances::storming(cx.position, side));
    if storm.more_than_one() {
        cx.valid(storm, why!("The pawns on {} are marching on the wing of the king on {king}.", list(storm)));
    } else if advanced.more_than_one() {
        let stuck = advanced - storm;
        cx.near_miss(
            advanced,
            why!("The pawns on {} have advanced, but enemy pawns block the way from {}.", list(advanced), list(stuck)),
        );
    } else if let Some(pawn) = advanced.first() {
        cx.near_miss([pawn], why!("Only the pawn on {pawn} is marching on the king's wing, and a storm takes two."));
    } else {
        cx.absent(why!("No pawn of {side}'s has gone two squares on the wing of the king on {king}."));
    }
}
