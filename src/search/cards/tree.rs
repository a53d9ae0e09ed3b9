//! The card game's rules inside the tree.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::ledger::{Ledger, Planner};
use super::outlook::{Hand, Outlook};
use super::placement;
use super::prospects::{ONE_CARD, Prospects};
use super::readiness::Readiness;
use crate::chess::{ByColor, Captive, Captured, Color, History, Move, Position, Return, Role};
use crate::cpu::{AnyTier, Portable, Tier};
use crate::eval::endgame;
use crate::eval::nnue::{Accumulators, Change};
use crate::search::hash::{GOLDEN, SPLIT_MIX};
use crate::search::params::Params;
use crate::search::rules::{Rules, Spot};
use crate::search::score::Value;
use crate::with_tier;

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
    card_price: i32,
    likely_enough: i32,
    readiness: Readiness,
    /// Values depend on the hands, so the table must not mix those of different ones.
    salt: u64,
}

impl<'a> CardRules<'a> {
    pub fn new(prospects: &'a Prospects, history: &History, params: &Params) -> Self {
        let mut hasher = DefaultHasher::new();
        (prospects.me, prospects.visible, prospects.chance, prospects.luck, prospects.held, prospects.to_draw)
            .hash(&mut hasher);
        let (mut readiness, spent) = (Readiness::new(prospects, history.position(), params), ByColor::default());
        let ready = readiness.count(Portable, prospects, history.position(), spent);
        let root = State { captured: history.captured(), spent, ready };
        let salt = hasher.finish() ^ readiness.unseen_placements as u64;
        Self {
            prospects,
            root,
            planner: Planner::new(params.card_price),
            card_price: params.card_price,
            likely_enough: params.card_likely_enough,
            readiness,
            salt,
        }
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
        let rounding = if side == self.prospects.me { 0 } else { ONE_CARD - self.likely_enough };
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

    /// The board as it will be once the pieces that are due have come back, since a queen that is about to return is
    /// no loss. Where a bare king decides, that is the answer instead.
    #[inline(always)]
    fn settle<'n>(
        &mut self,
        tier: impl Tier,
        spot: &Spot<State>,
        network: &'n mut Accumulators,
    ) -> Result<Outlook<'n>, Value> {
        let (mut settled, mut change) = (*spot, Change::default());
        for (side, class) in self.planner.plan(self.ledger(spot, spot.position.turn())) {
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
        let hand = |side| Hand {
            ready: state.ready[side].into(),
            held: (self.prospects.held[side] - ONE_CARD * i32::from(state.spent[side])).max(0),
            to_draw: self.prospects.to_draw[side],
            due: i32::from(state.spent[side] - spot.state.spent[side]),
            is_known: side == self.prospects.me,
        };
        let hands = ByColor::new(hand(Color::White), hand(Color::Black));
        let board = network.evaluate_with(tier, &spot.position, change, position);
        Ok(Outlook::new(tier, position, state.captured, &hands, board))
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
        let Prospects { weights, network: card_network, .. } = self.prospects;
        match self.settle(tier, spot, network) {
            Ok(outlook) => outlook.value(tier, weights, card_network.as_deref()),
            Err(known) => known,
        }
    }

    #[inline(always)]
    fn refund(&self, spot: &Spot<State>, mv: Move) -> i32 {
        let mover = spot.position.mover(mv);
        let comes_back = self.playable(&spot.state, mover.color()) > 0 && mover.role() != Role::Pawn;
        if comes_back { (mover.role().value() - self.card_price).max(0) } else { 0 }
    }

    #[inline(always)]
    fn is_plain_chess(&self, _: &State) -> bool {
        false
    }
}

/// What the evaluation sees of a position, for learning its weights. None where a bare king decides.
pub fn outlook<'n>(prospects: &Prospects, history: &History, network: &'n mut Accumulators) -> Option<Outlook<'n>> {
    let mut rules = CardRules::new(prospects, history, &Params::CARDS);
    let spot = Spot { position: *history.position(), state: rules.root };
    network.reset(&spot.position);
    with_tier!(AnyTier::best(), |tier| rules.settle(tier, &spot, network).ok())
}
