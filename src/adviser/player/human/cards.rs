//! Cards and returns at a human level.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::moves::within;
use super::{happens, overlooking};
use crate::adviser::player::Player;
use crate::adviser::player::strength::{CardSkill, Dice, MoveSkill};
use crate::cards::proof::NoProver;
use crate::cards::{self, CardId, Claim, Kind, Spoken, Verdict};
use crate::chess::{History, Return};
use crate::facts::Facts;
use crate::game::View;
use crate::search::{Handicap, Limits, Signals};

/// How much more knowledge a card needs for each level above the beginner's, and for being a tactic.
const PER_LEVEL: f64 = 0.5;
const FOR_A_TACTIC: f64 = 0.25;
/// Even without cunning, people mostly give the cheapest piece.
const THRIFT: f64 = 0.8;

impl Player {
    /// The held cards that it thinks of now, the easiest first.
    pub(in crate::adviser::player) fn cards_in_mind(&self, elo: u32, view: &View) -> Vec<CardId> {
        let (skill, mut dice) = (CardSkill::at(elo), self.strength.dice(view, Dice::Attack));
        let mut known = if happens(&mut dice, skill.looks) { self.known_cards(&skill, view) } else { Vec::new() };
        known.shuffle(&mut dice);
        known.sort_by_key(|card| card.level());
        known
    }

    /// Now and then, a card that it wrongly believes to be valid.
    pub(in crate::adviser::player) fn slip(&self, elo: u32, view: &View) -> Option<CardId> {
        let (skill, mut dice) = (CardSkill::at(elo), self.strength.dice(view, Dice::Slip));
        if !happens(&mut dice, skill.slips) {
            return None;
        }
        let (mut known, facts) = (self.known_cards(&skill, view), Facts::new(view.history.position()));
        known.shuffle(&mut dice);
        known.into_iter().filter(|card| card.kind() == Kind::Is && card.is_judged()).find(|&card| {
            let judgement = cards::judge(card, &view.history, &facts, &mut NoProver, &Spoken::default());
            judgement.verdict == Verdict::Invalid && judgement.best().is_some_and(is_believable)
        })
    }

    /// Which cards it knows stays the same all through a game.
    fn known_cards(&self, skill: &CardSkill, view: &View) -> Vec<CardId> {
        let knows = |card: &CardId| {
            let difficulty =
                PER_LEVEL * f64::from(card.level() as u8) + FOR_A_TACTIC * f64::from(card.kind() == Kind::Could);
            let name = card.id().bytes().fold(0_u64, |name, letter| name.rotate_left(7) ^ u64::from(letter));
            happens(&mut self.strength.dice_from([name, 0], Dice::Knowledge), skill.knowledge - difficulty)
        };
        view.hand.iter().copied().filter(knows).collect()
    }

    pub(in crate::adviser::player) fn human_return(
        &mut self,
        elo: u32,
        view: &View,
        limits: &Limits,
        signals: &Signals,
    ) -> Option<Return> {
        let (mut returns, mut dice) = (view.history.legal_returns().to_vec(), self.strength.dice(view, Dice::Return));
        if happens(&mut dice, CardSkill::at(elo).cunning) {
            let skill = MoveSkill::at(elo);
            self.engine.set_handicap(Some(Handicap::new(skill.blindness, dice.random())));
            return self.best_return(view, &within(limits, skill.nodes * returns.len() as u64), signals);
        }
        if happens(&mut dice, THRIFT) {
            let cheapest = returns.first()?.role.points();
            returns.retain(|placement| placement.role.points() == cheapest);
        }
        returns.choose(&mut dice).copied()
    }
}

/// Whether a near miss would be true but for one man, which does not stand right beside its subject.
fn is_believable(miss: &Claim) -> bool {
    let (position, Some(&subject)) = (miss.position(), miss.squares.first()) else { return false };
    let distant = position.occupied().iter().filter(|&man| man.distance(subject) > 1);
    miss.unfilled_gap().is_none()
        && distant.filter_map(|man| overlooking(position, man)).any(|imagined| {
            let found = cards::valid_claims(miss.card, &History::new(imagined), &Facts::new(&imagined), &mut NoProver);
            found.claims.iter().any(|claim| claim.phrase() == miss.phrase())
        })
}
