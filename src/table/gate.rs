//! Whether an attack is allowed, in words for a child.

use std::time::Duration;

use serde::Serialize;

use super::settings::tag_name;
use crate::chess::Color;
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
    /// An attacker who is `addressed` is called "you".
    pub fn new(attacker: Color, blocked: Blocked, time_trouble: Duration, addressed: bool) -> Self {
        let (who, is, has) = if addressed { ("you", "are", "have") } else { (tag_name(attacker), "is", "has") };
        let defender = if addressed { "your opponent" } else { tag_name(!attacker) };
        let clauses = [
            (Blocked::GAME_OVER, "the game is over".to_owned()),
            (Blocked::DEFENDER_BEHIND, format!("{who} {is} ahead in material")),
            (
                Blocked::DEFENDER_IN_TIME_TROUBLE,
                format!("{defender} has {} seconds or less", time::seconds(time_trouble)),
            ),
            (Blocked::NOTHING_TO_RETURN, format!("{who} {has} no captured piece to get back")),
        ];
        let reasons: Vec<_> =
            clauses.into_iter().filter(|(flag, _)| blocked.contains(*flag)).map(|(_, text)| text).collect();
        Self { attacker, allowed: blocked.is_empty(), blocked_by: blocked.names(), reason: reasons.join(", and ") }
    }
}
