//! Attacks and checks that a move uncovers.

use crate::cards::proof::{Effort, PAWN, Prover, Scale, Value};
use crate::cards::tactical::{
    Finding, Shot, each_move, each_shot, in_order, is_target, loot, moves_of, positions_along, prey, wins_through,
};
use crate::cards::words::{man, men};
use crate::cards::{Context, Verdict};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks, san};

/// A check that costs material still wins if it leaves the side this much better.
const WINNING: Value = 2 * PAWN;
/// The discovered checks that make a windmill.
const TURNS_OF_A_WINDMILL: usize = 2;

/// The checkers that the move has only uncovered.
fn uncovered_checkers(after: &Position, mv: Move) -> Bitboard {
    if mv.is_castle() { Bitboard::EMPTY } else { after.checkers() - mv.to() }
}

/// Each line piece that the move uncovers, with the enemy man that it now attacks.
fn uncovered(shot: &Shot, mv: Move) -> Vec<(Square, Square)> {
    let sliders =
        (shot.after.diagonal_sliders(shot.side) | shot.after.heavies(shot.side)) & shot.start.by_color(shot.side);
    let sights = sliders.iter().flat_map(|slider| {
        let new = (shot.after.attacks_from(slider) - shot.start.attacks_from(slider)) & shot.after.by_color(!shot.side);
        new.iter().map(move |target| (slider, target))
    });
    if mv.is_castle() { Vec::new() } else { sights.collect() }
}

fn prove_discovery(prover: &mut dyn Prover, shot: &Shot, mv: Move, (slider, target): (Square, Square)) -> Finding {
    let (after, side) = (&shot.after, shot.side);
    let bites = is_target(after, slider, target) || after.exchange_on(target, side) > 0;
    let by_mover = if bites { after.attacks_from(mv.to()) & prey(after, side) } else { Bitboard::EMPTY };
    let by_targets = wins_through(prover, shot, by_mover | target);
    if by_targets.holds() {
        return by_targets;
    }
    // The man that steps aside may win by what it takes or by a mate, and the line piece by an exchange that pays later.
    let is_check = target == after.king(!side);
    let least = PAWN + loot(prover, &shot.start, None);
    let outright = shot.gains(prover, least, if is_check { Effort::Study } else { Effort::Look });
    let strikes = outright.line.get(2).is_some_and(|next| (next.from(), next.to()) == (slider, target));
    let takes_under_cover = bites && shot.start.is_capture(mv) && !outright.mates();
    if outright.holds() && (is_check || strikes || takes_under_cover) { outright } else { by_targets }
}

pub fn discovered_attack(cx: &mut Context) {
    let side = cx.side;
    cx.absent(why!("No move of {side} uncovers an attack on the king or a piece."));
    each_move(cx, |cx, shot, mv| {
        let after = &shot.after;
        let is_worth_naming = |at: Square| after.role_at(at) != Some(Role::Pawn) || at.distance(after.king(!side)) == 1;
        for (slider, target) in uncovered(shot, mv).into_iter().filter(|&(_, at)| is_worth_naming(at)) {
            let finding = prove_discovery(cx.prover, shot, mv, (slider, target));
            let deed = why!(|p| "the {} is uncovered and attacks the {}", man(p, slider), man(p, target));
            shot.report(cx, [target, slider], &finding, deed);
        }
    });
}

/// A winning check is shown with what it wins; any other has only to be safe.
fn safe_or_winning(prover: &mut dyn Prover, shot: &Shot) -> Finding {
    let winning = shot.gains(prover, PAWN, Effort::Study).cross_checked(prover, &shot.start);
    if winning.holds() {
        return winning;
    }
    let safe = shot.is_safe(prover);
    let bar = WINNING.max(prover.best(&shot.start, Scale::Outlook, Effort::Exchanges).value + PAWN);
    if safe.holds() || !shot.reaches(prover, bar, Scale::Outlook, Effort::Study) {
        return safe;
    }
    let proof = shot.best(prover, Scale::Outlook, Effort::Study);
    shot.finding(Verdict::Valid, proof).trimmed(&shot.start).remarking("what it costs is worth it")
}

