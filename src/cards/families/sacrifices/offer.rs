//! What a move leaves to be taken, and whether that is really given.

use crate::cards::proof::{PAWN, Prover, Thought, Value};
use crate::cards::tactical::{ADVANTAGE, Shot, balance, moves_of, positions_along};
use crate::chess::movegen::Moves;
use crate::chess::{Move, Position, Role, Square};

/// The least that a sacrifice gives, unless it is a piece for two pawns.
const LEAST_OFFER: Value = 2 * PAWN;
/// Two replies whose scores are closer than this are as good as each other.
const AS_GOOD: Value = PAWN / 2;
/// What is won back at once may be given again, as in the double bishop sacrifice, within so many moves.
const MOVES_TO_BE_DOWN: usize = 3;

/// A piece that the enemy can take after a move, for less than it is worth.
#[derive(Clone, Copy)]
pub struct Offer {
    /// Taking back at once would restore the material.
    pub is_trade: bool,
    pub mv: Move,
    pub acceptance: Move,
    pub role: Role,
    /// The dearest man that the side gets for it in the exchange.
    pub price: Option<Role>,
}

impl Offer {
    /// Every capture of a piece that the move allows, the dearest first.
    pub fn all(shot: &Shot, mv: Move) -> Vec<Self> {
        let (after, gained) = (&shot.after, balance(&shot.after, shot.side) - shot.lead());
        let mut captures = moves_of(after, Moves::Noisy);
        captures.retain(|reply| {
            after.pieces(shot.side).contains(reply.to())
                && reply.promotion().is_none_or(|role| role == Role::Queen)
                && after.victim(*reply).is_some_and(|role| role.value() - gained >= LEAST_OFFER)
        });
        captures.sort_by_key(|&reply| (-after.see(reply), after.mover(reply).role()));
        let offers = captures.into_iter().filter_map(|acceptance| {
            let role = after.victim(acceptance)?;
            let retaken = (after.see(acceptance) < role.value()).then(|| after.mover(acceptance).role());
            let price = shot.start.victim(mv).max(retaken);
            let least = if price <= Some(Role::Pawn) { PAWN } else { LEAST_OFFER };
            let is_trade = after.see(acceptance) - gained < least;
            // A trade is a sacrifice only if the side does not take back.
            Some(Self { is_trade, mv, acceptance, role, price: if is_trade { shot.start.victim(mv) } else { price } })
        });
        offers.filter(|offer| offer.is_active() || !offer.is_trade).collect()
    }

    /// Where the piece stands before the move.
    pub fn origin(self) -> Square {
        if self.is_active() { self.mv.from() } else { self.acceptance.to() }
    }

    /// Whether the piece that moves is the one offered.
    pub fn is_active(self) -> bool {
        self.acceptance.to() == self.mv.to()
    }

    /// Whether the enemy could take the piece before, so that most moves would offer it.
    pub fn is_merely_left(self, shot: &Shot) -> bool {
        !self.is_active() && shot.start.attackers(self.origin(), !shot.side).any()
    }

    /// Whether the side is short of material at one of its next moves in `line`, which follows the acceptance.
    fn stays_down(self, shot: &Shot, line: &[Move]) -> bool {
        let own_moves = positions_along(&shot.after.after(self.acceptance), line).step_by(2).take(MOVES_TO_BE_DOWN);
        own_moves.enumerate().any(|(index, (position, mv))| {
            // A move that starts a trade wins nothing back.
            let down = shot.lead() - balance(&position, shot.side) - position.see(mv).max(0);
            let is_for_pawns = self.price <= Some(Role::Pawn) && position.victim(mv) <= Some(Role::Pawn);
            let is_in_time = index == 0 || (!self.is_trade && line[2 * index - 2].to() == line[2 * index - 1].to());
            is_in_time && down >= if is_for_pawns { PAWN } else { LEAST_OFFER }
        })
    }

    /// Why nothing is really given, if that is so. `best_play` is a line of the shot.
    pub fn sham(self, prover: &mut dyn Prover, shot: &Shot, best_play: &[Move]) -> Option<&'static str> {
        let accepted = shot.after.after(self.acceptance);
        let best = prover.forecast(&accepted, Thought::Brief, &[]);
        let line =
            best_play.strip_prefix(&[self.mv, self.acceptance]).filter(|rest| !rest.is_empty()).unwrap_or(&best.line);
        let reply = *line.first()?;
        let mates_anyway = |again: Position| again.is_legal(reply) && again.after(reply).is_checkmate();
        if !self.is_active() && shot.after.passed().is_some_and(mates_anyway) {
            return Some("taking it only ignores the threat of mate, so nothing is offered");
        }
        let is_down = self.stays_down(shot, line);
        if !self.is_trade {
            let is_real = is_down || best.mates() || self.can_wait(prover, shot);
            return (!is_real).then_some("it is won back at once, so nothing is really given");
        }
        let mut others = moves_of(&accepted, Moves::All).to_vec();
        others.retain(|mv| mv.to() != self.acceptance.to());
        let is_real = is_down && {
            let (best, traded) = (
                prover.forecast(&accepted, Thought::Normal, &[]),
                prover.forecast(&accepted, Thought::Normal, &others),
            );
            best.value >= traded.value + AS_GOOD
        };
        let is_real = is_real || (self.is_active() && self.can_wait(prover, shot));
        (!is_real).then_some("taking back makes it an even trade")
    }

    /// Whether a quiet move after the acceptance is as good as winning the material back.
    fn can_wait(self, prover: &mut dyn Prover, shot: &Shot) -> bool {
        let accepted = shot.after.after(self.acceptance);
        let mut forcing = moves_of(&accepted, Moves::All).to_vec();
        forcing.retain(|&mv| Shot::new(&accepted, mv).is_forcing());
        [(Thought::Hunch, 4 * AS_GOOD), (Thought::Normal, AS_GOOD)].into_iter().all(|(thought, slack)| {
            let quiet = prover.forecast(&accepted, thought, &forcing).value + slack;
            quiet >= ADVANTAGE + AS_GOOD && quiet >= prover.forecast(&accepted, thought, &[]).value
        })
    }
}
