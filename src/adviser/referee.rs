//! Gives verdicts, with the proof search behind the `could` cards.

use std::sync::Arc;

use crate::cards::proof::{Proof, Prover, Thought};
use crate::cards::speech::Utterance;
use crate::cards::{self, CardId, CardSet, Claim, Judgement, Kind, Spoken};
use crate::chess::{History, Move, Position};
use crate::facts::Facts;
use crate::search::Signals;
use crate::search::proof::ProofSearch;

pub fn needs_proof(card: CardId) -> bool {
    card.kind() == Kind::Could
}

/// Judges cards. Questions about one position share their work, and no verdict depends on what was asked before.
#[derive(Default)]
pub struct Referee {
    prover: ProofSearch,
    facts: Option<Facts>,
}

impl Referee {
    pub fn new() -> Self {
        Self::default()
    }

    /// A referee whose proofs end at once, as unclear, when `signals` is stopped.
    pub fn cancelled_by(signals: Arc<Signals>) -> Self {
        let mut referee = Self::new();
        referee.cancel_by(signals);
        referee
    }

    /// From now on, stopping `signals` ends its proofs, and no earlier signals do.
    pub fn cancel_by(&mut self, signals: Arc<Signals>) {
        self.prover.cancel_by(signals);
    }

    /// The verdict on the claim that was spoken, with every instance, near miss and reason.
    pub fn judge(&mut self, history: &History, card: CardId, spoken: &Spoken) -> Judgement {
        cards::judge(card, history, facts_of(&mut self.facts, history), &mut self.prover, spoken)
    }

    /// The verdict on what the side that has just moved said. With it comes the claim as it was taken.
    pub fn rule(&mut self, history: &History, utterance: &Utterance) -> (Judgement, Spoken) {
        utterance.decide(!history.position().turn(), |card, spoken| self.judge(history, card, spoken))
    }

    /// The valid claims alone, for lists of what is on the board.
    pub fn valid_claims(&mut self, history: &History, card: CardId) -> Judgement {
        cards::valid_claims(card, history, facts_of(&mut self.facts, history), &mut self.prover)
    }

    /// The valid claim, if there is one, that the side to move makes with `mv`.
    pub fn claim_of_move(&mut self, history: &History, card: CardId, mv: Move) -> Option<Claim> {
        cards::claim_of_move(card, history, facts_of(&mut self.facts, history), &mut self.prover, mv)
    }

    /// The playing search's score and line for the side to move, as the proofs see them.
    pub fn forecast(&mut self, position: &Position, thought: Thought) -> Proof {
        self.prover.renew_budget();
        self.prover.forecast(position, thought, &[])
    }

    /// Those of `cards` that are valid, in deck order, with their valid claims.
    pub fn patterns(&mut self, history: &History, cards: CardSet) -> Vec<Judgement> {
        cards.iter().map(|card| self.valid_claims(history, card)).filter(Judgement::is_valid).collect()
    }

    /// Whether any claim is valid. It stops at the first.
    pub fn is_valid(&mut self, history: &History, card: CardId) -> bool {
        cards::is_valid(card, history, facts_of(&mut self.facts, history), &mut self.prover)
    }

    /// The positions that its proofs have visited so far.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
    }
}

fn facts_of<'a>(kept: &'a mut Option<Facts>, history: &History) -> &'a Facts {
    kept.take_if(|facts| facts.position() != history.position());
    kept.get_or_insert_with(|| Facts::new(history.position()))
}
