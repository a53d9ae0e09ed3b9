//! Looks one move or return ahead for cards that are about to come true.

use crate::cards::proof::NoProver;
use crate::cards::tactical::moves_of;
use crate::cards::{self, CardId, Kind};
use crate::chess::movegen::Moves;
use crate::chess::{History, Position, Step, san};
use crate::facts::Facts;

/// A deck's own pattern that may take more work than this is not tried on every probe.
const MOST_WORK: u64 = 200_000;

/// A position one step away.
struct Probe {
    before: Position,
    step: Step,
    facts: Facts,
}

/// The positions after each return, and after each move of either side that loses nothing by the exchange.
pub(super) struct Probes(Vec<Probe>);

impl Probes {
    pub fn new(history: &History) -> Self {
        let position = *history.position();
        let turns = [position.turn(), !position.turn()].into_iter().filter_map(|side| position.with_turn(side));
        let mut probes = Vec::new();
        for before in turns {
            let sound = moves_of(&before, Moves::All).into_iter().filter(|&mv| before.see(mv) >= 0);
            probes.extend(sound.map(|mv| Probe { before, step: Step::Move(mv), facts: Facts::new(&before.after(mv)) }));
        }
        let returns = history.legal_returns().into_iter().map(|placement| Probe {
            before: position,
            step: Step::Return(placement),
            facts: Facts::new(&position.after_return(placement)),
        });
        probes.extend(returns);
        Self(probes)
    }

    /// What on the board says that the card may be valid at any moment.
    pub fn cue(&self, history: &History, card: CardId) -> Option<String> {
        let is_costly = card.is_own() && card.pattern().is_some_and(|pattern| pattern.work() > MOST_WORK);
        if card.kind() != Kind::Is || is_costly {
            return None;
        }
        let probe = self.0.iter().find(|probe| cards::is_valid(card, history, &probe.facts, &mut NoProver))?;
        Some(format!("It would be on the board after {}.", probe.words()))
    }
}

impl Probe {
    fn words(&self) -> String {
        let mover = self.before.turn();
        match self.step {
            Step::Move(mv) => format!("{mover}'s move {}", san::write(&self.before, mv)),
            Step::Return(placement) => format!("the return of {}'s {} to {}", !mover, placement.role, placement.square),
        }
    }
}
