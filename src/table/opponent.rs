//! The engine's seat. It is given what a player may know, and thinks away from the table.

use std::time::{Duration, Instant};

use super::{MAX_THINK_MS, Table, TableError};
use crate::adviser::panel::Panel;
use crate::adviser::player::{Player, Style};
use crate::cards::{CardId, Spoken};
use crate::chess::{Move, Return};
use crate::game::{Phase, View};
use crate::search::{Clock, Limits, Signals};

const UNTIMED_MOVE: Duration = Duration::from_secs(1);
/// A weakened engine has no use for a long think, and its opponent no patience.
const WEAKENED_MOVE: Duration = Duration::from_millis(500);
/// For a choice of card or of return, at most.
const SHORT_DECISION: Duration = Duration::from_millis(400);
/// Judging the hand takes at most this fraction of the clock, and so does the choice of card.
const CLOCK_SHARES: u32 = 50;

/// A decision that the engine has to make.
pub struct Task {
    /// The state of the table that it is about.
    pub revision: u64,
    phase: Phase,
    view: View,
    elo: Option<u32>,
    limits: Limits,
}

#[derive(Clone, Copy, Debug)]
pub enum Decision {
    Move(Move),
    Card(CardId),
    Pass,
    Return(Return),
}

pub struct Opponent {
    player: Player,
    panel: Panel,
}

impl Default for Opponent {
    fn default() -> Self {
        let mut player = Player::new(Style::Aware);
        // Otherwise a weakened engine would make the same mistakes in every game.
        player.engine().set_seed(rand::random());
        Self { player, panel: Panel::default() }
    }
}

impl Opponent {
    pub fn decide(&mut self, task: &Task, signals: &Signals) -> Decision {
        let Task { view, limits, .. } = task;
        self.player.engine().set_elo(task.elo);
        match task.phase {
            Phase::Attack => {
                let (started, time) = (Instant::now(), view.clocks.map(|clocks| clocks[view.me] / CLOCK_SHARES));
                let has_time = || !signals.is_stopped() && time.is_none_or(|time| started.elapsed() < time);
                // Every card buys the same return, so one is enough.
                let valid =
                    self.panel.judge(&view.history, &view.hand, |found| found.valid.is_empty() && has_time()).valid;
                let mut playable = view.hand.clone();
                playable.retain(|&card| valid.iter().any(|judgement| judgement.card == card));
                self.player.choose_card(view, &playable, limits, signals).map_or(Decision::Pass, Decision::Card)
            }
            Phase::Return(_) => Decision::Return(
                self.player.choose_return(view, limits, signals).expect("an attack needs a piece to return"),
            ),
            _ => {
                let report = self.player.choose_move(view, limits, signals, &mut |_| {});
                let mv = report.best_move().expect("a game that is not over has a legal move");
                Decision::Move(mv)
            }
        }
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
        let limits = if phase == Phase::Move {
            let increment = self.game.setup().time_control.map(|control| control.increment).unwrap_or_default();
            let clock = remaining.map(|remaining| Clock { remaining, increment, moves_to_go: None });
            Limits { movetime: Some(longest), clock, ..Limits::default() }
        } else {
            let share = remaining.filter(|_| phase == Phase::Attack).map_or(SHORT_DECISION, |time| time / CLOCK_SHARES);
            Limits { movetime: Some(longest.min(SHORT_DECISION).min(share)), ..Limits::default() }
        };
        Some(Task { revision: self.revision, phase, view: self.game.view(side), elo: seat.elo, limits })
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
