//! A table and its file, kept the same: a change counts only once it is saved.

use super::store::Loaded;
use super::{Action, Decision, GameId, Stamp, Store, Table, TableError, Viewer};

#[derive(Debug)]
pub struct Sitting {
    id: GameId,
    table: Table,
    store: Store,
    stamp: Stamp,
}

impl Sitting {
    pub fn begin(store: &Store, mut table: Table) -> Result<Self, TableError> {
        table.judge_open_card();
        let (id, stamp) = store.create(&table)?;
        Ok(Self { id, table, store: store.clone(), stamp })
    }

    /// A clock that has stood still goes on from where it was saved, and its file says so.
    pub fn resume(store: &Store, id: GameId) -> Result<Self, TableError> {
        loop {
            let Loaded { mut table, stamp, is_paused } = store.load(&id)?;
            if let Some(stamp) = if is_paused { store.replace(&id, stamp, &table)? } else { Some(stamp) } {
                table.judge_open_card();
                return Ok(Self { id, table, store: store.clone(), stamp });
            }
        }
    }

    pub fn id(&self) -> &GameId {
        &self.id
    }

    /// The table as it is now: with the clocks read, and with what another process may have saved.
    pub fn table(&mut self) -> Result<&Table, TableError> {
        loop {
            if self.store.stamp(&self.id)? != self.stamp {
                *self = Self::resume(&self.store, self.id.clone())?;
            }
            let mut table = self.table.clone();
            if !table.read_clocks() {
                self.table = table;
                return Ok(&self.table);
            }
            self.keep(table)?;
        }
    }

    /// Does what a person asks, who was looking at this revision. Gives the table after it.
    pub fn act(&mut self, viewer: Viewer, revision: u64, action: &Action) -> Result<&Table, TableError> {
        self.change(revision, |table| table.act(viewer, action)).map(|()| &self.table)
    }

    /// Does what the engine has decided about this revision. If the game has moved on, the decision is dropped.
    pub fn follow(&mut self, revision: u64, decision: Decision) -> Result<(), TableError> {
        self.change(revision, |table| table.follow(decision))
            .or_else(|error| if self.table.revision == revision { Err(error) } else { Ok(()) })
    }

    fn change(
        &mut self,
        revision: u64,
        change: impl Fn(&mut Table) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        loop {
            let mut table = self.table()?.clone();
            if table.revision != revision {
                let ending =
                    table.game.ending().map(|ending| TableError::Illegal(format!("the game is over: {ending}")));
                return Err(ending.unwrap_or(TableError::Stale));
            }
            change(&mut table)?;
            if self.keep(table)? {
                return Ok(());
            }
        }
    }

    /// False if another process has saved the game first.
    fn keep(&mut self, table: Table) -> Result<bool, TableError> {
        let Some(stamp) = self.store.replace(&self.id, self.stamp, &table)? else { return Ok(false) };
        (self.table, self.stamp) = (table, stamp);
        Ok(true)
    }
}
