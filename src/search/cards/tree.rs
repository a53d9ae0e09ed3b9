//! The card game's rules inside the tree.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::ledger::{Ledger, Planner};
use super::outlook::{Hand, Outlook};
use super::placement;
use super::prospects::{ONE_CARD, Prospects};
use super::readiness::{Counts, Readiness};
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
    spent: Counts,
    /// The sum of a number for each captive and each spent card, and one for the hands, on which values depend.
    key: u64,
    /// The valid cards that read more than the pawns. A side's are counted after its own moves, when it can play them.
    placed: Counts,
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
}

impl<'a> CardRules<'a> {
    pub fn new(prospects: &'a Prospects, history: &History, params: &Params) -> Self {
        let mut hasher = DefaultHasher::new();
        (prospects.me, prospects.visible, prospects.chance, prospects.luck, prospects.held, prospects.to_draw)
            .hash(&mut hasher);
        let (mut readiness, spent) = (Readiness::new(prospects, history.position(), params), ByColor::default());
        readiness.unseen.hash(&mut hasher);
        let placed = ByColor::from_fn(|side| readiness.placed(Portable, history.position(), side));
        let ready = readiness.count(Portable, history.position(), placed, spent);
        let (captured, mut key) = (history.captured(), hasher.finish());
        for (side, kind) in Color::ALL.into_iter().flat_map(|side| Captive::ALL.map(|kind| (side, kind))) {
            key = key.wrapping_add(captive_key(side, kind).wrapping_mul(captured.count(side, kind).into()));
        }
        let root = State { captured, spent, key, placed, ready };
        Self {
            prospects,
            root,
            planner: Planner::new(params.card_price),
            card_price: params.card_price,
            likely_enough: params.card_likely_enough,
            readiness,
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
        for (_, class) in plan.returns().take_while(|(side, _)| *side == attacker) {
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
        for (side, class) in self.planner.plan(self.ledger(spot, spot.position.turn())).returns() {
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
        Ok(Outlook::new(
            tier,
            position,
            state.captured,
            &hands,
            #[inline(always)]
            || network.evaluate_with(tier, &spot.position, change, position),
        ))
    }
}

/// A number that has no pattern in common with its neighbours'.
#[inline(always)]
fn scrambled(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(GOLDEN);
    (mixed ^ mixed >> 32).wrapping_mul(SPLIT_MIX)
}

#[inline(always)]
fn captive_key(side: Color, kind: Captive) -> u64 {
    scrambled(2 * (1 + kind as usize) + side.index())
}

impl State {
    #[inline(always)]
    fn pay(&mut self, side: Color, placement: Return) {
        let freed = Captive::of(placement.role, placement.square).map_or(0, |kind| captive_key(side, kind));
        self.key = self.key.wrapping_add(scrambled(side.index())).wrapping_sub(freed);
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
        state.key
    }

    #[inline(always)]
    fn note_capture(&self, before: &Position, mv: Move, state: &mut State) {
        if let Some(kind) = before.victim(mv).and_then(|role| Captive::of(role, mv.to())) {
            state.captured.add(!before.turn(), kind);
            state.key = state.key.wrapping_add(captive_key(!before.turn(), kind));
        }
    }

    #[inline(always)]
    fn follow_move(&mut self, tier: impl Tier, mv: Move, spot: &mut Spot<State>, change: &mut Change) {
        tier.enter(
            #[inline(always)]
            || {
                let Spot { position, state } = spot;
                let mover = !position.turn();
                if mv != Move::NULL {
                    state.placed[mover] = self.readiness.placed(tier, position, mover);
                    state.ready = self.readiness.count(tier, position, state.placed, state.spent);
                }
                self.attack(tier, spot, |placement| change.add(placement.role.of(mover), placement.square));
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
