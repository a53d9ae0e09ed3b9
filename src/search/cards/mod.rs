//! The search for Chess With Cards: pieces come back inside the tree, and cards have a price.

mod interpreted;
mod ledger;
mod network;
mod outlook;
mod placement;
mod prospects;
mod readiness;
mod signs;
mod tree;
mod weights;

pub use network::{CardNetwork, CardNetworkError, HIDDEN, INPUTS, READER_ONE, READERS};
pub use outlook::{FACTS, Outlook};
pub use prospects::{Insight, ONE_CARD, Prospects};
pub use tree::outlook;
pub use weights::{Learnt, NETWORK_TERM, PLAIN_TERM, TERM_NAMES, TERMS};

use self::tree::CardRules;
use super::{Engine, Limits, Report, Signals};
use crate::chess::History;

impl Engine {
    /// As [`search`](Self::search), for a game in which cards may still be played. The last move's attack is over.
    pub fn search_with_cards(
        &mut self,
        prospects: &Prospects,
        history: &History,
        limits: &Limits,
        signals: &Signals,
        tell: &mut dyn FnMut(&Report),
    ) -> Report {
        if prospects.is_plain_chess() {
            return self.search(history, limits, signals, tell);
        }
        self.search_by(&CardRules::new(prospects, history, &self.card_params), history, limits, signals, tell)
    }

    /// Searches a position whose attacker may still go on with more cards. If that is expected, the lines have no moves.
    pub fn search_during_attack(
        &mut self,
        prospects: &Prospects,
        history: &History,
        limits: &Limits,
        signals: &Signals,
    ) -> Report {
        if prospects.is_plain_chess() {
            return self.search(history, limits, signals, &mut |_| {});
        }
        let mut rules = CardRules::new(prospects, history, &self.card_params);
        let after_attack = rules.finish_attack(history);
        let mut report = self.search_by(&rules, &after_attack, limits, signals, &mut |_| {});
        if after_attack.steps().len() > history.steps().len() {
            report.lines.iter_mut().for_each(|line| line.moves.clear());
        }
        report
    }
}
