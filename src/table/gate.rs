//! Whether an attack is allowed, in words for a child.

use std::time::Duration;

use serde::Serialize;

use super::settings::tag_name;
use super::{Scene, Table, Viewer};
use crate::chess::{ByColor, Color};
use crate::formats::time;
use crate::game::Blocked;

#[derive(Clone, Debug, Serialize)]
pub struct Gate {
    pub attacker: Color,
    pub allowed: bool,
    pub blocked_by: Vec<&'static str>,
    /// A clause; empty when the attack is allowed.
    pub reason: String,
}

/// Once the opponent has answered, what kept a player from attacking may no longer be so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tense {
    Present,
    Past,
}

impl Gate {
    /// The sides are called by their colours.
    pub fn new(attacker: Color, blocked: Blocked, time_trouble: Duration) -> Self {
        Self::naming(ByColor::from_fn(|side| Some(tag_name(side))), attacker, blocked, time_trouble, Tense::Present)
    }

    /// A side without a name is called "you".
    fn naming(
        names: ByColor<Option<&str>>,
        attacker: Color,
        blocked: Blocked,
        time_trouble: Duration,
        tense: Tense,
    ) -> Self {
        let subject = |side: Color| match (names[side], tense) {
            (None, Tense::Present) => ("you", "are", "have"),
            (None, Tense::Past) => ("you", "were", "had"),
            (Some(name), Tense::Present) => (name, "is", "has"),
            (Some(name), Tense::Past) => (name, "was", "had"),
        };
        let ((who, is, has), (defender, _, defender_has)) = (subject(attacker), subject(!attacker));
        let is_named =
            blocked.contains(Blocked::DEFENDER_BEHIND) && !blocked.contains(Blocked::DEFENDER_IN_TIME_TROUBLE);
        let who_has = if is_named { has.to_owned() } else { format!("{who} {has}") };
        let clauses = [
            (Blocked::GAME_OVER, "the game is over".to_owned()),
            (Blocked::DEFENDER_BEHIND, format!("{who} {is} ahead in material")),
            (
                Blocked::DEFENDER_IN_TIME_TROUBLE,
                format!("{defender} {defender_has} {} seconds or less", time::seconds(time_trouble)),
            ),
            (Blocked::NOTHING_TO_RETURN, format!("{who_has} no captured piece to get back")),
        ];
        let reasons: Vec<_> =
            clauses.into_iter().filter(|(flag, _)| blocked.contains(*flag)).map(|(_, text)| text).collect();
        Self { attacker, allowed: blocked.is_empty(), blocked_by: blocked.names(), reason: reasons.join(", and ") }
    }
}

impl Table {
    /// Notes it as it is at the end of an event, since the defender's clock runs on.
    pub(super) fn note_gate(&mut self) {
        let (game, attacker) = (&self.game, self.game.attacker());
        if !self.seats[attacker].engine {
            let has_moved = game.is_on_paper() || (game.has_cards() && !game.turns().is_empty());
            self.gate = has_moved.then(|| (attacker, game.blocked()));
        }
    }

    pub(super) fn gate_for(&self, viewer: Viewer) -> Option<Gate> {
        let names = ByColor::from_fn(|side| (self.addressed(viewer) != Some(side)).then_some(&*self.seats[side].name));
        let (attacker, blocked) = self.gate?;
        let tense = if attacker == self.game.attacker() { Tense::Present } else { Tense::Past };
        Some(Gate::naming(names, attacker, blocked, self.game.time_trouble(), tense))
    }

    /// For a position of this game, with its players' names.
    pub fn gate_in(&self, scene: &Scene, defender_clock: Option<Duration>) -> Gate {
        let names = ByColor::from_fn(|side| Some(&*self.seats[side].name));
        let attacker = !scene.history.position().turn();
        Gate::naming(names, attacker, scene.blocked(defender_clock), scene.time_trouble, Tense::Present)
    }

    /// The side that is "you" to this viewer.
    pub(super) fn addressed(&self, viewer: Viewer) -> Option<Color> {
        match viewer {
            Viewer::Seat(side) => Some(side),
            Viewer::Screen => self.engine().map(|engine| !engine),
            Viewer::Invited | Viewer::Watcher => None,
        }
    }
}
