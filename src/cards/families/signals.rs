//! The signs that a tactic may be near.

use super::piece_play::report_if_safe;
use crate::cards::tactical::{Turn, mate_in_one};
use crate::cards::{Context, Entry, Verdict, words};
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks, san};
use crate::facts::lines::{self, sniper};
use crate::facts::regions::from_home;
use crate::facts::{exchange, king};

pub const DETECTORS: &[Entry] = detectors![
    loose_piece,
    hanging_piece,
    underdefended_piece,
    absolute_pin,
    relative_pin,
    overloaded_piece,
    king_queen_aligned,
    discovered_attack_threat,
    mate_threat,
];

/// The side's pieces and pawns that the enemy attacks.
fn attacked(cx: &Context) -> Bitboard {
    (cx.position.by_color(cx.side) - cx.position.king(cx.side)) & cx.facts.attacks(cx.enemy).all
}

fn loose_piece(cx: &mut Context) {
    let side = cx.side;
    if cx.facts.is_endgame() {
        return cx.absent(why!("This is an endgame; the card is for the opening and middlegame."));
    }
    cx.absent(why!("{side} has no developed knight, bishop or rook without a defender."));
    let (developed, defended) = (king::developed(cx.position, side) - cx.ours(Role::Queen), cx.facts.attacks(side).all);
    for piece in cx.asked(developed & defended) {
        let reason =
            why!(|p| "The {} is defended by the {}.", words::man(p, piece), words::men(p, p.attackers(piece, side)));
        cx.near_miss([piece], reason);
    }
    for piece in developed - defended {
        if let Some((from, to)) = safe_attack_on(cx, piece) {
            let reason = why!(
                |p| "Nothing defends the {}, and the {} can safely attack it from {to}.",
                words::man(p, piece),
                words::man(p, from)
            );
            cx.valid([piece], reason);
        } else {
            let reason = why!(|p| "Nothing defends the {}, but no safe move newly attacks it.", words::man(p, piece));
            cx.near_miss([piece], reason);
        }
        if cx.done() {
            return;
        }
    }
}

/// An enemy move that loses nothing by the exchange and brings a new attacker against `target`.
fn safe_attack_on(cx: &Context, target: Square) -> Option<(Square, Square)> {
    let (position, enemy) = (cx.position, cx.enemy);
    from_home(enemy, position.by_color(enemy) - position.attackers(target, enemy)).find_map(|from| {
        let posts = attacks::of(position.role_at(from)?.of(cx.side), target, position.occupied() - from);
        from_home(enemy, cx.facts.safe_moves(from, posts)).next().map(|to| (from, to))
    })
}

fn hanging_piece(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    cx.absent(why!("No {side} piece is attacked."));
    for piece in attacked(cx) & position.pieces(side) {
        let defenders = position.attackers(piece, side);
        if defenders.any() {
            let reason =
                why!(|p| "The {} is attacked, but defended by the {}.", words::man(p, piece), words::men(p, defenders));
            cx.near_miss([piece], reason);
            continue;
        }
        let takers = position.attackers(piece, enemy).iter().filter(|&from| may_take(position, from, piece));
        let (legal, free) = takers.fold((Bitboard::EMPTY, Bitboard::EMPTY), |(legal, free), from| {
            let is_free = position.attackers_through(piece, side, position.occupied() - from).is_empty();
            (legal | from, if is_free { free | from } else { free })
        });
        if free.any() {
            let reason =
                why!(|p| "Nothing defends the {}, and the {} can take it.", words::man(p, piece), words::men(p, free));
            cx.valid(std::iter::once(piece).chain(free), reason);
        } else if legal.any() {
            cx.near_miss(
                [piece],
                why!(|p| "The {} is defended through the piece that attacks it.", words::man(p, piece)),
            );
        } else {
            let reason = why!(|p| "Taking the {} would leave the {enemy} king in check.", words::man(p, piece));
            cx.near_miss([piece], reason);
        }
    }
}

