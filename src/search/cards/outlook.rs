//! The card game's evaluation: linear terms, and a small network for what they miss.

use super::network::CardNetwork;
use super::prospects::ONE_CARD;
use super::signs::{self, LINEAR_SIGNS, SIGNS};
use super::weights::TERMS;
use crate::chess::{ByColor, Captive, Captured, Color, Position, Role};
use crate::cpu::{Row, Tier};
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::eval::nnue::CENTIPAWNS_PER_LOGIT;
use crate::search::score::Value;

/// What the card network is told of one side.
pub const FACTS: usize = SIGNS + 17;
/// More valid cards than this add nothing to a hand's readiness.
const MOST_READY: i32 = 4 * ONE_CARD;
/// With fewer useful cards to come than this, the terms that speak of the future fade.
const AMPLE_SUPPLY: i32 = 12;
/// With fewer than this for both sides together, the card network fades.
const LAST_CARDS: i32 = 4;
const PAWN: i32 = 100 * UNITS_PER_CENTIPAWN;
const POINTS_OF_PIECES: i32 = 31;
const LARGEST_LEAD: i32 = 9;

/// One side's cards, in fractions of a card.
pub(super) struct Hand {
    /// Valid now.
    pub ready: i32,
    /// Likely to be valid at some time.
    pub held: i32,
    pub to_draw: i32,
    /// How many pieces are imagined back on the board.
    pub due: i32,
    /// It is the searching player's own.
    pub is_known: bool,
}

/// A position as the evaluation sees it. Of each pair, the side to move comes first.
pub struct Outlook<'a> {
    /// In 64ths of a unit.
    pub terms: [i32; TERMS],
    pub facts: [[i16; FACTS]; 2],
    /// The plain network's first layers.
    pub layers: [&'a Row; 2],
    /// How much the card network counts, from 0 to 1.
    pub say: f32,
}

impl<'a> Outlook<'a> {
    /// `evaluate` gives the plain network's value and first layers.
    #[inline(always)]
    pub(super) fn new(
        tier: impl Tier,
        position: &Position,
        captured: Captured,
        hands: &ByColor<Hand>,
        evaluate: impl FnOnce() -> (Value, &'a ByColor<Row>),
    ) -> Self {
        // The facts are written one by one and read as vectors, which stalls the processor unless other work comes between.
        let mut facts = tier.enter(
            #[inline(always)]
            || facts(tier, position, captured, hands),
        );
        let (plain, layers) = evaluate();
        facts[0][FACTS - 1] = plain.clamp(0, LARGEST_LEAD * PAWN) as i16;
        facts[1][FACTS - 1] = (-plain).clamp(0, LARGEST_LEAD * PAWN) as i16;
        let us = position.turn();
        let lead = position.material_lead(us);
        let supply = |side: Color| hands[side].held + hands[side].to_draw;
        let in_game = share_in_game(position, captured, us).min(share_in_game(position, captured, !us));
        let hope = |side| (supply(side) / AMPLE_SUPPLY).min(in_game);
        let future = hope(us).midpoint(hope(!us));
        let waiting = |side, lead: i32| i32::from(captured.any(side) && lead <= 0) * hope(side);
        let captives = |side| captured.total(side) as i32 * hope(side);
        let ready = |side: Color, most: i32| hands[side].ready.min(most);
        let board = plain * ONE_CARD / PAWN;
        let mut terms = [0; TERMS];
        terms[..TERMS - LINEAR_SIGNS].copy_from_slice(&[
            board,
            hands[us].held - hands[!us].held,
            ready(us, ONE_CARD) - ready(!us, ONE_CARD),
            ready(us, MOST_READY) - ready(!us, MOST_READY),
            (position.pawns(us).count() as i32 - position.pawns(!us).count() as i32) * future,
            (position.piece_material(us) - position.piece_material(!us)) * future,
            waiting(us, lead) - waiting(!us, -lead),
            captives(us) - captives(!us),
            board * (ONE_CARD - future) / ONE_CARD,
        ]);
        for sign in 0..LINEAR_SIGNS {
            terms[TERMS - LINEAR_SIGNS + sign] = i32::from(facts[0][sign] - facts[1][sign]) * future;
        }
        let say = ((supply(us) + supply(!us)) / LAST_CARDS).min(in_game) as f32 / ONE_CARD as f32;
        Self { terms, facts, layers: [&layers[us], &layers[!us]], say }
    }

    #[inline(always)]
    pub(super) fn value(&self, tier: impl Tier, weights: &[i32; TERMS], network: Option<&CardNetwork>) -> Value {
        let mut sum = 0;
        for (term, weight) in self.terms.iter().zip(weights) {
            sum += term * weight;
        }
        let logit = match network {
            Some(network) => self.say * network.logit(tier, self),
            None => 0.0,
        };
        sum * UNITS_PER_CENTIPAWN / ONE_CARD + (logit * (CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) as f32) as Value
    }
}

/// In 64ths, how much of a side's pieces is on the board or can come back. In a whole game that is all of them. A set-up
/// position may have lost some for good, and then material counts more as it does in plain chess.
#[inline(always)]
fn share_in_game(position: &Position, captured: Captured, side: Color) -> i32 {
    let mut points = position.piece_material(side);
    for kind in Captive::ALL {
        points += i32::from(captured.count(side, kind)) * kind.role().points();
    }
    (points * ONE_CARD / POINTS_OF_PIECES).min(ONE_CARD)
}

/// Each side's facts but the last, which is the plain network's value.
#[inline(always)]
fn facts(tier: impl Tier, position: &Position, captured: Captured, hands: &ByColor<Hand>) -> [[i16; FACTS]; 2] {
    let (reaches, mut facts) = (signs::reaches(tier, position), [[0; FACTS]; 2]);
    for (row, side) in facts.iter_mut().zip([position.turn(), !position.turn()]) {
        for (fact, sign) in row.iter_mut().zip(signs::of_side(tier, position, captured, side, &reaches)) {
            *fact = sign as i16;
        }
        for (fact, number) in row[SIGNS..].iter_mut().zip(standing(position, captured, side, &hands[side])) {
            *fact = number as i16;
        }
    }
    facts
}

/// The facts about a side's cards and material.
#[inline(always)]
fn standing(position: &Position, captured: Captured, side: Color, hand: &Hand) -> [i32; FACTS - SIGNS - 1] {
    let lead = position.material_lead(side);
    let boxed = |kind| i32::from(captured.count(side, kind));
    let minors = i32::from(captured.minors(side));
    [
        hand.ready.min(ONE_CARD),
        hand.ready.min(MOST_READY + 2 * ONE_CARD),
        hand.held.min(16 * ONE_CARD),
        hand.to_draw.min(24 * ONE_CARD),
        hand.to_draw.min(3 * ONE_CARD),
        hand.due,
        i32::from(hand.is_known),
        minors,
        boxed(Captive::Rook),
        boxed(Captive::Queen),
        i32::from(minors > 0),
        i32::from(lead <= 0 && captured.any(side)),
        lead.clamp(0, LARGEST_LEAD),
        position.pawns(side).count() as i32,
        position.men(side, Role::Queen).count().min(2) as i32,
        position.men(side, Role::Knight).count().min(3) as i32,
    ]
}
