//! The pawn structure.

use crate::cards::words::{self, by_number, count, file, list, man, men};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Color, Role, Square};
use crate::facts::regions::{self, HALVES, file_of, from_home, rank, rank_of};
use crate::facts::{Shift, exchange};

pub const DETECTORS: &[Entry] = detectors![
    doubled_pawns,
    tripled_pawns,
    isolated_pawn,
    isolated_queen_pawn,
    backward_pawn,
    hanging_pawns,
    pawn_chain,
    pawn_phalanx,
    pawn_islands,
    pawn_majority,
    crippled_majority,
    blocked_pawns,
    pawn_tension,
    overextended_pawn,
];

fn doubled_pawns(cx: &mut Context) {
    stacked_pawns(cx, cx.pawns().doubled());
    cx.lacks("No file has two of {side}'s pawns.");
}

fn tripled_pawns(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    stacked_pawns(cx, pawns.tripled());
    for rear in cx.doubtful(pawns.doubled() - pawns.tripled().whole_files()) {
        let pair = pawns.ours & file_of(rear);
        cx.near_miss(from_home(side, pair), why!("{side} has only two pawns on the {}.", file(rear.file())));
    }
    cx.absent(why!("No file has three of {side}'s pawns."));
}

/// One claim for each file that has one of the `rear` pawns.
fn stacked_pawns(cx: &mut Context, rear: Bitboard) {
    let (side, ours) = (cx.side, cx.ours(Role::Pawn));
    for last in rear - rear.ahead(side) {
        let stack = ours & file_of(last);
        cx.valid(from_home(side, stack), why!("{side}'s pawns on {} share the {}.", list(stack), file(last.file())));
    }
    for pawn in cx.asked(ours - cx.pawns().doubled().whole_files()) {
        cx.near_miss([pawn], why!("The pawn on {pawn} is {side}'s only pawn on the {}.", file(pawn.file())));
    }
}

fn isolated_pawn(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for pawn in pawns.isolated() {
        cx.valid([pawn], why!("{side} has no pawn on a file next to the pawn on {pawn}."));
    }
    for pawn in cx.asked(pawns.ours - pawns.isolated()) {
        has_neighbours(cx, pawn);
    }
    absent_unless_pawnless(cx, "has a friendly pawn on a file next to it");
}

fn has_neighbours(cx: &mut Context, pawn: Square) {
    let (side, neighbours) = (cx.side, cx.ours(Role::Pawn) & file_of(pawn).beside());
    cx.near_miss(
        [pawn],
        why!(|p| "The pawn on {pawn} is not isolated: {side} has the {} on a file next to it.", men(p, neighbours)),
    );
}

/// Says what every pawn of the side does, unless it has none.
fn absent_unless_pawnless(cx: &mut Context, every_pawn: &'static str) {
    let side = cx.side;
    if cx.ours(Role::Pawn).is_empty() {
        cx.absent(why!("{side} has no pawn."));
    } else {
        cx.absent(why!("Each of {side}'s pawns {every_pawn}."));
    }
}

fn isolated_queen_pawn(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    for pawn in pawns.isolani() {
        cx.valid([pawn], why!("{side} has no c- or e-pawn beside the pawn on {pawn}, and {enemy} has no d-pawn."));
    }
    for pawn in cx.doubtful((pawns.ours & file_of(Square::D1)) - pawns.isolani()) {
        if !pawns.isolated().contains(pawn) {
            has_neighbours(cx, pawn);
        } else if let Some(opposite) = (pawns.theirs & file_of(pawn)).first() {
            cx.near_miss(
                [pawn, opposite],
                why!("The pawn on {pawn} is isolated, but {enemy}'s pawn on {opposite} shares its file."),
            )
            .rank(1);
        } else {
            cx.near_miss([pawn], why!("The pawn on {pawn} is isolated, but it does not stand on d4 or d5.")).rank(1);
        }
    }
    cx.absent(why!("{side} has no d-pawn."));
}

fn backward_pawn(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for pawn in pawns.stragglers() {
        judge_straggler(cx, pawn);
    }
    for pawn in cx.asked(pawns.ours - pawns.stragglers()) {
        let helpers = pawns.helpers(pawn);
        if helpers.is_empty() {
            cx.near_miss([pawn], why!("The pawn on {pawn} has no neighbour at all: it is isolated, not backward."));
        } else {
            let is = by_number(helpers, "is", "are");
            cx.near_miss(
                [pawn],
                why!(|p| "The pawn on {pawn} is not left behind: the {} {is} no further advanced.", men(p, helpers)),
            );
        }
    }
    cx.absent(why!("No pawn of {side}'s has been left behind by its neighbours."));
}

