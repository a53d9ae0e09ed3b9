//! The card game's rules inside the tree, and its evaluation.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::ledger::{Ledger, Planner};
use super::prospects::{ONE_CARD, Prospects};
use super::readiness::Readiness;
use super::weights::{CARD_TERM, TERMS};
use super::{danger, placement};
use crate::chess::{ByColor, Captive, Captured, Color, History, Move, Position, Return, Role};
use crate::cpu::{Portable, Tier};
use crate::eval::nnue::{Accumulators, Change, Network};
use crate::eval::{UNITS_PER_CENTIPAWN, endgame};
use crate::search::hash::{GOLDEN, SPLIT_MIX};
use crate::search::rules::{Rules, Spot};
use crate::search::score::Value;

/// The opponent is expected to attack once it is this likely to have a valid card, in fractions of a card.
const LIKELY_ENOUGH: i32 = ONE_CARD * 6 / 10;
/// More valid cards than this add nothing to a hand's readiness.
const MOST_READY: i32 = 4 * ONE_CARD;
/// With fewer useful cards to come than this, the terms that speak of the future fade.
const AMPLE_SUPPLY: i32 = 12;
const PAWN: i32 = 100 * UNITS_PER_CENTIPAWN;

/// What the cards add to a position.
#[derive(Clone, Copy)]
pub(in crate::search) struct State {
    captured: Captured,
    /// How many cards each side has played since the root.
    spent: ByColor<u8>,
    /// The valid cards that each side holds and has not played, in fractions of a card.
    ready: ByColor<i16>,
}

#[derive(Clone)]
pub(in crate::search) struct CardRules<'a> {
    prospects: &'a Prospects,
    root: State,
    planner: Planner,
    readiness: Readiness,
    /// Values depend on the hands, so the table must not mix those of different ones.
    salt: u64,
}

impl<'a> CardRules<'a> {
    pub fn new(prospects: &'a Prospects, history: &History) -> Self {
        let mut hasher = DefaultHasher::new();
        (prospects.me, prospects.visible, prospects.chance, prospects.luck, prospects.supply).hash(&mut hasher);
        let (mut readiness, spent) = (Readiness::new(prospects), ByColor::default());
        let ready = readiness.count(Portable, prospects, history.position(), spent);
        let root = State { captured: history.captured(), spent, ready };
        Self { prospects, root, planner: Planner::new(prospects.card_price()), readiness, salt: hasher.finish() }
    }

    /// Plays the cards that the side that has just moved can be expected to play, and makes that the root.
    pub fn finish_attack(&mut self, history: &History) -> History {
        let (mut spot, mut after) = (Spot { position: *history.position(), state: self.root }, history.clone());
        if history.outcome().is_none() {
            self.attack(Portable, &mut spot, |placement| after.push_return(placement));
        }
        self.root = spot.state;
        after
    }

    #[inline(always)]
    fn playable(&self, state: &State, side: Color) -> i32 {
        let rounding = if side == self.prospects.me { 0 } else { ONE_CARD - LIKELY_ENOUGH };
        (i32::from(state.ready[side]) + rounding) / ONE_CARD
    }

    #[inline(always)]
    fn ledger(&self, spot: &Spot<State>, attacker: Color) -> Ledger {
        let cards = ByColor::new(self.playable(&spot.state, Color::White), self.playable(&spot.state, Color::Black));
        Ledger::new(&spot.position, spot.state.captured, attacker, cards)
    }

    #[inline(always)]
    fn attack(&mut self, tier: impl Tier, spot: &mut Spot<State>, mut note: impl FnMut(Return)) {
        let attacker = !spot.position.turn();
        if !spot.state.captured.any(attacker) || self.playable(&spot.state, attacker) == 0 {
            return;
        }
        let plan = self.planner.plan(self.ledger(spot, attacker));
        for &(_, class) in plan.iter().take_while(|(side, _)| *side == attacker) {
            let position = &spot.position;
            let is_over = position.is_insufficient_material()
                || position.halfmoves() >= Position::FIFTY_MOVES
                || (position.is_check() && !position.has_legal_move());
            match placement::worst(tier, position, spot.state.captured, attacker, class) {
                Some((placement, backfires)) if !is_over && !backfires => {
                    spot.position = position.after_return_on(tier, placement);
                    spot.state.pay(attacker, placement);
                    note(placement);
                }
                _ => return,
            }
        }
    }

