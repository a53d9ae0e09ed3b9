//! The engine's seat. It is given what a player may know, and thinks away from the table.

use std::time::Duration;

use super::{MAX_THINK_MS, Table, TableError};
use crate::adviser::panel::Panel;
use crate::adviser::player::{Decision, Player, Strength, Style};
use crate::cards::Spoken;
use crate::game::{Phase, View};
use crate::search::{Clock, Limits, Signals};

const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// A weakened engine has no use for a long think, and its opponent no patience.
const WEAKENED_MOVE: Duration = Duration::from_millis(500);
/// For a choice of card or of return, at most.
const SHORT_DECISION: Duration = Duration::from_millis(500);

/// A decision that the engine has to make.
pub struct Task {
    /// The state of the table that it is about.
    pub revision: u64,
    phase: Phase,
    view: View,
    strength: Strength,
    limits: Limits,
}

pub struct Opponent {
    player: Player,
    panel: Panel,
}

impl Default for Opponent {
    fn default() -> Self {
        Self { player: Player::new(Style::Aware), panel: Panel::default() }
    }
}

impl Opponent {
    pub fn decide(&mut self, task: &Task, signals: &Signals) -> Decision {
        self.player.set_strength(task.strength);
        let decision = self.player.decide(task.phase, &task.view, &mut self.panel, &task.limits, signals);
        decision.expect("the engine is asked only when it has something to decide")
    }
}

impl Table {
    /// What the engine has to decide, if it is its turn.
    pub fn task(&self) -> Option<Task> {
        let side = self.engine().filter(|_| self.is_engines_turn())?;
        let (seat, phase, remaining) = (&self.seats[side], self.game.phase(), self.game.clock(side));
        let usual = match (seat.elo, remaining) {
            (Some(_), _) => WEAKENED_MOVE,
            (None, None) => UNTIMED_MOVE,
            (None, Some(_)) => Duration::from_millis(MAX_THINK_MS),
        };
        let longest = seat.think_ms.map_or(usual, Duration::from_millis);
        let increment = self.game.setup().time_control.map(|control| control.increment).unwrap_or_default();
        let clock = self.game.running_clock().and(remaining);
        let limits = Limits {
            movetime: Some(if phase == Phase::Move { longest } else { longest.min(SHORT_DECISION) }),
            clock: clock.map(|remaining| Clock { remaining, increment, moves_to_go: None }),
            ..Limits::default()
        };
        let strength = Strength::new(seat.elo, self.seed);
        Some(Task { revision: self.revision, phase, view: self.game.view(side), strength, limits })
    }

    pub(super) fn follow(&mut self, decision: Decision) -> Result<(), TableError> {
        let notice = self.notice.take();
        self.begin_event();
        self.notice = notice;
        match decision {
            Decision::Move(mv) => self.game.play_move(mv)?,
            Decision::Card(card) => {
                self.game.play_card(card, Spoken::default())?;
                self.judge_open_card();
            }
            Decision::Pass => self.game.pass()?,
            Decision::Return(placement) => self.game.return_piece(placement)?,
        }
        self.end_event();
        Ok(())
    }
}
