//! The search for Chess With Cards: pieces come back inside the tree, and cards have a price.

mod danger;
mod interpreted;
mod ledger;
mod placement;
mod prospects;
mod readiness;
mod tree;
mod weights;

pub use prospects::{Insight, Prospects};
pub use tree::terms;
pub use weights::{Learnt, TERM_NAMES, TERMS};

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
        self.search_by(&CardRules::new(prospects, history), history, limits, signals, tell)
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
        let mut rules = CardRules::new(prospects, history);
        let after_attack = rules.finish_attack(history);
        let mut report = self.search_by(&rules, &after_attack, limits, signals, &mut |_| {});
        if after_attack.steps().len() > history.steps().len() {
            report.lines.iter_mut().for_each(|line| line.moves.clear());
        }
        report
    }
}
