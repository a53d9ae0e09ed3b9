//! A table as text, for a host whose workers share no memory: one keeps the games, and lends them to others to think about.

use serde::{Deserialize, Serialize};

use super::saved::card_of;
use super::{Decision, Opponent, Table, TableError};
use crate::chess::{Color, Move};
use crate::search::Signals;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loan {
    saved: String,
    /// No saved game has a hand face up, but a hint needs it.
    revealed: Option<Color>,
}

/// What the engine has decided about a lent table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decided {
    pub revision: u64,
    choice: Choice,
}

/// A `Decision` that means the same in another worker, where a deck's own cards have other numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Choice {
    Move(u16),
    Card(String),
    Pass,
    Return(String),
}

impl Loan {
    pub fn table(&self) -> Result<Table, TableError> {
        Ok(Table { revealed: self.revealed, ..Table::from_saved(&self.saved)?.0 })
    }

    pub fn decide(&self) -> Result<Decided, TableError> {
        let task = self.table()?.task().ok_or_else(|| TableError::illegal("it is not the engine's turn"))?;
        let choice = match Opponent::default().decide(&task, &Signals::new()) {
            Decision::Move(mv) => Choice::Move(mv.to_bits()),
            Decision::Card(card) => Choice::Card(card.to_string()),
            Decision::Pass => Choice::Pass,
            Decision::Return(placement) => Choice::Return(placement.to_string()),
        };
        Ok(Decided { revision: task.revision, choice })
    }
}

impl Table {
    pub fn lend(&self) -> Loan {
        Loan { saved: self.to_saved(), revealed: self.revealed }
    }

    pub fn decision(&self, decided: &Decided) -> Result<Decision, TableError> {
        Ok(match &decided.choice {
            Choice::Move(bits) => Decision::Move(Move::from_bits(*bits)),
            Choice::Card(id) => Decision::Card(card_of(self.game.own_cards(), id)?),
            Choice::Pass => Decision::Pass,
            Choice::Return(text) => Decision::Return(text.parse().map_err(TableError::bad_input)?),
        })
    }
}