/// Whether a capture leaves its own king out of check, whoever is to move.
fn may_take(position: &Position, from: Square, target: Square) -> bool {
    position.color_at(from).is_some_and(|taker| {
        let king = if from == position.king(taker) { target } else { position.king(taker) };
        (position.attackers_through(king, !taker, position.occupied() - from) - target).is_empty()
    })
}

fn underdefended_piece(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    cx.absent(why!("No {side} piece or pawn is both attacked and defended."));
    for target in attacked(cx) & cx.facts.attacks(side).all {
        let (attackers, defenders) =
            (exchange::battery(position, target, enemy), exchange::battery(position, target, side));
        let tally = move |p: &Position| {
            let (against, behind) =
                (words::count(attackers.count(), "attacker"), words::count(defenders.count(), "defender"));
            format!("The {} has {against} and {behind}", words::man(p, target))
        };
        let squares = std::iter::once(target).chain(attackers).chain(defenders);
        if attackers.count() <= defenders.count() {
            cx.near_miss(squares, why!(|p| "{}, so it is not outnumbered.", tally(p)));
        } else if position.exchange_on(target, enemy) > 0 {
            cx.valid(squares, why!(|p| "{}, and the exchange on that square favours {enemy}.", tally(p))).rank(1);
        } else {
            cx.near_miss(squares, why!(|p| "{}, but the exchange on that square does not favour {enemy}.", tally(p)))
                .rank(1);
        }
    }
}

fn absolute_pin(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.side));
    cx.absent(why!("No {side} piece or pawn stands alone between its king and an enemy line piece."));
    for pinned in cx.facts.pinned(side) {
        let Some(pinner) = sniper(cx.position, king, pinned, cx.enemy) else { continue };
        let reason = why!(
            |p| "The {} may not leave its line: it alone shields the king on {king} from the {}.",
            words::man(p, pinned),
            words::man(p, pinner)
        );
        cx.valid([pinned, king, pinner], reason);
    }
}

fn relative_pin(cx: &mut Context) {
    let (side, enemy, position) = (cx.side, cx.enemy, cx.position);
    cx.absent(why!("No {side} piece or pawn stands alone between another piece and an enemy line piece."));
    let own = position.by_color(side) - position.king(side);
    for behind in position.pieces(side) {
        for front in king::blockers(position, behind, enemy) & own {
            let Some(pinner) = sniper(position, behind, front, enemy) else { continue };
            let (verdict, outcome) = judge_pin(cx, front, behind);
            let reason = why!(
                |p| "The {} shields the {} from the {}, {outcome}.",
                words::man(p, front),
                words::man(p, behind),
                words::man(p, pinner)
            );
            cx.claim(verdict, [front, behind, pinner], reason);
        }
    }
}

fn judge_pin(cx: &Context, front: Square, behind: Square) -> (Verdict, &'static str) {
    const EXPOSES: &str = "so moving off that line would expose the piece behind";
    let (position, without) = (cx.position, cx.position.occupied() - front);
    let [front_role, role] = [front, behind].map(|square| position.role_at(square).unwrap_or(Role::Pawn));
    let aside = lines::steps_aside(position, front, behind);
    if aside.is_empty() {
        return (Verdict::Invalid, "but it has no move off that line anyway");
    }
    let is_defended = position.attackers_through(behind, cx.side, without).any();
    if is_defended && role.points() <= front_role.points() {
        return (Verdict::Invalid, "but the piece behind is defended and worth no more");
    }
    if position.exchange_through(behind, role, cx.enemy, without) == 0 {
        return (Verdict::Invalid, "but the piece behind is well enough defended");
    }
    if position.exchange_on(behind, cx.enemy) > 0 {
        return (Verdict::Unclear, "but the piece behind is under attack already");
    }
    let Some(turn) = position.with_turn(cx.side) else { return (Verdict::Valid, EXPOSES) };
    let mut escapes =
        cx.facts.safe_moves(front, aside).iter().map(|to| Move::new(front, to)).filter(|&mv| turn.is_legal(mv));
    let guarding = attacks::of(front_role.of(cx.enemy), behind, without);
    if escapes.clone().any(|mv| guarding.contains(mv.to()) && turn.after(mv).exchange_on(behind, cx.enemy) == 0) {
        return (Verdict::Unclear, "but it can step off the line to a square that defends the piece behind");
    }
    if escapes.any(|mv| turn.after(mv).is_check()) {
        return (Verdict::Unclear, "but it can leave the line with check");
    }
    (Verdict::Valid, EXPOSES)
}

