//! For a host whose workers share no memory: lending a game to one, and taking in what it has decided.

use std::sync::Arc;

use super::{Answer, Fault, Request, Route, Routes, Status};
use crate::table::{Decided, GameId, Loan};

impl Routes {
    /// The game, with its status at that moment.
    pub fn lend(&self, id: &GameId) -> Result<(Loan, Status), Fault> {
        let table = self.lobby.room(id)?.table()?;
        Ok((table.lend(), Status::of(id, &table)))
    }

    /// Answers a request about a game that is kept elsewhere. Nothing is left of it here.
    pub fn handle_lent(&self, mut request: Request, loan: &Loan) -> Result<Answer, Fault> {
        let room = self.lobby.seat(loan.table()?)?;
        if let Route::Game(id, _) = &mut request.route {
            id.clone_from(&room.id);
        }
        let answer = self.handle(&request, &Arc::default());
        self.lobby.delete(&room.id)?;
        Ok(Answer { status: None, ..answer? })
    }

    /// Does what the engine has decided, unless the game has moved on.
    pub fn follow(&self, id: &GameId, decided: &Decided) -> Result<Status, Fault> {
        Ok(Status::of(id, &self.lobby.room(id)?.follow(decided)?))
    }
}