fn judge_straggler(cx: &mut Context, pawn: Square) {
    let (side, pawns, position) = (cx.side, cx.pawns(), cx.position);
    let Some(stop) = pawn.forward(side) else { return };
    let behind = move || format!("The pawn on {pawn} is behind its neighbours");
    if pawns.theirs.contains(stop) {
        cx.unclear([pawn], why!("{}, but the enemy pawn on {stop} both blocks it and shields it.", behind()));
    } else if pawns.held_back().contains(pawn) {
        let takers = pawns.theirs & Bitboard::of(stop).pawn_attacks(side);
        let on_open_file = pawns.unopposed().contains(pawn);
        cx.valid([pawn], why!(|p| "{}, and on {stop} the {} would take it.", behind(), men(p, takers)))
            .rank(1 + i32::from(on_open_file));
    } else if position.by_color(cx.enemy).contains(stop) {
        cx.valid([pawn], why!(|p| "{}, and the enemy {} keeps it there.", behind(), man(p, stop)));
    } else if position.by_color(side).contains(stop) {
        cx.near_miss([pawn], why!(|p| "{}, but only its own {} is in its way.", behind(), man(p, stop)));
    } else if let Some(to) = safe_advance(cx, pawn, stop) {
        cx.near_miss([pawn], why!("{}, but it can advance safely to {to}.", behind()));
    } else {
        cx.valid([pawn], why!("{}, and on {stop} it would have too few defenders.", behind()));
    }
}

/// A square to which the pawn can step, over the empty `stop`, and not be lost or taken by a pawn.
fn safe_advance(cx: &Context, pawn: Square, stop: Square) -> Option<Square> {
    let free = rank(cx.side, 4) - cx.position.occupied() - cx.pawns().enemy().attacks();
    let double_step = Bitboard::of(stop).forward(cx.side) & free;
    [stop].into_iter().chain(double_step).find(|&to| !exchange::loses(cx.position, pawn, to))
}

fn hanging_pawns(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    let abreast = pawns.ours & pawns.ours.west() & rank(side, 4) & const { regions::files("cde") };
    for left in pawns.hanging() | cx.doubtful(abreast) {
        let pair = Bitboard::of(left) | Bitboard::of(left).east();
        let neighbours = pawns.ours & (pair.beside() - pair).whole_files();
        let opposite = pawns.theirs & pair.whole_files();
        let they = move || format!("The pawns on {} stand side by side", list(pair));
        if pawns.hanging().contains(left) {
            cx.valid(pair, why!("{}, with no friendly pawn beside their files and no enemy pawn on them.", they()));
        } else if neighbours.any() {
            cx.near_miss(
                pair,
                why!(|p| "{}, but {side} also has the {} next to their files.", they(), men(p, neighbours)),
            );
        } else {
            cx.near_miss(pair, why!(|p| "{}, but {enemy} has the {} on their files.", they(), men(p, opposite)));
        }
    }
    cx.absent(why!("{side} has no two pawns side by side on the fourth rank, on files c to f."));
}

fn pawn_chain(cx: &mut Context) {
    const LENGTH: u32 = 3;
    let (side, pawns) = (cx.side, cx.pawns());
    cx.absent(why!("No pawn of {side}'s defends another."));
    if pawns.chain_heads().is_empty() && !cx.explains() {
        return;
    }
    for sideways in [Bitboard::east, Bitboard::west] {
        let next = |links: Bitboard| sideways(links.forward(side)) & pawns.ours;
        for base in pawns.ours - next(pawns.ours) {
            let chain = grown(base, next);
            if chain.count() >= LENGTH {
                cx.valid(
                    from_home(side, chain),
                    why!("{side}'s pawns on {} stand on one diagonal, each defending the next.", list(chain)),
                )
                .rank(chain.count() as i32);
            } else if chain.more_than_one() {
                cx.near_miss(
                    from_home(side, chain),
                    why!("The pawns on {} are only two, and a chain needs three.", list(chain)),
                );
            }
        }
    }
}

/// All that `next` leads to from `first`.
fn grown(first: Square, next: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let (mut all, mut last) = (Bitboard::EMPTY, Bitboard::of(first));
    while last.any() {
        all |= last;
        last = next(last);
    }
    all
}

fn pawn_phalanx(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    let abreast = pawns.phalanx() | cx.doubtful(pawns.ours & pawns.ours.beside() & rank(side, 3));
    for left in abreast - abreast.east() {
        let row = grown(left, |last| last.east() & pawns.ours);
        if pawns.phalanx().contains(left) {
            cx.valid(row, why!("{side}'s pawns on {} stand side by side.", list(row)));
        } else {
            cx.near_miss(row, why!("The pawns on {} stand side by side, but only on {side}'s third rank.", list(row)));
        }
    }
    cx.absent(why!("{side} has no two pawns side by side on the fourth rank or beyond."));
}

