//! What the arena says to an outside engine.

use std::fmt::Write;

use crate::arena::contestant::{Allowance, Budget};
use crate::cards::CardId;
use crate::chess::{Captured, Color, History, Position, Step, san};
use crate::formats::time;
use crate::game::View;

/// The limits of a `go`.
pub fn limits(allowance: Allowance) -> String {
    match allowance {
        Allowance::Fixed(Budget::Nodes(nodes)) => format!("nodes {nodes}"),
        // Some engines take a time of 0 for no limit at all.
        Allowance::Fixed(Budget::Time(time)) => format!("movetime {}", time.as_millis().max(1)),
        Allowance::Clocks { remaining, increment, moves_to_go } => {
            let [white, black] = Color::ALL.map(|color| remaining[color].as_millis().max(1));
            let period = moves_to_go.map(|moves| format!(" movestogo {moves}")).unwrap_or_default();
            format!("wtime {white} btime {black} winc {0} binc {0}{period}", increment.as_millis())
        }
    }
}

/// `cards` and `position`. They are made from a player's view, so they cannot give the other hand away.
pub fn card_game(view: &View) -> String {
    let View { opponent_cards, deck_cards, draws, .. } = view;
    format!(
        "cards hand {} spent {} pool {} opponent {opponent_cards} deck {deck_cards} draw {},{} timetrouble {}\n{}",
        list(view.hand.iter().copied()),
        list(view.spent.iter()),
        list(view.pool.iter()),
        draws[Color::White],
        draws[Color::Black],
        time::seconds(view.time_trouble),
        whole_game(&view.history),
    )
}

fn list(cards: impl Iterator<Item = CardId>) -> String {
    let ids: Vec<_> = cards.map(CardId::id).collect();
    if ids.is_empty() { "-".to_owned() } else { ids.join(",") }
}

/// From the first position, with the returns among the moves.
fn whole_game(history: &History) -> String {
    let mut command = position(history.start());
    if history.start_captured() != Captured::missing_from(history.start()) {
        let _ = write!(command, " captured {}", history.start_captured());
    }
    if !history.steps().is_empty() {
        command.push_str(" moves");
    }
    for (before, step) in history.positions().iter().zip(history.steps()) {
        let _ = match *step {
            Step::Move(mv) => write!(command, " {}", san::uci(before, mv, false)),
            Step::Return(placement) => write!(command, " {placement}"),
        };
    }
    command
}

pub fn position(start: &Position) -> String {
    if *start == Position::start() { "position startpos".to_owned() } else { format!("position fen {start}") }
}
