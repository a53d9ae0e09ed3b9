//! Whether a gain comes from the pattern: the proof must cash one of the pattern's targets.

use super::{Finding, Shot, balance, loot, moves_of, positions_along, prey};
use crate::cards::proof::{Effort, MATE, PAWN, Prover, Scale, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Move, Position, Role, Square};

/// Why a move that wins is no instance of the card.
pub const NOT_FROM_THAT: &str = "what it wins does not come from that";
/// A target must fall within this many plies of the line.
const PLIES_TO_CASH: usize = 7;

/// The value of the man on a square, with the king above all.
pub fn worth(position: &Position, square: Square) -> Value {
    position.role_at(square).map_or(0, |role| if role == Role::King { MATE } else { role.value() })
}

/// Whether the man on `square` is the king, or is undefended or worth more than its attacker.
pub fn is_target(position: &Position, attacker: Square, square: Square) -> bool {
    position.piece_at(square).is_some_and(|man| {
        worth(position, square) > worth(position, attacker) || position.attackers(square, man.color()).is_empty()
    })
}

/// Whether the shot wins, and does so by what it does to `targets`.
pub fn wins_through(prover: &mut dyn Prover, shot: &Shot, targets: Bitboard) -> Finding {
    let least = PAWN + shot.takings();
    let finding = shot.gains(prover, least, Effort::Look);
    if !finding.holds() {
        return finding;
    }
    let (were_prey, anyway) = match shot.mv {
        Some(mv) => (prey(&shot.start, shot.side), loot(prover, &shot.start, Some(mv))),
        None => (Bitboard::EMPTY, 0),
    };
    let is_extra = finding.value - shot.lead() >= PAWN + anyway;
    let counted = if is_extra { targets } else { targets - were_prey };
    // The line that is shown may end before a target falls.
    let line = shot.best(prover, Scale::Material, Effort::Study).line;
    if finding.mates() {
        // A mate is the pattern's work if the man that moved is safe and threatens a target, and the sacrifice's if not.
        let is_sound = shot.mv.is_none_or(|mv| shot.start.see(mv) >= 0);
        // A threat to a pawn explains no mate.
        let threatens = prey(&shot.after, shot.side).intersects(targets - shot.after.by_role(Role::Pawn));
        let is_at_stake = threatens || takes_one_of(shot, &line, targets);
        let counts = is_sound && is_at_stake && line.len() > 1 && !shot.is_needless(prover, &finding);
        return if counts { finding } else { finding.denied(NOT_FROM_THAT) };
    }
    if is_only_its_capture(shot, &line, finding.value) {
        return finding.denied("it wins only what it takes");
    }
    if takes_one_of(shot, &line, counted) || (is_extra && explains_defence(prover, shot, &finding, targets)) {
        finding
    } else {
        finding.denied(if is_extra { NOT_FROM_THAT } else { "that much is there for the taking anyway" })
    }
}

/// Whether the gain is no more than a man that the move takes, which the enemy cannot take back.
fn is_only_its_capture(shot: &Shot, line: &[Move], value: Value) -> bool {
    let is_kept = shot.mv.is_some_and(|mv| line.get(1).is_none_or(|reply| reply.to() != mv.to()));
    is_kept && value <= balance(&shot.after, shot.side)
}

/// Whether the side takes a target at a profit: where it stands, or right after it has moved.
pub fn takes_one_of(shot: &Shot, line: &[Move], mut targets: Bitboard) -> bool {
    let mut fled = Bitboard::EMPTY;
    for (position, mv) in positions_along(&shot.start, line).take(PLIES_TO_CASH).skip(usize::from(shot.mv.is_some())) {
        if position.turn() != shot.side {
            fled = if targets.contains(mv.from()) { Bitboard::of(mv.to()) } else { Bitboard::EMPTY };
            targets -= mv.from();
        } else if (targets | fled).contains(mv.to()) && position.is_capture(mv) && position.see(mv) > 0 {
            return true;
        } else if position.gives_check(mv) {
            targets |= fled;
        }
    }
    false
}

/// Whether the targets are why the enemy loses, although the best line takes none of them: taking one wins as well, or
/// the best defence gives up something else to save them.
fn explains_defence(prover: &mut dyn Prover, shot: &Shot, finding: &Finding, targets: Bitboard) -> bool {
    let Some(&defence) = finding.line.get(usize::from(shot.mv.is_some())) else { return false };
    let (middle, bar) = (shot.after.after(defence), shot.lead() + PAWN + shot.takings());
    let cashes = |mv: Move| {
        targets.contains(mv.to())
            && middle.see(mv) > 0
            && prover.move_reaches(&middle, mv, bar, Scale::Material, Effort::Look)
    };
    if moves_of(&middle, Moves::Noisy).into_iter().any(cashes) {
        return true;
    }
    // Nobody gives up a queen to save a pawn.
    let dearest = targets.iter().filter_map(|square| shot.after.role_at(square)).map(Role::value).max().unwrap_or(0);
    let price = -shot.after.see(defence);
    let is_concession = (price > 0 || shot.after.is_capture(defence)) && price <= dearest + PAWN;
    let costs_a_target = |reply: Move| prey(&shot.after.after(reply), shot.side).intersects(targets);
    is_concession && shot.after.legal_moves().into_iter().any(costs_a_target)
}
