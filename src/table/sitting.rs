//! A table and its file, kept the same: a change counts only once it is saved.

use super::store::Stamp;
use super::{Action, Decision, GameId, Store, Table, TableError};

#[derive(Debug)]
pub struct Sitting {
    id: GameId,
    table: Table,
    store: Store,
    stamp: Stamp,
}

impl Sitting {
    pub fn begin(store: &Store, mut table: Table) -> Result<Self, TableError> {
        let id = store.unused_id()?;
        table.judge_open_card();
        Ok(Self { stamp: store.save(&id, &table)?, id, table, store: store.clone() })
    }

    /// The clocks go on from where they were saved.
    pub fn resume(store: &Store, id: GameId) -> Result<Self, TableError> {
        let stamp = store.stamp(&id)?;
        let mut table = store.load(&id)?;
        table.judge_open_card();
        Ok(Self { id, table, store: store.clone(), stamp })
    }

    pub fn id(&self) -> &GameId {
        &self.id
    }

    /// The table as it is now: with the clocks read, and with what another process may have saved.
    pub fn table(&mut self) -> Result<&Table, TableError> {
        if self.store.stamp(&self.id)? != self.stamp {
            *self = Self::resume(&self.store, self.id.clone())?;
        }
        let mut table = self.table.clone();
        table.read_clocks();
        if table.revision != self.table.revision {
            self.stamp = self.store.save(&self.id, &table)?;
        }
        self.table = table;
        Ok(&self.table)
    }

    /// Does what a person asks, who was looking at this revision. Gives the new revision.
    pub fn act(&mut self, revision: u64, action: &Action) -> Result<u64, TableError> {
        self.change(revision, |table| table.act(action)).map(|()| self.table.revision)
    }

    /// Does what the engine has decided about this revision. If the game has moved on, the decision is dropped.
    pub fn follow(&mut self, revision: u64, decision: Decision) -> Result<(), TableError> {
        if self.table()?.revision == revision { self.change(revision, |table| table.follow(decision)) } else { Ok(()) }
    }

    fn change(
        &mut self,
        revision: u64,
        change: impl FnOnce(&mut Table) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let mut table = self.table()?.clone();
        if table.revision != revision {
            let ending = table.game.ending().map(|ending| TableError::Illegal(format!("the game is over: {ending}")));
            return Err(ending.unwrap_or(TableError::Stale));
        }
        change(&mut table)?;
        self.stamp = self.store.save(&self.id, &table)?;
        self.table = table;
        Ok(())
    }
}
