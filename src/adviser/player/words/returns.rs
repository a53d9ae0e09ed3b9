//! What makes a return the least harmful.

use crate::adviser::player::RankedReturn;
use crate::cards::words;
use crate::chess::{Bitboard, History, Position, Return, Square, attacks};
use crate::search::Score;

/// Words for a return that is worse than the best by less than so many centipawns.
const MARGINS: [(i32, &str); 3] = [(20, "about as good"), (100, "a little worse"), (300, "clearly worse")];
/// A piece with no more moves than this is shut in.
const SHUT_IN: u32 = 1;

fn named(placement: Return) -> String {
    format!("{} on {}", placement.role, placement.square)
}

fn can_be_taken(position: &Position, placement: Return) -> bool {
    let after = position.after_return(placement);
    after.legal_moves().iter().any(|&mv| mv.to() == placement.square && after.see(mv) > 0)
}

/// A warning for an attacker whose piece may be put where it is lost at once.
pub fn risk_of_attack(history: &History) -> Option<String> {
    let lost = history.legal_returns().into_iter().find(|&placement| can_be_taken(history.position(), placement))?;
    Some(format!("But your {} may be put on {} and taken, so you could also wait.", lost.role, lost.square))
}

/// What is good for the defender about a square, if that can be seen on the board.
pub(super) fn drawback(position: &Position, placement: Return) -> Option<String> {
    let (after, square) = (position.after_return(placement), placement.square);
    let neighbours = attacks::queen(square, position.occupied()) & position.pieces(!position.turn());
    let is_hemmed = |&man: &Square| after.freedom(man) <= SHUT_IN && position.freedom(man) > SHUT_IN;
    if after.is_stalemate() {
        Some("that is stalemate".to_owned())
    } else if position.is_check() && !after.is_check() {
        Some("there it blocks the check".to_owned())
    } else if can_be_taken(position, placement) {
        Some("there it can be taken".to_owned())
    } else if let Some(man) = neighbours.iter().find(is_hemmed) {
        Some(format!("there it shuts in the {}", words::man(position, man)))
    } else {
        (after.freedom(square) <= SHUT_IN).then(|| "there it is shut in".to_owned())
    }
}

/// What a returned piece would do at once for its owner.
fn harm(position: &Position, placement: Return) -> Option<String> {
    let (after, defender) = (position.after_return(placement), position.turn());
    let reach = after.attacks_from(placement.square);
    let changed = |by, from: &Position, to: &Position| -> Bitboard {
        reach.iter().filter(|&man| from.exchange_on(man, by) == 0 && to.exchange_on(man, by) > 0).collect()
    };
    let (attacked, saved) = (changed(!defender, position, &after), changed(defender, &after, position));
    if after.checkers().contains(placement.square) {
        Some("give check".to_owned())
    } else if attacked.any() {
        Some(format!("attack your {}", words::men(position, attacked)))
    } else {
        saved.any().then(|| format!("protect the {}", words::men(position, saved)))
    }
}

/// How a return compares with the best, by the defender's scores: "a little worse".
pub fn compared(best: Score, other: Score) -> &'static str {
    let is_mated = |score: Score| score.mate().is_some_and(|moves| moves <= 0);
    if best.mate().is_some() && best.cp() == other.cp() {
        return if best == other { MARGINS[0].1 } else { MARGINS[1].1 };
    } else if is_mated(other) {
        return "losing to a mate";
    }
    MARGINS.iter().find(|(margin, _)| best.cp() - other.cp() < *margin).map_or("much worse", |(_, words)| words)
}

/// Among the returns that are about as good as the best, a learner is shown the cheapest piece.
pub fn cheapest_first(ranked: &mut [RankedReturn]) {
    let equals = ranked.iter().take_while(|option| compared(ranked[0].score, option.score) == MARGINS[0].1);
    if let Some((cheapest, _)) = equals.enumerate().min_by_key(|(_, option)| option.placement.role.points()) {
        ranked[..=cheapest].rotate_right(1);
    }
}

/// Why the first of the ranked returns is the best.
pub fn why_return(history: &History, ranked: &[RankedReturn]) -> String {
    let (position, owner) = (history.position(), !history.position().turn());
    let Some(best) = ranked.first() else { return format!("{owner} has no captured piece to be given back.") };
    let Some(second) = ranked.get(1) else {
        return format!("Put the {}: there is no other choice.", named(best.placement));
    };
    let mut reasons = Vec::new();
    let points = |option: &RankedReturn| option.placement.role.points();
    let lead_after = |option: &RankedReturn| position.material_lead(owner) + points(option);
    if ranked.iter().all(|other| points(other) >= points(best))
        && ranked.iter().any(|other| points(other) > points(best))
    {
        let has_equal =
            ranked.iter().any(|other| other.placement.role != best.placement.role && points(other) == points(best));
        reasons.push(
            if has_equal { "no piece is cheaper to give" } else { "it is the cheapest piece to give" }.to_owned(),
        );
    }
    if lead_after(best) > 0 && ranked.iter().any(|other| lead_after(other) <= 0) {
        reasons.push(format!("it puts {owner} ahead in material, which ends the attack"));
    }
    reasons.extend(drawback(position, best.placement));
    let squares = |option: &RankedReturn| position.after_return(option.placement).freedom(option.placement.square);
    let distance = |option: &RankedReturn| option.placement.square.distance(position.king(!owner));
    if reasons.is_empty() {
        let reason = match harm(position, best.placement) {
            _ if ranked.iter().any(|other| points(other) < points(best)) => {
                "it is not the cheapest, but it does the least harm in the moves to come"
            }
            None if harm(position, second.placement).is_some() => "there it attacks nothing, and saves nothing",
            _ if squares(second) > squares(best) => "there it has fewer squares to go to",
            _ if distance(second) < distance(best) => "there it is farther from your king",
            _ if compared(best.score, second.score) == MARGINS[0].1 => "the choice matters little",
            _ => "there it does the least harm in the moves to come",
        };
        reasons.push(reason.to_owned());
    }
    format!("Put the {}: {}. {}", named(best.placement), reasons.join(", and "), alternative(position, best, second))
}

fn alternative(position: &Position, best: &RankedReturn, second: &RankedReturn) -> String {
    let (other, verdict) = (named(second.placement), compared(best.score, second.score));
    // Of a dearer piece, its worth is the harm.
    let harm =
        harm(position, second.placement).filter(|_| second.placement.role.points() <= best.placement.role.points());
    match (best.score.mate(), second.score.mate(), harm) {
        (Some(1..), ..) => "You can then force mate.".to_owned(),
        (Some(_), ..) => "You are mated whatever you choose; this holds out longest.".to_owned(),
        (_, Some(_), _) => format!("With a {other} you would be mated."),
        (.., Some(harm)) if verdict != MARGINS[0].1 => format!("A {other} would {harm}."),
        _ => format!("A {other} would be {verdict} for you."),
    }
}
