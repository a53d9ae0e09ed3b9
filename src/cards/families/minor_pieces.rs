//! Knights and bishops.

use super::heavy_pieces::having;
use super::squares::explain_no_outpost;
use crate::cards::words::{self, any_of, by_number, count, file, list, man, men, shade};
use crate::cards::{Context, Entry};
use crate::chess::{Bitboard, Role, Square, attacks};
use crate::facts::regions::{EDGE_FILES, file_of, ranks};
use crate::facts::squares::{self, FIXED_PAWNS};
use crate::facts::{Pawns, king, posts};

pub const DETECTORS: &[Entry] = detectors![
    knight_on_the_rim,
    centralised_knight,
    knight_outpost,
    octopus_knight,
    dominated_knight,
    good_knight_vs_bad_bishop,
    fianchetto,
    bad_bishop,
    good_bishop,
    raking_bishops,
];

fn knight_on_the_rim(cx: &mut Context) {
    let (side, knights) = (cx.side, cx.ours(Role::Knight));
    for knight in knights & EDGE_FILES {
        cx.valid(
            [knight],
            why!("The knight on {knight} stands on the {}, at the edge of the board.", file(knight.file())),
        );
    }
    cx.absent(why!(|p| "{side}'s {} {} not on the a- or h-file.", men(p, knights), by_number(knights, "is", "are")));
    having(cx, Role::Knight);
}

fn centralised_knight(cx: &mut Context) {
    let (side, knights) = (cx.side, cx.ours(Role::Knight));
    for knight in knights & Bitboard::CENTRE {
        cx.valid([knight], why!("The knight stands on {knight}, one of the four centre squares."));
    }
    cx.absent(why!(|p| "{side}'s {} {} not on d4, e4, d5 or e5.", men(p, knights), by_number(knights, "is", "are")));
    having(cx, Role::Knight);
}

fn knight_outpost(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("{side} has no knight on {}, files b to g, where its outposts are.", words::ranks(side, 4, 6)));
    let (knights, posted) = (having(cx, Role::Knight), posts::outpost_knights(cx.position, side));
    for knight in posted {
        posted_knight(cx, knight);
    }
    for knight in cx.doubtful((knights - posted) & Pawns::outpost_region(side)) | cx.asked(knights - posted) {
        explain_no_outpost(cx, knight);
    }
}

fn posted_knight(cx: &mut Context, knight: Square) {
    let guards = cx.ours(Role::Pawn) & attacks::pawn(cx.enemy, knight);
    cx.valid(
        [knight].into_iter().chain(guards),
        why!(|p| "The knight on {knight} is guarded by the {}, and no enemy pawn can ever attack it.", men(p, guards)),
    );
}

fn octopus_knight(cx: &mut Context) {
    let side = cx.side;
    let (posted, deep) = (posts::outpost_knights(cx.position, side), posts::octopus_squares(side));
    cx.absent(why!("{side} has no knight on {}.", any_of(deep)));
    let knights = having(cx, Role::Knight);
    for knight in posted & deep {
        posted_knight(cx, knight);
    }
    for knight in (cx.doubtful(knights & (posted | deep)) | cx.asked(knights)) - (posted & deep) {
        if deep.contains(knight) {
            explain_no_outpost(cx, knight);
        } else {
            cx.near_miss([knight], why!("{side}'s knight is on {knight}, and an octopus stands on {}.", any_of(deep)))
                .rank(posted.contains(knight).into());
        }
    }
}

