//! What is attacked, and what is there for the taking.

use super::{Shot, mate_in_one, moves_of};
use crate::cards::proof::{Effort, MATE, MATING, PAWN, Prover, Terms, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, Position, Role, Square};

/// The material by which `side` leads.
pub fn balance(position: &Position, side: Color) -> Value {
    position.material_lead(side) * PAWN
}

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

/// The enemy men that `side` could take at a profit, whoever is to move.
pub fn prey(position: &Position, side: Color) -> Bitboard {
    let attacked: Bitboard = position.by_color(side).iter().map(|from| position.attacks_from(from)).collect();
    let men = (attacked & position.by_color(!side)) - position.by_role(Role::King);
    men.iter().filter(|&square| position.exchange_on(square, side) > 0).collect()
}

/// The prey that the shot's move has made, or all of it if the shot stands.
pub fn new_prey(shot: &Shot) -> Bitboard {
    let Shot { side, start, after, .. } = shot;
    let now = prey(after, *side);
    if shot.mv.is_none() || now.is_empty() {
        return now;
    }
    // A check forbids captures and recaptures, so one given or ended makes prey of men that it has not touched.
    let is_touched = |&square: &Square| {
        (after.attackers(square, *side) - start.attackers(square, *side)).any()
            || (start.attackers(square, !*side) - after.attackers(square, !*side)).any()
    };
    let new = now - prey(start, *side);
    if start.is_check() || after.is_check() { new.iter().filter(is_touched).collect() } else { new }
}

/// What a side would do if it could move again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub mv: Move,
    /// What the exchange on the square wins; [`MATING`] for a mate.
    pub gain: Value,
    pub mate: bool,
}

/// The greatest threat of the side that has just moved: mate in one, or a capture or promotion that wins its exchange.
/// A check has none, as the enemy cannot pass.
pub fn threat(after: &Position) -> Option<Threat> {
    let again = after.passed()?;
    if mate_in_one(&again).is_some() {
        let mv = moves_of(&again, Moves::All).into_iter().find(|&mv| again.after(mv).is_checkmate())?;
        return Some(Threat { mv, gain: MATING, mate: true });
    }
    let threats = moves_of(&again, Moves::Noisy).into_iter().map(|mv| Threat { mv, gain: again.see(mv), mate: false });
    threats.filter(|threat| threat.gain > 0).max_by_key(|threat| threat.gain)
}

/// Each square on which the side to move wins something by simply taking or promoting, with the most that it wins.
pub fn loot(prover: &mut dyn Prover, position: &Position) -> Vec<(Square, Value)> {
    let mut found: Vec<(Square, Value)> = Vec::new();
    let mut moves = moves_of(position, Moves::Noisy);
    moves.retain(|mv| position.see(*mv) > 0);
    moves.sort_by_key(|&mv| -position.see(mv));
    for mv in moves {
        if found.iter().all(|&(square, _)| square != mv.to()) {
            let shot = Shot::new(position, mv);
            let kept = (shot.best(prover, Effort::Glance, Terms::CHESS).value - shot.lead()).min(position.see(mv));
            found.extend((kept > 0).then_some((mv.to(), kept)));
        }
    }
    found
}
