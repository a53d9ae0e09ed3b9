//! The attacks that material alone calls for: a small game in which a return can open the other side's attack.

use arrayvec::ArrayVec;

use crate::chess::{ByColor, Captive, Captured, Color, Position, Role};
use crate::eval::nnue::Change;
use crate::search::hash::GOLDEN;

/// Minor pieces, rooks and queens.
const CLASSES: [Role; 3] = [Role::Knight, Role::Rook, Role::Queen];
/// What a piece of each class is worth on its starting square, in centipawns.
const WORTH: [i32; 3] = [330, 480, 900];
const MOST_COUNTED: u8 = 3;
const CACHE_BITS: u32 = 10;

/// The returns to expect, in order: whose piece, and of which class.
pub(super) type Plan = ArrayVec<(Color, Role), { Change::MOST_RETURNS }>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ledger {
    attacker: Color,
    /// The attacker's, in points.
    lead: i8,
    captives: ByColor<[u8; 3]>,
    cards: ByColor<u8>,
}

impl Ledger {
    /// `cards` is how many each side can play.
    #[inline(always)]
    pub fn new(position: &Position, captured: Captured, attacker: Color, cards: ByColor<i32>) -> Self {
        let captives = |side| {
            let count = |kind| captured.count(side, kind).min(MOST_COUNTED);
            [captured.minors(side).min(MOST_COUNTED), count(Captive::Rook), count(Captive::Queen)]
        };
        let counted = |side: Color| cards[side].clamp(0, MOST_COUNTED.into()) as u8;
        Self {
            attacker,
            lead: position.material_lead(attacker).clamp(-60, 60) as i8,
            captives: ByColor::new(captives(Color::White), captives(Color::Black)),
            cards: ByColor::new(counted(Color::White), counted(Color::Black)),
        }
    }

    #[inline(always)]
    fn may_attack(self) -> bool {
        self.lead <= 0 && self.cards[self.attacker] > 0 && self.captives[self.attacker] != [0; 3]
    }

    #[inline(always)]
    fn handed_over(self) -> Self {
        Self { attacker: !self.attacker, lead: -self.lead, ..self }
    }

    /// The attacker may attack or decline, the defender picks the class, and it ends when both decline in a row.
    fn solve(self, price: i32, room: usize, other_declined: bool) -> (i32, Plan) {
        let mut best = (0, Plan::new());
        if !other_declined {
            let (value, plan) = self.handed_over().solve(price, room, true);
            best = (-value, plan);
        }
        if room == 0 || !self.may_attack() {
            return best;
        }
        let give_back = |class: usize| {
            let mut next = self;
            next.lead += CLASSES[class].points() as i8;
            next.captives[self.attacker][class] -= 1;
            next.cards[self.attacker] -= 1;
            let (value, mut plan) = next.solve(price, room - 1, false);
            plan.insert(0, (self.attacker, CLASSES[class]));
            (value + WORTH[class] - price, plan)
        };
        let choices = (0..CLASSES.len()).filter(|&class| self.captives[self.attacker][class] > 0);
        choices.map(give_back).min_by_key(|(value, _)| *value).filter(|attack| attack.0 >= best.0).unwrap_or(best)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        let cards = self.cards[Color::White] * 8 + self.cards[Color::Black] * 2 + self.attacker as u8;
        let [white, black] = self.captives.0;
        let packed =
            u64::from_le_bytes([white[0], white[1], white[2], black[0], black[1], black[2], cards, self.lead as u8]);
        ((packed ^ packed >> 29).wrapping_mul(GOLDEN) >> (64 - CACHE_BITS)) as usize
    }
}

/// Solves ledgers at one price of a card, and remembers the answers.
#[derive(Clone)]
pub(super) struct Planner {
    price: i32,
    cache: Vec<Option<(Ledger, Plan)>>,
}

impl Planner {
    pub fn new(price: i32) -> Self {
        // However dear a card is, it is there to be played.
        Self { price: price.min(WORTH[0] - 1), cache: vec![None; 1 << CACHE_BITS] }
    }

    #[inline(always)]
    pub fn plan(&mut self, ledger: Ledger) -> Plan {
        if !ledger.may_attack() && !ledger.handed_over().may_attack() {
            return Plan::new();
        }
        match &mut self.cache[ledger.slot()] {
            Some((known, plan)) if *known == ledger => plan.clone(),
            entry => entry.insert((ledger, ledger.solve(self.price, Change::MOST_RETURNS, false).1)).1.clone(),
        }
    }
}