fn dominated_knight(cx: &mut Context) {
    let (side, facts) = (cx.side, cx.facts);
    cx.absent(why!("{side} has no developed knight."));
    for knight in having(cx, Role::Knight) & king::developed(cx.position, side) {
        let reach = attacks::knight(knight);
        let (open, own) = (reach - cx.position.by_color(side), reach & cx.position.by_color(side));
        if !cx.explains() && !facts.attacks(cx.enemy).all.contains_all(open) {
            continue;
        }
        let safe = facts.safe_moves(knight, open);
        let lost = move || format!("The knight on {knight} can go to {}, where it is not safe", any_of(open));
        let squares = [knight].into_iter().chain(open);
        if facts.pinned(side).contains(knight) {
            cx.near_miss(
                [knight],
                why!("The knight on {knight} cannot move, but that is because it is pinned to its king."),
            );
        } else if safe.any() {
            cx.near_miss([knight], why!("The knight on {knight} can move safely to {}.", any_of(safe)))
                .rank(-(safe.count() as i32));
        } else if open.intersects(cx.theirs(Role::King)) {
            cx.near_miss([knight], why!("The knight on {knight} is giving check."));
        } else if open.is_empty() {
            cx.near_miss([knight], why!("The knight on {knight} cannot move, but only its own men are in its way."));
        } else if posts::outpost_knights(cx.position, side).contains(knight) && facts.stands_safely(knight) {
            cx.near_miss(
                [knight],
                why!("The knight on {knight} has no safe move, but needs none: it holds an outpost."),
            );
        } else if open.count() >= own.count() {
            cx.valid(squares, why!("{}, and nowhere else.", lost()));
        } else {
            cx.unclear(squares, why!("{}, and nowhere else, but its own men fill most of its squares.", lost()));
        }
    }
}

fn good_knight_vs_bad_bishop(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    let only_minor =
        |side, role| position.minors(side).single().filter(|&minor| position.by_role(role).contains(minor));
    let Some((knight, bishop)) = only_minor(side, Role::Knight).zip(only_minor(enemy, Role::Bishop)) else {
        return cx.absent(why!("{side}'s minor pieces are not just one knight against one bishop."));
    };
    let outposts = cx.pawns().outposts() & squares::within_two_moves(position, side, knight);
    if !squares::is_bad_bishop(position, enemy, bishop) {
        cx.near_miss(
            [knight, bishop],
            why!("The bishop on {bishop} is not hemmed in by two fixed central pawns on its colour."),
        );
    } else if outposts.is_empty() {
        cx.near_miss(
            [knight, bishop],
            why!("The bishop on {bishop} is bad, but the knight on {knight} has no outpost within two moves."),
        );
    } else {
        let wall = squares::pawns_in_the_way(cx.facts.pawns(enemy), bishop);
        let (has, post) = if outposts.contains(knight) { ("holds", knight.into()) } else { ("can reach", outposts) };
        cx.valid(
            [knight, bishop].into_iter().chain(post),
            why!(
                "The knight {has} an outpost on {}, and the pawns on {} hem in the bishop on {bishop}.",
                any_of(post),
                list(wall)
            ),
        );
    }
}

fn fianchetto(cx: &mut Context) {
    let (side, nests) = (cx.side, posts::FIANCHETTO_SQUARES.relative(cx.side));
    for bishop in cx.ours(Role::Bishop) & nests {
        let pawns = cx.ours(Role::Pawn) & file_of(bishop);
        if posts::fianchettoed(cx.position, side).contains(bishop) {
            cx.valid(
                [bishop].into_iter().chain(pawns),
                why!(|p| "The bishop on {bishop} stands behind its {}.", men(p, pawns)),
            );
        } else {
            cx.near_miss([bishop], why!("The bishop is on {bishop}, but {side} has no pawn left on its file."));
        }
    }
    cx.absent(why!("{side} has no bishop on {}.", any_of(nests)));
}

fn bad_bishop(cx: &mut Context) {
    let (side, pawns) = (cx.side, cx.pawns());
    for bishop in having(cx, Role::Bishop) {
        let wall = squares::pawns_in_the_way(pawns, bishop);
        let same = pawns.fixed_centre() & Bitboard::shade_of(bishop);
        let fixed = move || format!("The pawns on {} are fixed on the colour of the bishop on {bishop}", list(same));
        let shown = [bishop].into_iter().chain(wall);
        if wall.any() && squares::is_bad_bishop(cx.position, side, bishop) {
            cx.valid(shown, why!("{}, and it is shut in behind them.", fixed()));
        } else if wall.any() {
            cx.unclear(shown, why!("{}, but it is not shut in behind them.", fixed()));
        } else if same.count() < FIXED_PAWNS {
            cx.near_miss(
                [bishop],
                why!(
                    "{side} has {} fixed on the {} squares of the bishop on {bishop}, and it takes two.",
                    count(same.count(), "central pawn"),
                    shade(bishop)
                ),
            )
            .rank(same.count() as i32);
        } else if same.intersects(pawns.rammed()) {
            cx.near_miss([bishop], why!("{}, but as many are fixed on the other colour.", fixed())).rank(2);
        } else {
            cx.near_miss([bishop], why!("{}, but no enemy pawn blocks any of them.", fixed())).rank(2);
        }
    }
}

