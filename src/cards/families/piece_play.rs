//! Good moves for pieces: to open files, outposts and blockading squares, and trading them off.

use crate::cards::proof::Thought;
use crate::cards::tactical::{ADVANTAGE, Finding, Shot, Turn, safe};
use crate::cards::{Context, Entry, Wording, words};
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks, san};
use crate::facts::regions::{self, from_home, ranks};
use crate::facts::{Shift, king};

pub const DETECTORS: &[Entry] =
    detectors![rook_lift, knight_reroute, seize_open_file, invade_seventh, blockade, simplification];

/// The lead in points from which a side is well ahead.
const WELL_AHEAD: i32 = 2;

/// Reports a move that fits a card as valid if it is safe. `deed` sees the turn's position and says what it does.
pub(super) fn report_if_safe(
    cx: &mut Context,
    turn: &Turn,
    mv: Move,
    squares: impl IntoIterator<Item = Square>,
    deed: impl Wording,
) {
    if !cx.done() {
        let finding = safe(cx, &turn.position, mv);
        turn.report(cx, squares, finding, deed);
    }
}

/// The turn's moves from one set of squares to another, castling aside.
pub(super) fn moves_between(turn: &Turn, from: Bitboard, to: Bitboard) -> Vec<Move> {
    if from.is_empty() || to.is_empty() {
        return Vec::new();
    }
    let fits = |mv: &Move| from.contains(mv.from()) && to.contains(mv.to()) && !mv.is_castle();
    turn.moves().into_iter().filter(fits).collect()
}

/// Whether the side's piece from `from` could stand on the empty square `to` without losing by the exchange there.
fn could_stand(cx: &Context, from: Square, to: Square, role: Role) -> bool {
    cx.position.exchange_through(to, role, cx.enemy, (cx.position.occupied() - from) | to) == 0
}

fn rook_lift(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, position) = (cx.side, cx.position);
    let king = position.king(cx.enemy);
    cx.lacks("No {side} rook can step up from its first two ranks to its third or fourth.");
    let empty = !position.occupied();
    let posts = king::near_files(position, cx.enemy) & empty & !position.pawns(side).behind(side);
    for mv in moves_between(&turn, cx.ours(Role::Rook) & ranks(side, 1, 2), ranks(side, 3, 4) & empty) {
        let along_rank = attacks::rook(mv.to(), position.occupied()) & Bitboard::rank(mv.to().rank()) & posts;
        let swings = along_rank.iter().filter(|&post| could_stand(cx, mv.from(), post, Role::Rook));
        if let Some(post) = swings.min_by_key(|post| post.file().abs_diff(king.file())) {
            let deed = why!(|p| "{} lifts the rook, ready to swing to {post} against the king", san::write(p, mv));
            report_if_safe(cx, &turn, mv, [mv.from(), mv.to(), post], deed);
        } else {
            let to = mv.to();
            let reason = why!("From {to} the rook has no safe way along the rank to a file at the king on {king}.");
            cx.near_miss([mv.from(), to], reason).line([mv]);
        }
    }
}

fn knight_reroute(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, outposts) = (cx.side, cx.pawns().outposts() - cx.position.occupied());
    if cx.ours(Role::Knight).is_empty() {
        return cx.lacks("{side} has no knight.");
    }
    if outposts.is_empty() {
        return cx
            .absent(why!("{side} has no free outpost: no square that its pawn guards and enemy pawns never can."));
    }
    cx.absent(why!("No {side} knight has a safe way of two or three moves to {}.", words::any_of(outposts)));
    for knight in from_home(side, cx.ours(Role::Knight)) {
        for outpost in from_home(side, outposts) {
            if attacks::knight(knight).contains(outpost) {
                let reason = why!("The knight on {knight} reaches {outpost} in one move, so it needs no new route.");
                cx.near_miss([knight, outpost], reason);
                continue;
            }
            for route in routes(cx, &turn, knight, outpost) {
                let shown = route.clone();
                let deed = why!(
                    "The knight on {knight} heads for the outpost on {outpost} by way of {}",
                    words::join(&shown, "and")
                );
                let mv = Move::new(knight, route[0]);
                report_if_safe(cx, &turn, mv, [knight, outpost].into_iter().chain(route), deed);
            }
        }
    }
}

/// For each first move, the one or two stops on a knight's way to `goal`, where no exchange wins it.
fn routes(cx: &Context, turn: &Turn, knight: Square, goal: Square) -> Vec<Vec<Square>> {
    let (side, empty) = (cx.side, !cx.position.occupied());
    let is_secure = |stop: &Square| could_stand(cx, knight, *stop, Role::Knight);
    if !is_secure(&goal) {
        return Vec::new();
    }
    let last_stops: Bitboard = (attacks::knight(goal) & empty).iter().filter(is_secure).collect();
    let first_stops = attacks::knight(knight) & empty & (last_stops | last_stops.knight_attacks());
    let firsts = from_home(side, first_stops).filter(|&stop| turn.position.is_legal(Move::new(knight, stop)));
    let route = |first: Square| {
        let second = from_home(side, attacks::knight(first) & last_stops).next();
        std::iter::once(first).chain(second).collect()
    };
    firsts.filter(is_secure).map(route).collect()
}