fn pawn_islands(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    let (ours, theirs) = (pawns.islands(), pawns.enemy().islands());
    let tally = move || format!("{side} has {}", count(ours, "pawn island"));
    if pawns.has_more_islands() {
        cx.valid(pawns.ours, why!("{}, and {enemy} has {}.", tally(), count(theirs, "island")));
    } else if ours > theirs {
        cx.absent(why!("{}, and the card needs three.", tally()));
    } else {
        cx.absent(why!("{}, no more than {enemy}.", tally()));
    }
}

fn pawn_majority(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    for half in pawns.majorities() {
        let (ours, theirs) = (pawns.ours & half, (pawns.theirs & half).count());
        cx.valid(
            ours,
            why!(
                "On the {} {side} has {} and {enemy} has {}.",
                half_name(half),
                count(ours.count(), "pawn"),
                count(theirs, "pawn")
            ),
        );
    }
    no_majority(cx);
}

fn half_name(half: Bitboard) -> &'static str {
    half.first().map_or("", words::wing)
}

fn no_majority(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    let tally = move |half: Bitboard| {
        format!("{} against {} on the {}", (pawns.ours & half).count(), (pawns.theirs & half).count(), half_name(half))
    };
    cx.absent(why!("{side} has no pawn majority: {}, and {}.", tally(HALVES[0]), tally(HALVES[1])));
}

fn crippled_majority(cx: &mut Context) {
    let (side, enemy, pawns) = (cx.side, cx.enemy, cx.pawns());
    if pawns.doubled().is_empty() && !cx.explains() {
        return;
    }
    for half in pawns.majorities() {
        let (ours, wing) = (pawns.ours & half, half_name(half));
        let Some(rear) = from_home(side, pawns.doubled() & half).next() else {
            cx.near_miss(ours, why!("{side} has a majority on the {wing}, but none of its pawns is doubled."));
            continue;
        };
        let (stack, theirs) = (ours & file_of(rear), (pawns.theirs & half).count());
        let squares = from_home(side, stack).chain(ours);
        if pawns.is_crippled(half) {
            cx.valid(
                squares,
                why!(
                    "{side} has more pawns on the {wing}, but those on {} are doubled, so they fill no more files than \
                     {enemy}'s {}.",
                    list(stack),
                    count(theirs, "pawn")
                ),
            );
        } else {
            cx.near_miss(
                squares,
                why!(
                    "The pawns on {} are doubled, but {side}'s majority on the {wing} does not rest on them alone.",
                    list(stack)
                ),
            )
            .rank(1);
        }
    }
    no_majority(cx);
}

fn blocked_pawns(cx: &mut Context) {
    let side = cx.side;
    for pawn in cx.pawns().rammed() {
        let Some(opposite) = pawn.forward(side) else { continue };
        cx.valid([pawn, opposite], why!("The pawns on {pawn} and {opposite} stand face to face."));
    }
    cx.absent(why!("No pawn has an enemy pawn directly in front of it."));
}

fn pawn_tension(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for pawn in pawns.levers() {
        for target in Bitboard::of(pawn).pawn_attacks(side) & pawns.theirs {
            cx.valid([pawn, target], why!("The pawns on {pawn} and {target} attack each other."));
        }
    }
    cx.absent(why!("No pawn attacks an enemy pawn."));
}

fn overextended_pawn(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for pawn in pawns.stranded() {
        let [defenders, attackers] = [side, cx.enemy].map(|by: Color| exchange::battery(cx.position, pawn, by).count());
        let alone = move || format!("No pawn can come to defend the pawn on {pawn}");
        let tally = move || format!("it has {} and {}", count(attackers, "attacker"), count(defenders, "defender"));
        if attackers >= defenders.max(1) {
            cx.valid([pawn], why!("{}, and {}.", alone(), tally())).rank(rank_of(side, pawn).into());
        } else {
            cx.near_miss([pawn], why!("{}, but {}.", alone(), tally())).rank(1);
        }
    }
    for pawn in cx.doubtful((pawns.ours & regions::enemy_half(side)) - pawns.stranded()) {
        if pawns.passed().contains(pawn) {
            cx.near_miss([pawn], why!("The pawn on {pawn} is far advanced, but it is a passed pawn."));
        } else {
            cx.near_miss(
                [pawn],
                why!("The pawn on {pawn} is far advanced, but a pawn defends it or can come to do so."),
            );
        }
    }
    cx.absent(why!("{side} has no pawn in the enemy half."));
}