    /// The terms for the side to move, in fractions of a unit. They describe the board as it will be once the pieces
    /// that are due have come back, since a queen that is about to return is no loss.
    #[inline(always)]
    fn terms(
        &mut self,
        tier: impl Tier,
        spot: &Spot<State>,
        network: &mut Accumulators,
    ) -> Result<[i32; TERMS], Value> {
        let us = spot.position.turn();
        let (mut settled, mut change) = (*spot, Change::default());
        for (side, class) in self.planner.plan(self.ledger(spot, us)) {
            if let Some((placement, _)) = placement::worst(tier, &settled.position, settled.state.captured, side, class)
            {
                settled.position.imagine(placement.role.of(side), placement.square);
                settled.state.pay(side, placement);
                change.add(placement.role.of(side), placement.square);
            }
        }
        let Spot { position, state } = &settled;
        if let Some(value) = endgame::against_bare_king(position).filter(|&value| value != 0) {
            return Err(value);
        }
        let hope = |side| {
            let supply = self.prospects.supply[side] - ONE_CARD * i32::from(state.spent[side]);
            (supply / AMPLE_SUPPLY).clamp(0, ONE_CARD)
        };
        let future = hope(us).midpoint(hope(!us));
        let waiting = |side| i32::from(state.captured.any(side) && position.material_lead(side) <= 0) * hope(side);
        let captives = |side| state.captured.total(side) as i32 * hope(side);
        let board = network.evaluate_with(tier, &spot.position, change, position) * ONE_CARD / PAWN;
        let ready = |side, most: i32| i32::from(state.ready[side]).min(most);
        let (own, other) = (danger::signs(tier, position, us), danger::signs(tier, position, !us));
        let sign = |index: usize| (own[index] - other[index]) * future;
        Ok([
            board,
            (i32::from(state.spent[!us]) - i32::from(state.spent[us])) * ONE_CARD,
            ready(us, ONE_CARD) - ready(!us, ONE_CARD),
            ready(us, MOST_READY) - ready(!us, MOST_READY),
            (position.pawns(us).count() as i32 - position.pawns(!us).count() as i32) * future,
            (position.piece_material(us) - position.piece_material(!us)) * future,
            waiting(us) - waiting(!us),
            captives(us) - captives(!us),
            board * (ONE_CARD - future) / ONE_CARD,
            sign(0),
            sign(1),
            sign(2),
            sign(3),
            sign(4),
        ])
    }
}

impl State {
    #[inline(always)]
    fn pay(&mut self, side: Color, placement: Return) {
        self.captured = self.captured.after_return(side, placement);
        self.spent[side] = self.spent[side].saturating_add(1);
        self.ready[side] = (self.ready[side] - ONE_CARD as i16).max(0);
    }
}

impl Rules for CardRules<'_> {
    type State = State;

    fn root_state(&self) -> State {
        self.root
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        let mut packed = u64::from(state.spent[Color::White]) << 8 | u64::from(state.spent[Color::Black]);
        for kind in Captive::ALL {
            let count = |side| u64::from(state.captured.count(side, kind));
            packed = packed << 8 ^ count(Color::White) << 4 ^ count(Color::Black);
        }
        let mixed = (packed ^ self.salt).wrapping_mul(GOLDEN);
        (mixed ^ mixed >> 32).wrapping_mul(SPLIT_MIX)
    }

    #[inline(always)]
    fn follow_move(
        &mut self,
        tier: impl Tier,
        before: &Position,
        mv: Move,
        spot: &mut Spot<State>,
        change: &mut Change,
    ) {
        tier.enter(
            #[inline(always)]
            || {
                if mv != Move::NULL {
                    spot.state.captured = spot.state.captured.after(before, mv);
                    spot.state.ready = self.readiness.count(tier, self.prospects, &spot.position, spot.state.spent);
                }
                self.attack(tier, spot, |placement| change.add(placement.role.of(before.turn()), placement.square));
            },
        );
    }

    #[inline(always)]
    fn evaluate(&mut self, tier: impl Tier, spot: &Spot<State>, network: &mut Accumulators) -> Value {
        match self.terms(tier, spot, network) {
            Ok(terms) => {
                let sum: i32 = terms.iter().zip(self.prospects.weights).map(|(term, weight)| term * weight).sum();
                sum * UNITS_PER_CENTIPAWN / ONE_CARD
            }
            Err(known) => known,
        }
    }

    #[inline(always)]
    fn refund(&self, spot: &Spot<State>, mv: Move) -> i32 {
        let mover = spot.position.mover(mv);
        let comes_back = self.playable(&spot.state, mover.color()) > 0 && mover.role() != Role::Pawn;
        if comes_back { (mover.role().value() - self.prospects.card_price()).max(0) } else { 0 }
    }

    #[inline(always)]
    fn is_plain_chess(&self, _: &State) -> bool {
        false
    }
}

/// The evaluation's terms for the side to move, in whole units; none where a bare king decides. For learning the weights.
pub fn terms(prospects: &Prospects, history: &History) -> Option<[f64; TERMS]> {
    let mut rules = CardRules::new(prospects, history);
    let spot = Spot { position: *history.position(), state: rules.root };
    let mut network = Accumulators::new(Network::built_in(), &spot.position, 1);
    let mut terms = rules.terms(Portable, &spot, &mut network).ok()?;
    // A search counts the cards from its root, but games differ in all the cards played so far.
    let us = spot.position.turn();
    terms[CARD_TERM] += prospects.supply[us] - prospects.supply[!us];
    Some(terms.map(|term| f64::from(term) / f64::from(ONE_CARD)))
}