fn seize_open_file(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (rooks, open) = (cx.ours(Role::Rook), cx.pawns().open_files());
    let free = open - rooks.whole_files();
    match (open.any(), free.any()) {
        (false, _) => cx.absent(why!("Every file has a pawn on it.")),
        (true, false) => cx.lacks("{side} has a rook on every open file already."),
        (true, true) => cx.lacks("No {side} rook can move onto an open file."),
    }
    for mv in moves_between(&turn, rooks, free) {
        let deed = why!(|p| "{} takes the open {}", san::write(p, mv), words::file(mv.to().file()));
        report_if_safe(cx, &turn, mv, [mv.to(), mv.from()], deed);
    }
}

fn invade_seventh(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let seventh = regions::rank(cx.side, 7);
    cx.lacks("No {side} rook can move onto the rank where the enemy pawns start.");
    for mv in moves_between(&turn, cx.ours(Role::Rook) - seventh, seventh) {
        let deed = why!(|p| "{} brings the rook to its seventh rank", san::write(p, mv));
        report_if_safe(cx, &turn, mv, [mv.from(), mv.to()], deed);
    }
}

fn blockade(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, enemy, theirs) = (cx.side, cx.enemy, cx.pawns().enemy());
    let stops = (theirs.passed() | theirs.isolated()).forward(enemy);
    if stops.is_empty() {
        return cx.absent(why!("{enemy} has no passed or isolated pawn."));
    }
    cx.absent(why!("No {side} knight or bishop can move to {}, in front of the pawn.", words::any_of(stops)));
    for mv in moves_between(&turn, cx.position.minors(side), stops) {
        let Some(pawn) = mv.to().forward(side) else { continue };
        let kind = if theirs.passed().contains(pawn) { "passed" } else { "isolated" };
        let deed = why!(|p| "{} stands in the way of the {kind} pawn on {pawn}", san::write(p, mv));
        report_if_safe(cx, &turn, mv, [mv.from(), mv.to(), pawn], deed);
    }
}

fn simplification(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, lead) = (cx.side, cx.position.material_lead(cx.side));
    if lead < WELL_AHEAD {
        return cx.lacks("{side} is not two or more points ahead.");
    }
    cx.absent(why!("{side} is {} ahead, but cannot force an even trade of pieces.", words::count(lead, "point")));
    for mv in moves_between(&turn, cx.position.pieces(side), Bitboard::ALL) {
        let Some(partner) = traded_for(&turn.position, mv).filter(|_| !cx.done()) else { continue };
        let mut finding = safe(cx, &turn.position, mv);
        if finding.holds() {
            let shot = Shot::new(&turn.position, mv);
            let thought = if finding.gain >= 2 * ADVANTAGE { Thought::Brief } else { Thought::Normal };
            finding = if shot.forecast(cx.prover, thought).value >= ADVANTAGE {
                Finding::proved(finding.line, finding.gain, format_args!("{side} keeps a winning lead."))
            } else {
                finding.denied("what is left is not clearly enough to win")
            };
        }
        let deed = why!(|p| "{} forces a trade for the {}", san::write(p, mv), words::man(p, partner));
        turn.report(cx, [mv.from(), partner], finding, deed);
    }
}

/// The enemy piece of equal worth that a move trades off, at once or whatever the enemy answers.
fn traded_for(position: &Position, mv: Move) -> Option<Square> {
    let (worth, enemy) = (position.mover(mv).role().points(), !position.turn());
    if let Some(victim) = position.victim(mv) {
        return (victim.points() == worth && position.see(mv) == 0).then_some(mv.to());
    }
    let equals = |now: &Position| {
        let seen = now.attacks_from(mv.to()) & now.pieces(enemy);
        from_home(enemy, seen).find(|&square| now.role_at(square).map(Role::points) == Some(worth))
    };
    let after = position.after(mv);
    let partner = equals(&after).filter(|_| position.see(mv) == 0 && after.has_legal_move())?;
    let leads_to_trade = |reply: Move| {
        let next = after.after(reply);
        let capture = equals(&next).map(|square| Move::new(mv.to(), square));
        reply.to() == mv.to() || capture.is_some_and(|capture| next.is_legal(capture))
    };
    after.legal_moves().into_iter().all(leads_to_trade).then_some(partner)
}
