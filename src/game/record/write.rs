//! From a game to its record.

use super::{card, header, join};
use crate::formats::pgn::{GameResult, PgnGame, PgnMove};
use crate::formats::time::hms;
use crate::game::{Ending, Game, Phase, Turn};

impl Game {
    /// The record, from which the game resumes exactly where it stands. It shows both hands and the deck.
    pub fn to_pgn(&self) -> PgnGame {
        let moves = self.turns.iter().enumerate().map(|(index, turn)| {
            // Anywhere else, the next move or the result shows that the attacker passed.
            let shows_pass = turn.passed && index + 1 == self.turns.len() && self.phase == Phase::Move;
            let mut notes = turn.notes.clone();
            let commands = commands(turn, shows_pass);
            if !commands.is_empty() {
                notes.comments.insert(0, commands.join(" "));
            }
            PgnMove { text: turn.san.clone(), notes, ..PgnMove::default() }
        });
        PgnGame {
            tags: header::write(self),
            intro: self.intro.clone(),
            moves: moves.chain(self.epilogue.iter().flat_map(|epilogue| epilogue.moves.clone())).collect(),
            result: Some(self.written_result()),
            ..PgnGame::default()
        }
    }

    pub(super) fn written_result(&self) -> GameResult {
        let given = self.epilogue.as_ref().map(|epilogue| epilogue.result);
        given.or(self.ending.map(Ending::result)).unwrap_or(GameResult::Unfinished)
    }
}

fn commands(turn: &Turn, shows_pass: bool) -> Vec<String> {
    let mut commands = Vec::new();
    commands.extend(turn.clock.map(|clock| format!("[%clk {}]", hms(clock))));
    commands.extend(turn.spent.map(|spent| format!("[%emt {}]", hms(spent))));
    if !turn.drawn.is_empty() {
        commands.push(format!("[%draw {}]", join(&turn.drawn)));
    }
    commands.extend(turn.cards.iter().map(|play| format!("[%card {}]", card::write(play))));
    commands.extend(turn.unsettled.iter().map(|play| format!("[%unsettled {}]", card::write(play))));
    if shows_pass {
        commands.push("[%pass]".to_owned());
    }
    commands
}
