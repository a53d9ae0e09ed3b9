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

impl Gate {
    /// The sides are called by their colours.
    pub fn new(attacker: Color, blocked: Blocked, time_trouble: Duration) -> Self {
        Self::naming(ByColor::from_fn(|side| Some(tag_name(side))), attacker, blocked, time_trouble)
    }

    /// A side without a name is called "you".
    fn naming(names: ByColor<Option<&str>>, attacker: Color, blocked: Blocked, time_trouble: Duration) -> Self {
        let subject = |side: Color| names[side].map_or(("you", "are", "have"), |name| (name, "is", "has"));
        let ((who, is, has), (defender, _, defender_has)) = (subject(attacker), subject(!attacker));
        let clauses = [
            (Blocked::GAME_OVER, "the game is over".to_owned()),
            (Blocked::DEFENDER_BEHIND, format!("{who} {is} ahead in material")),
            (
                Blocked::DEFENDER_IN_TIME_TROUBLE,
                format!("{defender} {defender_has} {} seconds or less", time::seconds(time_trouble)),
            ),
            (Blocked::NOTHING_TO_RETURN, format!("{who} {has} no captured piece to get back")),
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
        self.gate.map(|(attacker, blocked)| Gate::naming(names, attacker, blocked, self.game.time_trouble()))
    }

    /// For a position of this game, with its players' names.
    pub fn gate_in(&self, scene: &Scene, defender_clock: Option<Duration>) -> Gate {
        let names = ByColor::from_fn(|side| Some(&*self.seats[side].name));
        Gate::naming(names, !scene.history.position().turn(), scene.blocked(defender_clock), scene.time_trouble)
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