pub fn discovered_check(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    cx.absent(why!("No move of {side} uncovers a check."));
    each_move(cx, |cx, shot, mv| {
        if let Some(&slider) = in_order(&shot.after, uncovered_checkers(&shot.after, mv)).first() {
            let finding = safe_or_winning(cx.prover, shot);
            shot.report(cx, [king, slider], &finding, why!(|p| "the {} is uncovered and gives check", man(p, slider)));
        }
    });
}

pub fn double_check(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    cx.absent(why!("No move of {side} gives check with two men at once."));
    each_shot(cx, |cx, shot| {
        let checkers = shot.after.checkers();
        if checkers.more_than_one() {
            let finding = safe_or_winning(cx.prover, shot);
            let squares = [king].into_iter().chain(in_order(&shot.after, checkers));
            shot.report(cx, squares, &finding, why!(|p| "the {} give check at once", men(p, checkers)));
        }
    });
}

pub fn cross_check(cx: &mut Context) {
    let side = cx.side;
    let checker = cx.position.checkers().single().filter(|_| cx.position.turn() == side);
    let Some(checker) = checker else {
        return cx.absent(why!("{side} is not in a check that could be blocked."));
    };
    cx.absent(why!("{side} cannot block the check with a move that gives check."));
    let line = attacks::between(cx.position.king(side), checker);
    each_move(cx, |cx, shot, mv| {
        if line.contains(mv.to()) && shot.after.is_check() && shot.start.mover(mv).role() != Role::King {
            let (start, king) = (shot.start, shot.after.king(!side));
            let written = move || san::write(&start, mv);
            let reason = why!(|p| "{} blocks the check of the {} and gives check itself.", written(), man(p, checker));
            cx.valid([mv.to(), checker, king], reason).line([mv]);
        }
    });
}

/// Whether the man on `from` can give the remaining checks of a windmill, if the enemy king obliges.
fn can_turn(position: &Position, from: Square, discovers: bool, turns: usize) -> bool {
    let mut moves = moves_of(position, Moves::All).into_iter().filter(|mv| mv.from() == from);
    moves.any(|mv| turns_with(&position.after(mv), mv, discovers, turns))
}

fn turns_with(after: &Position, mv: Move, discovers: bool, turns: usize) -> bool {
    if !after.is_check() || uncovered_checkers(after, mv).any() != discovers {
        return false;
    }
    let turns = turns - usize::from(discovers);
    let mut king_moves = after.legal_moves().into_iter().filter(|reply| reply.from() == after.king(after.turn()));
    turns == 0 || king_moves.any(|reply| can_turn(&after.after(reply), mv.to(), !discovers, turns))
}

/// How many discovered checks the line starts with, each but the first after a direct one.
fn turns_in(shot: &Shot, line: &[Move]) -> usize {
    let own = positions_along(&shot.start, line).step_by(2).map(|(position, mv)| (position.after(mv), mv));
    let kinds: Vec<_> =
        own.take_while(|(after, _)| after.is_check()).map(|(after, mv)| uncovered_checkers(&after, mv).any()).collect();
    let alternating = 1 + kinds.windows(2).take_while(|pair| pair[0] != pair[1]).count();
    kinds.iter().take(alternating).filter(|&&discovers| discovers).count()
}

pub fn windmill(cx: &mut Context) {
    let (side, king) = (cx.side, cx.position.king(cx.enemy));
    cx.absent(why!("{side} has no man that can give direct and discovered checks in turn."));
    each_move(cx, |cx, shot, mv| {
        if !turns_with(&shot.after, mv, uncovered_checkers(&shot.after, mv).any(), TURNS_OF_A_WINDMILL) {
            return;
        }
        let least = PAWN + loot(cx.prover, &shot.start, None);
        let mut finding = shot.gains(cx.prover, least, Effort::Study);
        if finding.holds() && turns_in(shot, &finding.line) < TURNS_OF_A_WINDMILL {
            finding = finding.denied("the best line does not need a second discovered check");
        }
        let deed = why!(|p| "the {} can give direct and discovered checks in turn", man(p, mv.to()));
        shot.report(cx, [mv.from(), king], &finding, deed);
    });
}
