//! The attacks that material alone calls for: a small game in which a return can open the other side's attack.

use crate::chess::{ByColor, Captive, Captured, Color, Position, Role};
use crate::eval::nnue::Change;
use crate::search::hash::GOLDEN;

/// Minor pieces, rooks and queens.
const CLASSES: [Role; 3] = [Role::Knight, Role::Rook, Role::Queen];
/// What a piece of each class is worth on its starting square, in centipawns.
const WORTH: [i16; 3] = [330, 480, 900];
const MOST_COUNTED: u8 = 3;
const CACHE_BITS: u32 = 12;

/// The returns to expect, in order: whose piece, and of which class. Each takes three bits, which are never all 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan(u16);

const _: () = assert!(3 * Change::MOST_RETURNS <= u16::BITS as usize);

impl Plan {
    fn preceded_by(self, side: Color, class: usize) -> Self {
        Self(self.0 << 3 | (side.index() << 2 | (class + 1)) as u16)
    }

    #[inline(always)]
    pub fn returns(mut self) -> impl Iterator<Item = (Color, Role)> {
        std::iter::from_fn(move || {
            let first = usize::from(self.0 & 7);
            self.0 >>= 3;
            Some((Color::ALL[first >> 2], CLASSES[(first & 3).checked_sub(1)?]))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ledger {
    attacker: Color,
    /// The attacker's, in points.
    lead: i8,
    captives: ByColor<[u8; 3]>,
    cards: ByColor<u8>,
    /// How many more returns the plan may have.
    room: u8,
    other_declined: bool,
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
            room: Change::MOST_RETURNS as u8,
            other_declined: false,
        }
    }

    #[inline(always)]
    fn may_attack(self) -> bool {
        self.lead <= 0 && self.room > 0 && self.cards[self.attacker] > 0 && self.captives[self.attacker] != [0; 3]
    }

    #[inline(always)]
    fn handed_over(self) -> Self {
        Self { attacker: !self.attacker, lead: -self.lead, other_declined: true, ..self }
    }

    fn after_return(mut self, class: usize) -> Self {
        self.lead += CLASSES[class].points() as i8;
        self.captives[self.attacker][class] -= 1;
        self.cards[self.attacker] -= 1;
        Self { room: self.room - 1, other_declined: false, ..self }
    }

    /// Different for each ledger, and not 0 for one in which a side has a card.
    #[inline(always)]
    fn key(self) -> u32 {
        let mut key = u32::from(self.lead as u8) << 3 | u32::from(self.room);
        for side in Color::ALL {
            let [minors, rooks, queens] = self.captives[side];
            key = key << 8 | u32::from(minors << 6 | rooks << 4 | queens << 2 | self.cards[side]);
        }
        key << 2 | (self.attacker as u32) << 1 | u32::from(self.other_declined)
    }
}

#[derive(Clone, Copy, Default)]
struct Solution {
    key: u32,
    /// For the attacker.
    centipawns: i16,
    plan: Plan,
}

/// Solves ledgers at one price of a card, and remembers the answers.
#[derive(Clone)]
pub(super) struct Planner {
    price: i16,
    solved: Vec<Solution>,
}

impl Planner {
    pub fn new(price: i32) -> Self {
        // However dear a card is, it is there to be played.
        Self { price: (price as i16).min(WORTH[0] - 1), solved: vec![Solution::default(); 1 << CACHE_BITS] }
    }

    #[inline(always)]
    pub fn plan(&mut self, ledger: Ledger) -> Plan {
        self.look_up(ledger).plan
    }

    #[inline(always)]
    fn look_up(&mut self, ledger: Ledger) -> Solution {
        if !ledger.may_attack() && (ledger.other_declined || !ledger.handed_over().may_attack()) {
            return Solution::default();
        }
        let slot = (u64::from(ledger.key()).wrapping_mul(GOLDEN) >> (64 - CACHE_BITS)) as usize;
        if self.solved[slot].key != ledger.key() {
            self.solved[slot] = self.solve(ledger);
        }
        self.solved[slot]
    }

    /// The attacker may attack or decline, the defender picks the class, and it ends when both decline in a row.
    #[inline(never)]
    fn solve(&mut self, ledger: Ledger) -> Solution {
        let Ledger { attacker, captives, other_declined, .. } = ledger;
        let answer = if other_declined { Solution::default() } else { self.look_up(ledger.handed_over()) };
        let declining = (-answer.centipawns, answer.plan);
        let give_back = |class: usize| {
            let Solution { centipawns, plan, .. } = self.look_up(ledger.after_return(class));
            (centipawns + WORTH[class] - self.price, plan.preceded_by(attacker, class))
        };
        let choices = (0..CLASSES.len()).filter(|&class| ledger.may_attack() && captives[attacker][class] > 0);
        let attacking = choices.map(give_back).min_by_key(|attack| attack.0);
        let (centipawns, plan) = attacking.filter(|attack| attack.0 >= declining.0).unwrap_or(declining);
        Solution { key: ledger.key(), centipawns, plan }
    }
}
