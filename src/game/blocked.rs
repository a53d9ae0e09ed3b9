//! The conditions for an attack.

use std::time::Duration;

use bitflags::bitflags;

use crate::chess::History;

/// A defender with this much time or less may not be attacked.
pub const DEFAULT_TIME_TROUBLE: Duration = Duration::from_secs(20);

bitflags! {
    /// Why the side that has just moved may not attack. Empty when it may.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Blocked: u8 {
        const GAME_OVER = 1;
        const DEFENDER_BEHIND = 1 << 1;
        const DEFENDER_IN_TIME_TROUBLE = 1 << 2;
        const NOTHING_TO_RETURN = 1 << 3;
    }
}

const CONDITIONS: [(Blocked, &str, &str); 4] = [
    (Blocked::GAME_OVER, "game-over", "the game is over"),
    (Blocked::DEFENDER_BEHIND, "defender-behind", "the defender is behind in material"),
    (Blocked::DEFENDER_IN_TIME_TROUBLE, "defender-in-time-trouble", "the defender is in time trouble"),
    (Blocked::NOTHING_TO_RETURN, "nothing-to-return", "the defender has no piece to give back"),
];

impl Blocked {
    /// The public names, such as `defender-behind`.
    pub fn names(self) -> Vec<&'static str> {
        CONDITIONS.iter().filter(|(flag, ..)| self.contains(*flag)).map(|&(_, name, _)| name).collect()
    }

    /// A clause such as "the defender is behind in material"; empty when nothing blocks.
    pub fn reason(self) -> String {
        let clauses: Vec<_> =
            CONDITIONS.iter().filter(|(flag, ..)| self.contains(*flag)).map(|&(.., clause)| clause).collect();
        clauses.join(" and ")
    }
}

/// Every condition that keeps the side that has just moved from attacking. An untimed game has no clock.
pub fn blocked_by(history: &History, defender_clock: Option<Duration>, time_trouble: Duration) -> Blocked {
    let position = history.position();
    let defender = position.turn();
    let mut blocked = Blocked::empty();
    blocked.set(Blocked::GAME_OVER, history.outcome().is_some());
    blocked.set(Blocked::DEFENDER_BEHIND, position.material(defender) < position.material(!defender));
    blocked.set(Blocked::DEFENDER_IN_TIME_TROUBLE, defender_clock.is_some_and(|clock| clock <= time_trouble));
    blocked.set(Blocked::NOTHING_TO_RETURN, !history.captured().any(!defender));
    blocked
}