fn good_bishop(cx: &mut Context) {
    let (side, fixed) = (cx.side, cx.pawns().fixed_centre());
    let (bishops, good) = (having(cx, Role::Bishop), squares::good_bishops(cx.position, side));
    for bishop in good {
        cx.valid(
            [bishop].into_iter().chain(fixed),
            why!(
                "The bishop on {bishop} moves on {} squares, and the fixed pawns on {} stand on \
                 the other colour.",
                shade(bishop),
                list(fixed)
            ),
        );
    }
    for bishop in cx.doubtful(bishops - good) {
        let same = fixed & Bitboard::shade_of(bishop);
        if same.any() {
            cx.near_miss(
                [bishop],
                why!(|p| "The bishop on {bishop} shares its colour with the fixed {}.", men(p, same)),
            );
        } else {
            cx.near_miss(
                [bishop],
                why!("{side} has {} on files c to f, and it takes two.", count(fixed.count(), "fixed pawn")),
            )
            .rank(1);
        }
    }
}

fn raking_bishops(cx: &mut Context) {
    let (side, enemy, bishops) = (cx.side, cx.enemy, cx.ours(Role::Bishop));
    if !bishops.more_than_one() {
        return cx.absent(why!("{side} does not have two bishops."));
    }
    if !ranks(enemy, 1, 2).contains(cx.position.king(enemy)) {
        return cx.absent(why!("{enemy}'s king has left its first two ranks, and has no shelter to aim at."));
    }
    cx.absent(why!("{side}'s bishops are not on neighbouring diagonals that lead to {enemy}'s king."));
    for light in bishops & Bitboard::LIGHT {
        for dark in bishops & Bitboard::DARK {
            for lanes in neighbouring_diagonals(light, dark) {
                judge_rake(cx, [light, dark], lanes);
            }
        }
    }
}

fn judge_rake(cx: &mut Context, bishops: [Square; 2], lanes: [Bitboard; 2]) {
    let (enemy, [light, dark]) = (cx.enemy, bishops);
    let zone = king::zone(cx.position, enemy) | cx.position.king(enemy);
    let solid = cx.position.occupied() - cx.ours(Role::Queen);
    let aims = lanes.map(|lane| lane & zone);
    let hits = [0, 1].map(|which| aims[which] & attacks::bishop(bishops[which], solid));
    if hits.iter().all(|hit| hit.any()) {
        let hits = hits[0] | hits[1];
        cx.valid(
            bishops.into_iter().chain(hits),
            why!(
                "From neighbouring diagonals the bishops on {light} and {dark} bear on {}, by {enemy}'s king.",
                list(hits)
            ),
        );
    } else if aims.iter().all(|aim| aim.any()) {
        let blocked = usize::from(hits[0].any());
        let bishop = bishops[blocked];
        let way: Bitboard = aims[blocked].iter().map(|square| attacks::between(bishop, square)).collect();
        let Some(screen) = (way & solid).iter().min_by_key(|man| man.distance(bishop)) else { return };
        cx.near_miss(
            bishops,
            why!(|p| "Both bishops point at {enemy}'s king, but the {} blocks the one on {bishop}.", man(p, screen)),
        );
    }
}

/// The pairs of parallel diagonals through `a` and `b` that lie next to each other.
fn neighbouring_diagonals(a: Square, b: Square) -> impl Iterator<Item = [Bitboard; 2]> {
    [1, -1].into_iter().filter_map(move |slope: i8| {
        let index = |square: Square| square.file() as i8 - slope * square.rank() as i8;
        let through = |square: Square| {
            let along = square.offset(slope, 1).or_else(|| square.offset(-slope, -1));
            along.map_or(Bitboard::EMPTY, |other| attacks::line(square, other))
        };
        (index(a).abs_diff(index(b)) == 1).then(|| [through(a), through(b)])
    })
}
