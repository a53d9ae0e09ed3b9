//! What is there for the taking.

use super::{mate_in_one, moves_of};
use crate::cards::proof::{Effort, MATING, PAWN, Prover, Scale, Value};
use crate::chess::movegen::Moves;
use crate::chess::{Bitboard, Color, Move, Position, Role};

/// The material by which `side` leads.
pub fn balance(position: &Position, side: Color) -> Value {
    position.material_lead(side) * PAWN
}

/// The enemy men that `side` could take at a profit, whoever is to move.
pub fn prey(position: &Position, side: Color) -> Bitboard {
    let attacked: Bitboard = position.by_color(side).iter().map(|from| position.attacks_from(from)).collect();
    let men = (attacked & position.by_color(!side)) - position.by_role(Role::King);
    men.iter().filter(|&square| position.exchange_on(square, side) > 0).collect()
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

/// The most that the side to move wins by simply taking something, with any move but `besides`.
pub fn loot(prover: &mut dyn Prover, position: &Position, besides: Option<Move>) -> Value {
    let (lead, mut most) = (balance(position, position.turn()), 0);
    for mv in moves_of(position, Moves::Noisy) {
        let is_other = besides.is_none_or(|other| (other.from(), other.to()) != (mv.from(), mv.to()));
        if is_other && position.is_capture(mv) && position.see(mv) > most {
            let kept = prover.value_of(position, mv, Scale::Material, Effort::Glance).value - lead;
            most = most.max(kept.min(position.see(mv)));
        }
    }
    most
}