fn overloaded_piece(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    cx.absent(why!("No {side} piece is the only defender of two attacked men."));
    let guards = cx.facts.attacks(side);
    let guarded_once = attacked(cx) & guards.all & !guards.twice;
    if !guarded_once.more_than_one() {
        return;
    }
    for defender in position.by_color(side) {
        let duties = position.attacks_from(defender) & guarded_once;
        if !duties.more_than_one() {
            continue;
        }
        let squares = std::iter::once(defender).chain(duties);
        let burden = move |p: &Position| {
            format!("The {} is the only defender of the attacked {}", words::man(p, defender), words::men(p, duties))
        };
        if position.pieces(side).contains(defender) {
            cx.valid(squares, why!(|p| "{}.", burden(p)));
        } else {
            cx.unclear(squares, why!(|p| "{}, but the card speaks of a knight, bishop, rook or queen.", burden(p)));
        }
    }
}

fn king_queen_aligned(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    let (king, occupied) = (position.king(side), position.occupied());
    cx.absent(why!("{side} has no queen on a line with its king with nothing between."));
    for queen in cx.ours(Role::Queen) & attacks::queen(king, occupied) {
        let line = attacks::line(king, queen);
        let role = if attacks::orthogonals(king).contains(queen) { Role::Rook } else { Role::Bishop };
        let posts = (attacks::queen(king, occupied) | attacks::queen(queen, occupied)) & (line - king - queen);
        let mut arrivals = from_home(cx.enemy, cx.theirs(role) - line)
            .filter_map(|from| Some((from, from_home(cx.enemy, cx.facts.moves_from(from) & posts).next()?)));
        if let Some((from, to)) = arrivals.next() {
            let reason =
                why!("The king on {king} and queen on {queen} share a line that the {role} on {from} reaches on {to}.");
            cx.valid([king, queen, from], reason);
        } else {
            let reason = why!(
                "The king on {king} and queen on {queen} share a line, but no enemy {role} can move onto it in view of them."
            );
            cx.near_miss([king, queen], reason);
        }
    }
}

fn discovered_attack_threat(cx: &mut Context) {
    let (side, position) = (cx.side, cx.position);
    cx.absent(why!("No {side} man stands alone between its own line piece and the enemy king or queen."));
    for (target, screen) in lines::masked_targets(position, side) {
        let Some(piece) = sniper(position, target, screen, side) else { continue };
        let masks = move |p: &Position| {
            let [screen, piece, target] = [screen, piece, target].map(|square| words::man(p, square));
            format!("Only the {screen} stands between the {piece} and the enemy {target}")
        };
        if lines::steps_aside(position, screen, target).any() {
            cx.valid([screen, piece, target], why!(|p| "{}, and it can step aside.", masks(p)));
        } else {
            cx.near_miss([screen, piece, target], why!(|p| "{}, but it has no move off that line.", masks(p)));
        }
    }
}

fn mate_threat(cx: &mut Context) {
    let Some(turn) = Turn::of(cx) else { return };
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    if mate_in_one(&turn.position).is_some() {
        return cx.absent(why!("On its turn {side} mates at once, so the threat would not be new."));
    }
    cx.absent(why!("No {side} move, checks aside, threatens mate in one."));
    for mv in turn.moves() {
        let after = turn.position.after(mv);
        let Some(again) = after.passed() else { continue };
        if let Some(mate) = mate_in_one(&again).filter(|_| after.has_legal_move()) {
            let deed = why!(|p| "{} threatens {}", san::write(p, mv), san::write(&again, mate));
            report_if_safe(cx, &turn, mv, [king, mv.from(), mv.to()], deed);
        }
    }
}
